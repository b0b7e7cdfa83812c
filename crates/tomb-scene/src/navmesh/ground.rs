//! The cells that a navmesh covers, and the islands of them that can be walked without a jump.

use hashbrown::HashMap;
use tomb_core::{Facing, IVec3, MaterialKind, Vec3};

use crate::{
    TombScene,
    blocks::sorted,
    ramps::{is_ground, middle_height},
};

pub(super) struct Ground<'a> {
    pub(super) scene: &'a TombScene,
    pub(super) tiles: Vec<Tile>,
    places: HashMap<IVec3, usize>,
    pub(super) islands: usize,
}

pub(super) struct Tile {
    pub(super) cell: IVec3,
    /// As `Ramps::corners`.
    pub(super) raised: [bool; 4],
    /// By facing, the tile that a walk leads to.
    pub(super) beside: [Option<usize>; 4],
    pub(super) island: usize,
}

impl<'a> Ground<'a> {
    pub(super) fn new(scene: &'a TombScene) -> Self {
        let (blocks, (graph, ramps)) = (&scene.blocks, scene.walking());
        let cells = sorted(graph.walkable_cells().filter(|&cell| {
            is_ground(blocks, graph, cell)
                && blocks.world.block_at(cell - IVec3::Y) != blocks.ground
                && blocks.kind_at(cell + IVec3::Y) != MaterialKind::Water
        }));
        let places: HashMap<_, _> = cells.iter().copied().zip(0..).collect();
        let walk = |cell: IVec3, way: IVec3| {
            let [down, level, up] = [-1, 0, 1].map(|rise| cell + way + IVec3::Y * rise);
            let found = places.get(&level);
            let found = found.or_else(|| places.get(&up).filter(|_| ramps.rises(cell, way)));
            found.or_else(|| places.get(&down).filter(|_| ramps.rises(down, -way))).copied()
        };
        let tile = |cell| Tile {
            cell,
            raised: ramps.corners(cell),
            beside: Facing::ALL.map(|way| walk(cell, way.step())),
            island: usize::MAX,
        };
        let (mut tiles, mut islands) = (Vec::from_iter(cells.into_iter().map(tile)), 0);
        for first in 0..tiles.len() {
            let mut open = Vec::from_iter((tiles[first].island == usize::MAX).then_some(first));
            islands += open.len();
            while let Some(next) = open.pop() {
                if tiles[next].island == usize::MAX {
                    tiles[next].island = islands - 1;
                    open.extend(tiles[next].beside.into_iter().flatten());
                }
            }
        }
        Self { scene, tiles, places, islands }
    }

    pub(super) fn tile_at(&self, cell: IVec3) -> Option<&Tile> {
        self.places.get(&cell).map(|&place| &self.tiles[place])
    }

    pub(super) fn island_at(&self, cell: IVec3) -> Option<usize> {
        self.tile_at(cell).map(|tile| tile.island)
    }

    pub(super) fn middle_of(&self, tile: &Tile) -> Vec3 {
        self.scene.blocks.corner_of(tile.cell) + Vec3::new(0.5, middle_height(tile.raised), 0.5)
    }
}
