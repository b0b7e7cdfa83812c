//! The view of a nest.

use tomb_core::{Facing, Marker, MarkerKind, Vec3};
use tomb_game::Game;

use super::{Pose, floor_middle};

const DISTANCE: f32 = 4.2;

/// Down a corridor to the nest that is farthest from any other fire or trap.
///
/// The spawner puts no nest this near a player, so the view makes it if it is not there yet. Unless
/// it `may_spawn`, it picks among those that are.
pub(super) fn nest(game: &mut Game, may_spawn: bool) -> Option<Pose> {
    let (plan, world) = (game.plan(), game.world());
    let open_side = |nest: &Marker| {
        let is_open =
            |way: &Vec3| world.raycast(world.centre_of(nest.at) + *way, *way, DISTANCE).is_none();
        Facing::ALL.map(|way| way.step().as_vec3()).into_iter().find(is_open)
    };
    let solitude = |nest: &Marker| {
        let rivals = [MarkerKind::Torch, MarkerKind::Brazier, MarkerKind::Trap];
        let markers = plan.markers().iter();
        let near =
            markers.filter(|marker| marker.floor == nest.floor && rivals.contains(&marker.kind));
        near.map(|marker| marker.at.distance_squared(nest.at)).min()
    };
    let nests = tomb_game::nests(plan, game.rules()).ok()?;
    let is_in_maze =
        |nest: &&Marker| !plan.features().iter().any(|feature| feature.bounds.contains(nest.at));
    let feet_of = |nest: &Marker| floor_middle(game, tomb_core::CellBox::cell(nest.at));
    let is_there = |nest: &Marker| {
        game.creatures().any(|creature| creature.kind == "nest" && creature.feet == feet_of(nest))
    };
    let choice = nests.iter().filter(is_in_maze).filter(|nest| may_spawn || is_there(nest));
    let in_view = choice.filter_map(|nest| Some((nest, open_side(nest)?)));
    let (nest, way) = in_view.max_by_key(|(nest, _)| solitude(nest))?;

    let feet = feet_of(nest);
    if !is_there(nest) {
        game.spawn("nest", feet).ok()?;
    }
    Some(Pose::standing(feet + way * DISTANCE + way.cross(Vec3::Y) * 0.4, feet + Vec3::Y * 0.9))
}
