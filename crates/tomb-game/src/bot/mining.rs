//! Gold, in the walls and on the ground.

use tomb_core::{CellBox, IVec3, Vec3};

use super::scene::{Scene, TO_EYE};
use crate::Item;

/// Metres within which it goes out of its way for gold on the ground.
const DETOUR: f32 = 8.0;

/// The nearest gold that a body can mine from a place, and where to aim. What is at or under the
/// level of its feet may be the way on.
pub(super) fn gold_in_reach(scene: Scene, feet: Vec3) -> Option<(IVec3, Vec3)> {
    let (here, eye) = (scene.cell_of(feet), feet + TO_EYE);
    let near = CellBox::cell(here).grown([3, 0, 3]).layers(here.y + 1, here.y + 5).cells();
    let gold = near.filter(|&cell| Item::Block(scene.world.block_at(cell)) == scene.game.gold());
    let seen =
        gold.filter_map(|cell| Some((cell, scene.sight_of(eye, cell, scene.reach() - 0.7)?)));
    // One block after the next, rather than to and fro across a passage.
    let gaze = scene.player.gaze().direction();
    let turn = |point: Vec3| -(point - eye).normalize_or_zero().dot(gaze);
    seen.min_by(|a, b| turn(a.1).total_cmp(&turn(b.1)))
}

/// The cell of a pile that is wanted: one that is near and in sight, or a pickaxe anywhere.
pub(super) fn pile_of(
    scene: Scene,
    is_wanted: impl Fn(Item) -> bool,
    passed_over: &[IVec3],
) -> Option<IVec3> {
    let is_handy = |point: Vec3| {
        point.distance(scene.feet()) < DETOUR
            && (point.y - scene.feet().y).abs() < 2.5
            && scene.is_open(scene.player.eye(), point + Vec3::Y * 0.3)
    };
    let piles = scene.game.piles().iter();
    let handy = piles.filter(|pile| pile.stack.item == Item::Pickaxe || is_handy(pile.point));
    let wanted = handy.filter(|pile| is_wanted(pile.stack.item));
    let mut cells = wanted.map(|pile| scene.cell_of(pile.point));
    cells.find(|cell| !passed_over.contains(cell))
}
