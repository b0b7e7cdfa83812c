//! Making a way where there is none: digging, and placing blocks.

use tomb_core::{CellBox, IVec3, MaterialKind, Terrain, Vec3};
use tomb_voxel::Face;

use super::{
    intent::{Hands, Intent},
    scene::{Scene, TO_EYE},
};
use crate::{Doing, Item};

/// Metres from the middle of a block at which a body still stands on it, and sees its side.
const LEAN: f32 = 0.68;

/// What it takes to go to the next column, a level up, a level down or on the same.
pub(super) struct Work {
    from: IVec3,
    to: IVec3,
    /// The blocks in the way, each in sight once those before it are gone.
    digs: [Option<IVec3>; 4],
    needs_floor: bool,
}

impl Work {
    /// `None` where it cannot be done. The body is taken to stand in `from`, whatever is there now.
    pub(super) fn between(scene: Scene, from: IVec3, to: IVec3) -> Option<Self> {
        let kind = |cell| scene.world.kind_at(cell);
        let (floor, head) = (to - IVec3::Y, to + IVec3::Y);
        let overhead = match to.y - from.y {
            0 => None,
            1 => Some(from + 2 * IVec3::Y),
            _ => Some(head + IVec3::Y),
        };
        let needs_floor = kind(floor) != MaterialKind::Solid;
        // A block goes against the side of the one underfoot, or on top of another.
        let has_support = kind(floor - IVec3::Y) == MaterialKind::Solid && to.y > from.y
            || to.y == from.y && kind(from) != MaterialKind::Water;
        let mut room = [overhead, Some(head), Some(to)].into_iter().flatten();
        if needs_floor && !has_support || room.any(|cell| kind(cell) == MaterialKind::Lava) {
            return None;
        }
        let is_liquid = matches!(kind(floor), MaterialKind::Water | MaterialKind::Lava);
        let is_cluttered = needs_floor && !is_liquid && !kind(floor).is_empty();
        let solid = |cell: Option<IVec3>| cell.filter(|&cell| kind(cell).blocks_bodies());
        let digs =
            [solid(overhead), solid(Some(head)), solid(Some(to)), is_cluttered.then_some(floor)];
        let is_breakable = |&cell: &IVec3| {
            scene.world.material_at(cell).hardness.is_some() && kind(cell) != MaterialKind::Door
        };
        digs.iter().flatten().all(is_breakable).then_some(Self { from, to, digs, needs_floor })
    }

    /// In metres of detour, which are many: a tunnel is no short cut to the next floor.
    pub(super) fn cost(&self, scene: Scene) -> f32 {
        let swings = |&cell: &IVec3| {
            let hardness = scene.world.material_at(cell).hardness.unwrap_or(0);
            f32::from(hardness.div_ceil(scene.player.tool_of(Item::Pickaxe).mining.max(1)))
        };
        let digging: f32 = self.digs.iter().flatten().map(|cell| 50.0 + 8.0 * swings(cell)).sum();
        2.0 + digging + if self.needs_floor { 120.0 } else { 0.0 }
    }

    /// The next thing to do, or `None` once the way is made.
    pub(super) fn next(&self, scene: Scene) -> Option<Intent> {
        let stand = |doing| Intent::toward(scene, scene.soles(self.from), doing);
        let dig = |cell, point| stand(Doing::Digging).using(Hands::Mine(cell), point);
        if let Some(&cell) = self.digs.iter().flatten().next() {
            return Some(dig(cell, scene.world.centre_of(cell)));
        }
        let floor = self.needs_floor.then_some(self.to - IVec3::Y)?;
        let Some(item) = spare_block(scene) else {
            let quarried = quarry(scene, self.from, self.to);
            return Some(quarried.map_or(stand(Doing::Digging), |(cell, point)| dig(cell, point)));
        };
        let (place, support) = if self.to.y == self.from.y {
            (scene.soles(self.from).lerp(scene.soles(self.to), LEAN), self.from - IVec3::Y)
        } else {
            (scene.soles(self.from), floor - IVec3::Y)
        };
        let face = scene.world.centre_of(support).midpoint(scene.world.centre_of(floor));
        let mut intent = Intent::toward(scene, place, Doing::Building);
        intent.way = intent.way.clamp_length_max(0.4);
        Some(intent.using(Hands::Place(item, floor), face))
    }
}

/// Something to build with that the door does not want.
fn spare_block(scene: Scene) -> Option<Item> {
    let mut items = scene.player.inventory().slots().filter_map(|(_, stack)| Some(stack?.item));
    items.find(|&item| is_spare(scene, item))
}

fn is_spare(scene: Scene, item: Item) -> bool {
    let Item::Block(material) = item else { return false };
    let is_owed =
        item == scene.game.gold() && scene.game.door().is_some_and(|door| !door.is_paid());
    scene.world.materials()[material].kind == MaterialKind::Solid && !is_owed
}

/// A block to mine for building, and where to aim: off the line of the work, and from a wall rather
/// than from the floor.
fn quarry(scene: Scene, from: IVec3, to: IVec3) -> Option<(IVec3, Vec3)> {
    let aside = (to - from).with_y(0).cross(IVec3::Y);
    let eye = scene.soles(from) + TO_EYE;
    let is_useful = |&cell: &IVec3| {
        let is_off_the_line = (cell - from).dot(aside) != 0
            || cell.y < from.y && (cell - from).dot((to - from).with_y(0)) < -1;
        let is_exposed = || {
            Face::ALL.iter().any(|face| !scene.world.kind_at(cell + face.normal()).blocks_bodies())
        };
        is_off_the_line
            && scene.world.material_at(cell).hardness.is_some()
            && is_spare(scene, Item::Block(scene.world.block_at(cell)))
            && is_exposed()
    };
    let near = CellBox::cell(from).grown([3, 2, 3]).cells().filter(is_useful);
    near.filter_map(|cell| Some((cell, scene.sight_of(eye, cell, scene.reach() - 0.5)?)))
        .min_by_key(|&(cell, _)| (cell.y < from.y, cell.distance_squared(from + IVec3::Y)))
}
