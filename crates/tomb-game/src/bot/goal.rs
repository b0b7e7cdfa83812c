//! Where the bot wants to be.

use tomb_core::{Body, CellBox, Facing, IVec3, Terrain, Vec3};

use super::scene::{Scene, TO_EYE};
use crate::Item;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    /// Anywhere in a box.
    Within(CellBox),
    /// Close before a block, with nothing between.
    Before(IVec3),
    /// Where the middle of the body is close enough to take what is in a cell.
    Beside(IVec3),
    /// Under or beside any gold.
    Gold,
}

impl Goal {
    pub(super) fn is_met(self, scene: Scene, cell: IVec3) -> bool {
        match self {
            Self::Within(cells) => cells.contains(cell),
            Self::Before(block) => {
                (cell - block).as_vec3().length_squared() <= 11.0
                    && scene.sight_of(scene.soles(cell) + TO_EYE, block, 3.0).is_some()
            }
            Self::Beside(thing) => {
                let middle = scene.soles(cell) + Vec3::Y * Body::STANDARD.height / 2.0;
                let way = scene.world.centre_of(thing) - middle;
                let hit = || scene.world.raycast(middle, way, way.length());
                way.length() < 1.6 && hit().is_none_or(|hit| hit.cell == thing)
            }
            Self::Gold => {
                let column = (1..=4).map(|up| cell + IVec3::Y * up);
                let open = column.take_while(|&cell| !scene.world.kind_at(cell).blocks_bodies());
                let mut walls = open.flat_map(|cell| Facing::ALL.map(|way| cell + way.step()));
                walls.any(|wall| Item::Block(scene.world.block_at(wall)) == scene.game.gold())
                    && super::mining::gold_in_reach(scene, scene.soles(cell)).is_some()
            }
        }
    }

    /// About the least metres from a cell to the goal.
    pub(super) fn remoteness(self, cell: IVec3) -> f32 {
        let nearest = match self {
            Self::Within(cells) => cell.min(cells.max - 1).max(cells.min),
            Self::Before(place) | Self::Beside(place) => place,
            Self::Gold => cell,
        };
        (nearest - cell).as_vec3().length()
    }
}
