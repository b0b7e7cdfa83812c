//! The ground as rectangles that keep a capsule's radius from every edge.
//!
//! Each tile has four vertices around its middle. A patch lies between those of one tile, of two that
//! are joined, or of four. Patches in one plane are then merged greedily. Lengths are in eighths of a
//! metre, so all is exact.

use hashbrown::HashMap;
use tomb_core::{Facing, IVec3};

use super::ground::{Ground, Tile};
use crate::ramps::{CORNERS, middle_height};

pub(super) const EIGHTHS: i32 = 8;
/// From the edge of a cell to the vertices in it.
const INSET: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// In the order of `CORNERS`, counted from the origin.
    pub(super) corners: [IVec3; 4],
    pub(super) object: Option<usize>,
}

/// From a vertex at this x or z to the next.
pub(super) fn stride(from: i32) -> i32 {
    if from.rem_euclid(EIGHTHS) == INSET { EIGHTHS - 2 * INSET } else { 2 * INSET }
}

impl Patch {
    /// Whether the two are one plane, and belong to one region.
    fn continues(&self, other: &Self) -> bool {
        let [first, along_z, _, along_x] = self.corners;
        let normal = (along_z - first).cross(along_x - first);
        let mut corners = self.corners.iter().chain(&other.corners);
        self.object == other.object && corners.all(|&corner| normal.dot(corner - first) == 0)
    }
}

pub(super) fn merged(ground: &Ground, is_reached: &[bool]) -> Vec<Patch> {
    let tiles = ground.tiles.iter().filter(|tile| is_reached[tile.island]);
    let patches = Vec::from_iter(tiles.flat_map(|tile| patches_of(ground, tile)));
    let mut left: HashMap<_, _> = patches.iter().map(|patch| (patch.corners[0], patch)).collect();
    let mut merged = Vec::new();
    for first in &patches {
        if left.remove(&first.corners[0]).is_none() {
            continue;
        }
        let at = |left: &HashMap<_, &Patch>, corner: IVec3| {
            left.get(&corner).copied().copied().filter(|next| first.continues(next))
        };
        let mut row = vec![*first];
        while let Some(next) = at(&left, row[row.len() - 1].corners[3]) {
            left.remove(&next.corners[0]);
            row.push(next);
        }
        let far = row[row.len() - 1].corners[3];
        while let Some(next) =
            row.iter().map(|patch| at(&left, patch.corners[1])).collect::<Option<Vec<_>>>()
        {
            next.iter().for_each(|patch| _ = left.remove(&patch.corners[0]));
            row = next;
        }
        let corners = [first.corners[0], row[0].corners[1], row[row.len() - 1].corners[2], far];
        merged.push(Patch { corners, ..*first });
    }
    merged
}

/// Its own, and those toward the east, the south and the south-east.
fn patches_of(ground: &Ground, tile: &Tile) -> impl Iterator<Item = Patch> {
    let beside = |tile: &Tile, way: Facing| tile.beside[way as usize];
    let walk = |ways: [Facing; 2]| beside(&ground.tiles[beside(tile, ways[0])?], ways[1]);
    let both = walk([Facing::East, Facing::South]);
    let both = both.filter(|_| both == walk([Facing::South, Facing::East]));
    let [east, south, both] = [beside(tile, Facing::East), beside(tile, Facing::South), both]
        .map(|place| place.map(|place| &ground.tiles[place]));

    let patch = |vertices: [(&Tile, usize); 4]| Patch {
        corners: vertices.map(|(tile, corner)| vertex(ground, tile, corner)),
        object: vertices.iter().find_map(|(tile, _)| ground.scene.barrier_at(tile.cell)),
    };
    [
        Some(patch([(tile, 0), (tile, 1), (tile, 2), (tile, 3)])),
        east.map(|east| patch([(tile, 3), (tile, 2), (east, 1), (east, 0)])),
        south.map(|south| patch([(tile, 1), (south, 0), (south, 3), (tile, 2)])),
        (east.zip(south).zip(both))
            .map(|((east, south), both)| patch([(tile, 2), (south, 3), (both, 0), (east, 1)])),
    ]
    .into_iter()
    .flatten()
}

/// It is a quarter of the way from the tile's middle to one of its corners.
fn vertex(ground: &Ground, tile: &Tile, corner: usize) -> IVec3 {
    let middle = IVec3::new(4, (middle_height(tile.raised) * 8.0) as i32, 4);
    let outer = CORNERS[corner].with_y(tile.raised[corner].into()) * EIGHTHS;
    (tile.cell - ground.scene.blocks.world.origin()) * EIGHTHS + middle + (outer - middle) / 4
}
