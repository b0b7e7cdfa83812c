//! Keeps trees, columns and furniture from filling the picture.

use tomb_core::{CellBox, Terrain, Vec3};
use tomb_game::Game;

use super::{EYE_HEIGHT, Pose};

/// Of some poses, the first that has the least within `near` metres before its eyes.
pub(super) fn clearest(
    game: &Game,
    poses: impl IntoIterator<Item = Pose>,
    near: f32,
) -> Option<Pose> {
    poses.into_iter().min_by_key(|pose| clutter(game, pose, near))
}

/// How many of a lattice of points in the upper part of the view are in something.
fn clutter(game: &Game, pose: &Pose, near: f32) -> usize {
    let (eye, ahead) = (pose.feet + Vec3::Y * EYE_HEIGHT, pose.gaze.direction());
    let right = ahead.cross(Vec3::Y).normalize_or_zero();
    let is_filled = |point: Vec3| !game.world().kind_at(game.world().cell_at(point)).is_empty();
    let points = CellBox::new([-4, -1, 0], [5, 3, 12]).cells().map(|step| {
        let Vec3 { x, y, z } = step.as_vec3();
        eye + (ahead + right * x * 0.15 + Vec3::Y * y * 0.15) * z * near / 12.0
    });
    points.filter(|&point| is_filled(point)).count()
}

/// In the air, and raised by as much as it takes to see over the nearest trees.
pub(super) fn over_trees(game: &Game, feet: Vec3, subject: Vec3) -> Pose {
    let is_over = |feet: &Vec3| {
        let around = CellBox::cell(game.world().cell_at(*feet)).grown([18, 0, 18]);
        let under = around.layers(around.min.y - 4, around.max.y);
        under.cells().all(|cell| game.world().kind_at(cell).is_empty())
    };
    let mut higher = (0..8_u8).map(|step| feet + Vec3::Y * 3.0 * f32::from(step));
    Pose::hovering(higher.find(is_over).unwrap_or(feet), subject)
}
