//! Caves seen from above. Their ground is at many heights, so they are drawn from the roof down.

use tomb_core::{IVec3, Material, MaterialKind};
use tomb_plan::{Feature, FeatureKind, Plan};

use super::{
    Blocks,
    canvas::{BRAZIER, Colour, WATER, shaded},
};

const CAVE: Colour = [134, 110, 84];
const DRIPSTONE: Colour = [214, 204, 184];
const CASCADE: Colour = [170, 230, 255];
const PLANKS: Colour = [214, 140, 70];
pub(super) const LAVA: Colour = [255, 84, 0];
pub(super) const VINE: Colour = [30, 150, 40];
const GATEWAY: Colour = [120, 200, 170];
const STONE_BRIDGE: Colour = [232, 222, 200];
const DOOR: Colour = [255, 236, 0];
const VAULT: Colour = [176, 128, 30];

pub(super) const LEGEND: [(&str, Colour); 10] = [
    ("cavern, grotto", CAVE),
    ("dripstone", DRIPSTONE),
    ("cascade", CASCADE),
    ("plank bridge", PLANKS),
    ("lava", LAVA),
    ("vine", VINE),
    ("gateway", GATEWAY),
    ("stone bridge", STONE_BRIDGE),
    ("offering door", DOOR),
    ("vault", VAULT),
];

/// The features to draw on the plan of one level, those that lie on others last.
pub(super) fn features_on(plan: &Plan, level: i32) -> Vec<&Feature> {
    use FeatureKind::*;
    let level_of = |feature: &Feature| match feature.kind {
        Cavern | Cascade => Some(plan.floors()[usize::from(feature.floor.0)].grid().level()),
        Gateway | Grotto | StoneBridge | VaultDoor | Vault => Some(plan.burial_chamber().min.y),
        _ => None,
    };
    let mut features: Vec<_> =
        plan.features().iter().filter(|feature| level_of(feature) == Some(level)).collect();
    features.sort_by_key(|feature| !matches!(feature.kind, Cavern | Grotto));
    features
}

/// A colour for each column of a feature that is not solid rock.
pub(super) fn from_above(plan: &Plan, feature: &Feature) -> Vec<(IVec3, Colour)> {
    let bounds = feature.bounds;
    let blocks = Blocks::carve(plan, bounds);
    let cave = |column: IVec3| {
        let down = (bounds.min.y..bounds.max.y).rev();
        let materials =
            down.map(|y| (y, &plan.blueprint().materials()[blocks.at(column.with_y(y))]));
        let mut under_roof =
            materials.skip_while(|(_, material)| material.kind.blocks_bodies()).peekable();
        under_roof.peek()?;
        let seen = under_roof.find_map(|(y, material)| colour_of(material, y + 1 - bounds.min.y));
        Some(seen.unwrap_or(shaded(CAVE, 80)))
    };
    let colour = |column| match feature.kind {
        FeatureKind::Cascade => Some(CASCADE),
        FeatureKind::Gateway => Some(GATEWAY),
        FeatureKind::StoneBridge => Some(STONE_BRIDGE),
        FeatureKind::VaultDoor => Some(DOOR),
        FeatureKind::Vault => Some(VAULT),
        _ => cave(column),
    };
    bounds.layers(0, 1).cells().filter_map(|column| Some((column, colour(column)?))).collect()
}

/// `None` for what the eye passes by. Ground is lighter the higher it is.
fn colour_of(material: &Material, height: i32) -> Option<Colour> {
    Some(match (material.kind, &*material.name) {
        (MaterialKind::Water, _) => WATER,
        (MaterialKind::Lava, _) => LAVA,
        (MaterialKind::Climbable, _) => VINE,
        (_, "brazier") => BRAZIER,
        (_, "planks") => PLANKS,
        (_, "dripstone" | "stalagmite") => DRIPSTONE,
        (kind, _) if kind.blocks_bodies() => shaded(CAVE, 80 + 8 * height as u32),
        _ => return None,
    })
}

pub(super) fn is_in_a_cavern(plan: &Plan, cell: IVec3) -> bool {
    plan.features()
        .iter()
        .any(|feature| feature.kind == FeatureKind::Cavern && feature.bounds.contains(cell))
}
