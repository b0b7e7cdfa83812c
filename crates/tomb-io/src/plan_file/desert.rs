use serde::{Deserialize, Serialize};
use tomb_core::Facing;
use tomb_plan::{Desert, DesertParts, Plan, Prop, PropKind, Tile, TileKind};

use super::{
    blueprint::BlueprintRecord,
    fields::{BoxRecord, Flaw, MarkerRecord},
    names::Name,
    shapes::HeightFieldRecord,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a desert")]
pub(crate) struct DesertRecord {
    bounds: BoxRecord,
    tiles: Vec<TileRecord>,
    markers: Vec<MarkerRecord>,
    keep_clear: Vec<BoxRecord>,
    ground: HeightFieldRecord,
    blueprint: BlueprintRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tile")]
struct TileRecord {
    kind: Name<TileKind>,
    facing: Name<Facing>,
    bounds: BoxRecord,
}

impl DesertRecord {
    pub(crate) fn of(desert: &Desert) -> Result<Self, Flaw> {
        let parts = desert.parts();
        let tile = |tile: &Tile| TileRecord {
            kind: Name(tile.kind),
            facing: Name(tile.facing),
            bounds: tile.bounds.into(),
        };
        Ok(Self {
            bounds: parts.bounds.into(),
            tiles: parts.tiles.iter().map(tile).collect(),
            markers: parts.markers.iter().map(MarkerRecord::of).collect(),
            keep_clear: parts.keep_clear.iter().map(|&cells| cells.into()).collect(),
            ground: HeightFieldRecord::of(&parts.ground),
            blueprint: BlueprintRecord::of(&parts.blueprint)
                .map_err(|flaw| flaw.within("blueprint"))?,
        })
    }

    /// The desert must lie around `plan`.
    pub(crate) fn restore(self, plan: &Plan) -> Result<Desert, Flaw> {
        let ground = self.ground.restore().map_err(|flaw| flaw.within("ground"))?;
        let blueprint = self.blueprint.restore().map_err(|flaw| flaw.within("blueprint"))?;
        let tile =
            |record: TileRecord| Tile::new(record.kind.0, record.facing.0, record.bounds.into());
        let mut parts = DesertParts::new(self.bounds.into(), ground, blueprint);
        parts.tiles = self.tiles.into_iter().map(tile).collect();
        parts.markers = self.markers.into_iter().map(MarkerRecord::restore).collect();
        parts.keep_clear = self.keep_clear.into_iter().map(Into::into).collect();
        Ok(Desert::from_parts(parts, plan)?)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a prop as [kind, at, facing]")]
pub(crate) struct PropRecord(Name<PropKind>, [i32; 3], Name<Facing>);

impl PropRecord {
    pub(crate) fn of(prop: &Prop) -> Self {
        Self(Name(prop.kind), prop.at.into(), Name(prop.facing))
    }

    /// Any cell passes: no method of a prop panics on one.
    pub(crate) fn restore(self) -> Prop {
        let Self(Name(kind), at, Name(facing)) = self;
        Prop::new(kind, at, facing)
    }
}

#[cfg(test)]
mod tests {
    use tomb_core::IVec3;
    use tomb_plan::Settings;

    use super::{super::through_json, *};

    fn tomb(base: [i32; 3], facing: Facing) -> Plan {
        let mut settings = Settings::default();
        (settings.monument.base_position, settings.monument.facing) = (base.into(), facing);
        Plan::new(facing.name(), &settings).unwrap()
    }

    #[test]
    fn a_desert_comes_back_around_its_own_tomb_only() {
        let far = tomb([-1_000_000, 500, 9], Facing::East);
        let near = tomb([0; 3], Facing::South);
        for (plan, other) in [(&far, &near), (&near, &far)] {
            let desert = Desert::around(plan).unwrap();
            let record = || through_json(&DesertRecord::of(&desert).unwrap());
            assert!(record().restore(plan).unwrap() == desert);
            let flaw = record().restore(other).unwrap_err().to_string();
            assert!(flaw.starts_with("bounds: ") && flaw.contains("base position"), "{flaw}");
        }
    }

    #[test]
    fn a_desert_whose_parts_do_not_fit_is_refused() {
        let plan = tomb([0; 3], Facing::South);
        let json = serde_json::json!(DesertRecord::of(&Desert::around(&plan).unwrap()).unwrap());
        for (pointer, number, place) in [
            ("/bounds/max/1", 900, "bounds: "),
            ("/bounds/max/0", 200, "ground: "),
            ("/ground/heights/7", 900, "ground: "),
            ("/ground/size/0", 4000, "ground.runs: "),
            ("/blueprint/strokes/0/1/0", -900, "blueprint: "),
            ("/tiles/2/bounds/min/0", i32::MIN, "tiles[2]: "),
            ("/markers/1/1/2", 900, "markers[1]: "),
            ("/keep_clear/0/max/0", i32::MAX, "keep_clear[0]: "),
        ] {
            let mut json = json.clone();
            *json.pointer_mut(pointer).unwrap() = number.into();
            let flaw = DesertRecord::deserialize(json).unwrap().restore(&plan).unwrap_err();
            assert!(flaw.to_string().starts_with(place), "{pointer}: {flaw}");
        }
    }

    #[test]
    fn props_come_back() {
        for (&kind, facing) in PropKind::ALL.iter().zip(Facing::ALL) {
            let prop = Prop::new(kind, IVec3::new(-7, 2, 1_000_000), facing);
            assert_eq!(through_json(&PropRecord::of(&prop)).restore(), prop);
        }
    }
}
