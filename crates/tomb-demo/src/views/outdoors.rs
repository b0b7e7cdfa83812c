//! The views of the desert, of a portal and of a level.

use tomb_core::Vec3;
use tomb_game::Game;
use tomb_plan::{Tile, TileKind};

use super::{Pose, floor_middle, framing};

/// Over a rift on the sunny side, toward the monument.
pub(super) fn desert(game: &Game) -> Option<Pose> {
    let out = game.plan().entrance().facing.step().as_vec3();
    let middle = |tile: &Tile| floor_middle(game, tile.bounds).with_y(0.0);
    let rank = |tile: &&Tile| {
        (tile.kind == TileKind::Rift, middle(tile).dot(out - Vec3::Y.cross(out)) as i32)
    };
    let tile = middle(game.desert()?.tiles().iter().max_by_key(rank)?);
    Some(framing::over_trees(
        game,
        tile + tile.normalize_or(out) * 38.0 + Vec3::Y * 20.0,
        Vec3::Y * 4.0,
    ))
}

/// From near enough for what drops out of it to give chase.
pub(super) fn portal(game: &Game) -> Option<Pose> {
    let portals = game.creatures().filter(|creature| creature.kind == "portal");
    let portal = portals.min_by_key(|creature| creature.id)?;
    let (graph, ahead) = (game.graph(), portal.appearance.ahead);
    let poses =
        [[11.0, 4.0], [11.0, -4.0], [9.0, 8.0], [9.0, -8.0], [9.0, 0.0]].map(|[back, aside]| {
            let wanted = portal.feet - ahead * back + ahead.cross(Vec3::Y) * aside - Vec3::Y * 7.0;
            let feet = graph.point_of(graph.nearest_walkable(wanted, 24.0)?);
            Some(Pose::standing(feet, portal.feet - Vec3::Y * 3.5))
        });
    framing::clearest(game, poses.into_iter().flatten(), 10.0)
}

pub(super) fn level(game: &Game) -> Pose {
    let (bounds, out) =
        (game.plan().bounds(), game.plan().settings().monument.facing.step().as_vec3());
    let (middle, size) = (floor_middle(game, bounds), bounds.size().max_element() as f32);
    Pose::hovering(middle + (out * 0.7 + Vec3::Y.cross(out) * 0.35 + Vec3::Y * 0.4) * size, middle)
}
