//! The moves of the walk graph that the polygons lack.

use std::collections::VecDeque;

use hashbrown::HashSet;
use tomb_core::{IVec3, MaterialKind, Move, MoveKind, Vec3};

use super::ground::{Ground, Tile};

/// Cells along the edge of a square that keeps one link of each kind and direction.
const SPACING: i32 = 8;
/// Cells of water and vines that are searched for a way out.
const MOST_SEARCHED: usize = 4096;

/// How a [`NavLink`] is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NavLinkKind {
    /// Over a gap of up to 2 m, to the same level.
    Leap,
    /// Down as far as 3 m, or any height into shallow water.
    Drop,
    /// Along vines, and through any water at their foot.
    Climb,
    /// Through water that is over the head, maybe after a fall into it.
    Swim,
    /// Up a step of 1 m that is too steep or too low for a ramp, or down it.
    Jump,
}

impl NavLinkKind {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["leap", "drop", "climb", "swim", "jump"][self as usize]
    }
}

/// A way between two points of a [`NavMesh`](crate::NavMesh).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavLink {
    /// How it is crossed.
    pub kind: NavLinkKind,
    /// Where it starts, on the ground.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Whether it also leads back.
    pub is_two_way: bool,
    /// The gate or the door that it passes, as in [`NavRegion`](crate::NavRegion).
    pub object: Option<usize>,
}

/// Each link, with the islands at its ends.
pub(super) fn between(ground: &Ground) -> Vec<(NavLink, [usize; 2])> {
    let (mut links, mut seen) = (Vec::new(), HashSet::new());
    for from in &ground.tiles {
        for step in ground.scene.walking().0.moves_from(from.cell) {
            let way = (step.to - step.from).signum().with_y(0);
            let square = (from.cell / SPACING).with_y(from.cell.y);
            let mut is_new = |to| seen.insert((step.kind, way, square, from.island, to));
            let found = match ground.tile_at(step.to) {
                Some(to) => direct(ground, step, [from, to])
                    .filter(|_| is_new(Some((to.island, to.cell.y))))
                    .map(|kind| (kind, to, kind != NavLinkKind::Drop)),
                None if is_held(ground, step.to) && is_new(None) => way_out(ground, from, step),
                None => None,
            };
            links.extend(found.map(|(kind, to, is_two_way)| {
                let mut passed = flight(step).chain([to.cell]);
                let object = passed.find_map(|cell| ground.scene.barrier_at(cell));
                let [start, end] = [from, to].map(|tile| ground.middle_of(tile));
                let link = NavLink { kind, from: start, to: end, is_two_way, object };
                (link, [from.island, to.island])
            }));
        }
    }
    links
}

/// The cells that the feet pass before they fall or land.
fn flight(step: Move) -> impl Iterator<Item = IVec3> {
    let across = (step.to - step.from).with_y(0);
    (0..=across.abs().max_element()).map(move |n| step.from + across.signum() * n)
}

/// What a move between two tiles becomes. One that has a way back is kept from one end only.
fn direct(ground: &Ground, step: Move, [from, to]: [&Tile; 2]) -> Option<NavLinkKind> {
    let (blocks, joins) = (&ground.scene.blocks, from.island != to.island);
    let is_on_furniture = |tile: &Tile| blocks.is_furniture(tile.cell - IVec3::Y);
    let is_over_danger = || {
        flight(step).any(|cell| {
            let mut under = (1..=8).map(|depth| blocks.kind_at(cell - IVec3::Y * depth));
            // Here a slab is lava too.
            under.find(|&kind| kind == MaterialKind::Lava || kind.blocks_bodies())
                == Some(MaterialKind::Lava)
        })
    };
    if joins && (is_on_furniture(to) || is_on_furniture(from)) && step.kind != MoveKind::Leap {
        return None;
    }
    match step.kind {
        MoveKind::Step if joins => Some(NavLinkKind::Jump),
        MoveKind::Drop if from.cell.y - to.cell.y > 1 => Some(NavLinkKind::Drop),
        MoveKind::Leap if (to.cell - from.cell).element_sum() > 0 => {
            (joins || !is_over_danger()).then_some(NavLinkKind::Leap)
        }
        _ => None,
    }
}

fn is_held(ground: &Ground, cell: IVec3) -> bool {
    matches!(ground.scene.blocks.kind_at(cell), MaterialKind::Water | MaterialKind::Climbable)
}

/// Follows a move into water or vines to the nearest tile that is worth a link: one on another island,
/// or on another level. The flag says whether the way leads back too.
fn way_out<'a>(
    ground: &'a Ground,
    from: &Tile,
    first: Move,
) -> Option<(NavLinkKind, &'a Tile, bool)> {
    let (graph, mut seen) = (&ground.scene.walking().0, HashSet::new());
    let mut open = VecDeque::from([(first, NavLinkKind::Swim, true)]);
    while let Some((step, kind, is_two_way)) = open.pop_front() {
        let has_way_back = || graph.moves_from(step.to).any(|back| back.to == step.from);
        let is_two_way = is_two_way && has_way_back();
        let is_vine = ground.scene.blocks.kind_at(step.to) == MaterialKind::Climbable;
        let kind = if is_vine { NavLinkKind::Climb } else { kind };
        if let Some(to) = ground.tile_at(step.to) {
            if (to.cell.y - from.cell.y).abs() > 2 || to.island != from.island {
                return Some((kind, to, is_two_way));
            }
        } else if is_held(ground, step.to) && seen.len() < MOST_SEARCHED && seen.insert(step.to) {
            open.extend(graph.moves_from(step.to).map(|next| (next, kind, is_two_way)));
        }
    }
    None
}
