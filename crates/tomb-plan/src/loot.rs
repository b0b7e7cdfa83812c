//! Containers, and what they hold.

use strum::{VariantArray, VariantNames};
use tomb_core::{Floor, IVec3};

use crate::{
    FloorLayout, SquareKind,
    build::{Frame, Site},
    maze::distances::Distances,
};

/// Squares from the route at which the bonus for distance is whole.
const FAR: u32 = 12;
/// Amounts are counted in thousandths, so that planning uses integers only.
const WHOLE: u64 = 1000;

/// What a [`Container`] is, and so which [table](crate::LootSettings) fills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ContainerKind {
    /// A chest.
    Chest,
    /// A tall urn with a seal. The plain ones are empty.
    Urn,
    /// An upright sarcophagus.
    Sarcophagus,
}

tomb_core::names!(ContainerKind);

impl ContainerKind {
    /// The name of its material.
    pub const fn material(self) -> &'static str {
        ["chest", "sealed_urn", "coffin"][self as usize]
    }

    /// The name of the material to put in its place once it is open.
    pub const fn open_material(self) -> &'static str {
        ["open_chest", "broken_urn", "open_coffin"][self as usize]
    }
}

/// A block that holds loot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Container {
    /// What it is.
    pub kind: ContainerKind,
    /// Its cell.
    pub at: IVec3,
    /// The place to stand before it, which has a `loot` marker.
    pub front: IVec3,
    /// The floor that it is on.
    pub floor: Floor,
    /// Each item or material by name, with its number.
    pub items: Vec<(String, u32)>,
}

impl Container {
    /// An empty one.
    pub fn new(
        kind: ContainerKind,
        at: impl Into<IVec3>,
        front: impl Into<IVec3>,
        floor: Floor,
    ) -> Self {
        Self { kind, at: at.into(), front: front.into(), floor, items: Vec::new() }
    }
}

/// Fills the containers from the tables, and carries them into the world.
pub(crate) fn fill(
    site: &Site,
    floors: &[FloorLayout],
    mut containers: Vec<Container>,
    placement: Frame,
) -> Vec<Container> {
    let (loot, stream) = (&site.settings.loot, &mut site.stream("loot"));
    let whole = |amount: f64| (amount * WHOLE as f64).round() as u64;
    let from_route = Vec::from_iter(
        floors
            .iter()
            .map(|floor| Distances::over(floor, floor.route().iter().copied(), |_| true, &[])),
    );
    for container in &mut containers {
        let number = usize::from(container.floor.0);
        let (floor, grid) = (&floors[number], floors[number].grid());
        let square = grid.square_at(container.front).filter(|_| container.front.y == grid.level());
        let distance = square.and_then(|square| from_route[number].to(square));
        let is_shut_in = square.and_then(|square| floor.kind(square)) == Some(SquareKind::Closet);
        let richness = WHOLE
            + whole(loot.depth_bonus) * number as u64 / (floors.len() as u64 - 1).max(1)
            + whole(loot.distance_bonus) * u64::from(distance.map_or(0, |it| it.length.min(FAR)))
                / u64::from(FAR)
            + whole(loot.gate_bonus) * u64::from(is_shut_in);
        for (item, &mean) in loot.table(container.kind) {
            let count =
                (whole(mean) * richness / WHOLE + u64::from(stream.below(WHOLE as u32))) / WHOLE;
            container.items.extend((count > 0).then(|| (item.clone(), count as u32)));
        }
        (container.at, container.front) =
            (placement.cell(container.at), placement.cell(container.front));
    }
    containers
}
