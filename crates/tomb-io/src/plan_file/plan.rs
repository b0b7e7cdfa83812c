use serde::{Deserialize, Serialize};
use tomb_core::{Facing, Floor};
use tomb_plan::{
    Age, BurialDesign, Design, Feature, FeatureKind, Form, Gatehouse, HallDesign, HostGround, Plan,
    PlanParts, VaultDesign, WallAnchor,
};

use super::{
    blueprint::BlueprintRecord,
    desert::DesertRecord,
    fields::{BoxRecord, Flaw, MarkerRecord, each},
    floor::FloorRecord,
    names::Name,
    progress::{ContainerRecord, GateRecord},
    room::{AuthoredRecord, PlacedRecord},
    settings::SettingsRecord,
    shapes::HeightFieldRecord,
    theme::{ThemeRecord, check_art},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a plan")]
pub(crate) struct PlanRecord {
    seed: String,
    settings: SettingsRecord,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rooms: Vec<AuthoredRecord>,
    /// Since version 2.
    #[serde(default)]
    design: DesignRecord,
    body: BoxRecord,
    depths: BoxRecord,
    entrance_hall: BoxRecord,
    burial_chamber: BoxRecord,
    shaft: BoxRecord,
    floors: Vec<FloorRecord>,
    features: Vec<FeatureRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    placed_rooms: Vec<PlacedRecord>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gates: Vec<GateRecord>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    containers: Vec<ContainerRecord>,
    markers: Vec<MarkerRecord>,
    wall_anchors: Vec<AnchorRecord>,
    blueprint: BlueprintRecord,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    host_ground: Option<GroundRecord>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    own_land: Option<DesertRecord>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    theme: Option<ThemeRecord>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a design")]
struct DesignRecord {
    form: Name<Form>,
    gatehouse: Name<Gatehouse>,
    age: Name<Age>,
    entrance_hall: Name<HallDesign>,
    burial_chamber: Name<BurialDesign>,
    vault: Name<VaultDesign>,
}

impl DesignRecord {
    fn of(design: Design) -> Self {
        Self {
            form: Name(design.form),
            gatehouse: Name(design.gatehouse),
            age: Name(design.age),
            entrance_hall: Name(design.entrance_hall),
            burial_chamber: Name(design.burial_chamber),
            vault: Name(design.vault),
        }
    }

    fn restore(self) -> Design {
        let mut design = Design::default();
        (design.form, design.gatehouse, design.age) = (self.form.0, self.gatehouse.0, self.age.0);
        (design.entrance_hall, design.burial_chamber) =
            (self.entrance_hall.0, self.burial_chamber.0);
        design.vault = self.vault.0;
        design
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a host's ground")]
struct GroundRecord {
    corner: [i32; 3],
    heights: HeightFieldRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a feature")]
struct FeatureRecord {
    kind: Name<FeatureKind>,
    bounds: BoxRecord,
    floor: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a wall anchor as [at, facing, floor, lit, trapped]")]
struct AnchorRecord([i32; 3], Name<Facing>, u16, bool, bool);

impl PlanRecord {
    pub(crate) fn of(plan: &Plan) -> Result<Self, Flaw> {
        let parts = plan.parts();
        parts.validate()?;
        check_art(parts)?;
        let feature = |feature: &Feature| FeatureRecord {
            kind: Name(feature.kind),
            bounds: feature.bounds.into(),
            floor: feature.floor.0,
        };
        let anchor = |anchor: &WallAnchor| {
            AnchorRecord(
                anchor.at.into(),
                Name(anchor.facing),
                anchor.floor.0,
                anchor.lit,
                anchor.trapped,
            )
        };
        Ok(Self {
            seed: parts.seed.to_string(),
            settings: SettingsRecord(parts.settings.clone()),
            rooms: AuthoredRecord::of_all(&parts.settings.rooms)?,
            design: DesignRecord::of(parts.design),
            body: parts.body.into(),
            depths: parts.depths.into(),
            entrance_hall: parts.entrance_hall.into(),
            burial_chamber: parts.burial_chamber.into(),
            shaft: parts.shaft.into(),
            floors: each("floors", &parts.floors, FloorRecord::of)?,
            features: parts.features.iter().map(feature).collect(),
            placed_rooms: parts.placed_rooms.iter().map(PlacedRecord::of).collect(),
            gates: parts.gates.iter().map(GateRecord::of).collect(),
            containers: parts.containers.iter().map(ContainerRecord::of).collect(),
            markers: parts.markers.iter().map(MarkerRecord::of).collect(),
            wall_anchors: parts.wall_anchors.iter().map(anchor).collect(),
            blueprint: BlueprintRecord::of(&parts.blueprint)
                .map_err(|flaw| flaw.within("blueprint"))?,
            host_ground: parts.host_ground.as_ref().map(|ground| GroundRecord {
                corner: ground.corner.into(),
                heights: HeightFieldRecord::of(&ground.heights),
            }),
            own_land: parts
                .own_land
                .as_ref()
                .map(DesertRecord::of)
                .transpose()
                .map_err(|flaw| flaw.within("own_land"))?,
            theme: ThemeRecord::of(&parts.settings.theme),
        })
    }

    pub(crate) fn restore(self) -> Result<Plan, Flaw> {
        let feature = |record: FeatureRecord| {
            Feature::new(record.kind.0, record.bounds.into(), Floor(record.floor))
        };
        let anchor = |AnchorRecord(at, Name(facing), floor, lit, trapped)| {
            let mut anchor = WallAnchor::new(at, facing, Floor(floor));
            (anchor.lit, anchor.trapped) = (lit, trapped);
            anchor
        };
        let blueprint = self.blueprint.restore().map_err(|flaw| flaw.within("blueprint"))?;
        let markers = self.markers.into_iter().map(MarkerRecord::restore).collect();
        let mut parts = PlanParts::new(&*self.seed, self.settings.0, blueprint, markers);
        parts.settings.rooms = AuthoredRecord::restore_all(self.rooms)?;
        parts.placed_rooms = self.placed_rooms.into_iter().map(PlacedRecord::restore).collect();
        parts.gates = self.gates.into_iter().map(GateRecord::restore).collect();
        parts.containers = self.containers.into_iter().map(ContainerRecord::restore).collect();
        parts.design = self.design.restore();
        parts.body = self.body.into();
        parts.depths = self.depths.into();
        parts.entrance_hall = self.entrance_hall.into();
        parts.burial_chamber = self.burial_chamber.into();
        parts.shaft = self.shaft.into();
        parts.floors = each("floors", self.floors, FloorRecord::restore)?;
        parts.features = self.features.into_iter().map(feature).collect();
        parts.wall_anchors = self.wall_anchors.into_iter().map(anchor).collect();
        if let Some(GroundRecord { corner, heights }) = self.host_ground {
            let heights =
                heights.restore().map_err(|flaw| flaw.within("heights").within("host_ground"))?;
            parts.host_ground = Some(HostGround::new(corner, heights));
        }
        let own_land = self.own_land.map(DesertRecord::restore).transpose();
        parts.own_land = own_land.map_err(|flaw| flaw.within("own_land"))?;
        parts.settings.theme =
            self.theme.map(ThemeRecord::restore).transpose()?.unwrap_or_default();
        check_art(&parts)?;
        Ok(Plan::from_parts(parts)?)
    }
}
