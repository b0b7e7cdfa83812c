use serde::{Deserialize, Serialize};
use tomb_core::Facing;
use tomb_plan::{DesertParts, Tile, TileKind};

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
    pub(crate) fn of(parts: &DesertParts) -> Result<Self, Flaw> {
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

    pub(crate) fn restore(self) -> Result<DesertParts, Flaw> {
        let ground = self.ground.restore().map_err(|flaw| flaw.within("ground"))?;
        let blueprint = self.blueprint.restore().map_err(|flaw| flaw.within("blueprint"))?;
        let tile =
            |record: TileRecord| Tile::new(record.kind.0, record.facing.0, record.bounds.into());
        let mut parts = DesertParts::new(self.bounds.into(), ground, blueprint);
        parts.tiles = self.tiles.into_iter().map(tile).collect();
        parts.markers = self.markers.into_iter().map(MarkerRecord::restore).collect();
        parts.keep_clear = self.keep_clear.into_iter().map(Into::into).collect();
        Ok(parts)
    }
}

#[cfg(test)]
mod tests {
    use tomb_plan::{Desert, Plan, Settings};

    use super::{super::through_json, *};

    fn restored(record: DesertRecord, plan: &Plan) -> Result<Desert, Flaw> {
        Ok(Desert::from_parts(record.restore()?, plan)?)
    }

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
            let record = || through_json(&DesertRecord::of(desert.parts()).unwrap());
            assert!(restored(record(), plan).unwrap() == desert);
            let flaw = restored(record(), other).unwrap_err().to_string();
            assert!(flaw.starts_with("bounds: ") && flaw.contains("base position"), "{flaw}");
        }
    }

    #[test]
    fn a_desert_whose_parts_do_not_fit_is_refused() {
        let plan = tomb([0; 3], Facing::South);
        let json =
            serde_json::json!(DesertRecord::of(Desert::around(&plan).unwrap().parts()).unwrap());
        for (pointer, number, place) in [
            ("/bounds/max/1", 9000, "bounds: "),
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
            let flaw = restored(DesertRecord::deserialize(json).unwrap(), &plan).unwrap_err();
            assert!(flaw.to_string().starts_with(place), "{pointer}: {flaw}");
        }
    }
}
