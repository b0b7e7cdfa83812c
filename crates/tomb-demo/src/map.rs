//! The levels of a tomb and the sorts of ground on them, for the minimap and the inspector.

use egui::Color32;
use tomb_core::{IVec3, MaterialKind, Terrain};
use tomb_plan::{FeatureKind, FloorLayout, Plan, SquareKind};

/// Cells under the last floor at which the stairs down count as the depths.
const HALF_A_FLIGHT: i32 = 3;

/// Cells under the feet in which ground is looked for: from a bridge down to its water or lava.
pub(crate) const SOUNDING: i32 = 9;

/// What one map shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Storey {
    Surface,
    /// With its index.
    Floor(usize),
    /// The burial chamber, the river and the vault.
    Depths,
}

impl Storey {
    pub(crate) fn at(plan: &Plan, cell: IVec3) -> Self {
        let floor = plan.floor_at(cell).filter(|_| cell.y < plan.entrance().at.y);
        match floor.zip(plan.floors().last()) {
            None => Self::Surface,
            Some((_, last)) if cell.y < last.grid().level() - HALF_A_FLIGHT => Self::Depths,
            Some((floor, _)) => Self::Floor(floor.0.into()),
        }
    }

    pub(crate) fn layout(self, plan: &Plan) -> Option<&FloorLayout> {
        if let Self::Floor(index) = self { plan.floors().get(index) } else { None }
    }
}

/// Floors count from 0, as in the settings, the previews and `tomb info`.
pub(crate) fn floor_name(plan: &Plan, index: usize) -> String {
    format!("Floor {index}{}", if index + 1 == plan.floors().len() { ", the last" } else { "" })
}

pub(crate) fn place_name(plan: &Plan, cell: IVec3, land: &str) -> String {
    let is_in = |kind| plan.feature(kind).is_some_and(|feature| feature.bounds.contains(cell));
    match Storey::at(plan, cell) {
        _ if plan.is_level() => "The level",
        _ if plan.burial_chamber().contains(cell) => "Burial chamber",
        _ if is_in(FeatureKind::Vault) => "The vault",
        _ if is_in(FeatureKind::Grotto) => "River grotto",
        _ if is_in(FeatureKind::UpperChamber) => "Upper chamber",
        _ if plan.entrance_hall().contains(cell) => "Entrance hall",
        Storey::Floor(index) => return floor_name(plan, index),
        Storey::Depths => "The depths",
        Storey::Surface if plan.floor_at(cell).is_some() => "The pyramid",
        Storey::Surface => return format!("The {land}"),
    }
    .to_owned()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ground {
    Plain,
    Room,
    Gallery,
    StairsDown,
    StairsUp,
    Pit,
    Slab,
    Water,
    Lava,
}

impl Ground {
    /// What is underfoot in an open cell, or in the top cell of a liquid.
    pub(crate) fn at(plan: &Plan, terrain: &impl Terrain, storey: Storey, cell: IVec3) -> Self {
        let kind = |down: i32| terrain.kind_at(cell - IVec3::Y * down);
        let square =
            storey.layout(plan).and_then(|layout| layout.kind(layout.grid().square_at(cell)?));
        let below = (1..=SOUNDING)
            .map(|down| (down, kind(down)))
            .find(|layer| layer.1 != MaterialKind::Air);
        let (depth, bed) = below.unwrap_or((SOUNDING, MaterialKind::Air));
        match (kind(0), bed, stairs(plan, storey, cell)) {
            _ if square == Some(SquareKind::Pit) && depth > 1 => Self::Pit,
            (MaterialKind::Water, ..) | (_, MaterialKind::Water, _) => Self::Water,
            (MaterialKind::Lava, ..) | (_, MaterialKind::Lava, _) => Self::Lava,
            (.., Some(stairs)) => stairs,
            _ if depth > 3 => Self::Pit,
            (_, MaterialKind::Crumbling, _) => Self::Slab,
            _ if square == Some(SquareKind::Gallery) => Self::Gallery,
            _ if matches!(square, Some(SquareKind::Room | SquareKind::Balcony)) => Self::Room,
            _ => Self::Plain,
        }
    }

    /// What a legend calls it. Plain ground needs no word.
    pub(crate) fn name(self, tribute: &str) -> Option<String> {
        let name = match self {
            Self::Plain | Self::Room => return None,
            Self::Gallery => return Some(format!("{tribute} band")),
            Self::StairsDown => "way down",
            Self::StairsUp => "way up",
            Self::Pit => "drop",
            Self::Slab => "cracked",
            Self::Water => "water",
            Self::Lava => "lava",
        };
        Some(name.to_owned())
    }

    pub(crate) fn colour(self) -> Color32 {
        let [red, green, blue] = match self {
            Self::Plain => [128, 110, 88],
            Self::Room => [164, 142, 112],
            Self::Gallery => [222, 172, 66],
            Self::StairsDown => [84, 214, 130],
            Self::StairsUp => [240, 236, 226],
            Self::Pit => [104, 62, 150],
            Self::Slab => [226, 130, 170],
            Self::Water => [56, 132, 204],
            Self::Lava => [255, 78, 24],
        };
        Color32::from_rgb(red, green, blue)
    }
}

fn stairs(plan: &Plan, storey: Storey, cell: IVec3) -> Option<Ground> {
    let (layout, up, down) = match storey {
        Storey::Surface if cell.y > plan.entrance().at.y => return None,
        Storey::Surface => {
            plan.floors().first().map(|floor| (floor, None, Some(floor.stairs_up())))?
        }
        Storey::Depths if cell.y < plan.burial_chamber().min.y => return None,
        Storey::Depths => {
            plan.floors().last().map(|floor| (floor, Some(floor.stairs_down()), None))?
        }
        Storey::Floor(_) => storey
            .layout(plan)
            .map(|layout| (layout, Some(layout.stairs_up()), Some(layout.stairs_down())))?,
    };
    let square = layout.grid().square_at(cell)?;
    let mut flights = [(down, Ground::StairsDown), (up, Ground::StairsUp)].into_iter();
    flights.find_map(|(stairs, ground)| (stairs?.flight == square).then_some(ground))
}
