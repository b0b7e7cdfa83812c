//! The views of caverns, water, lava and the vault. Each is `None` if the tomb lacks its subject.

use tomb_core::{CellBox, Floor, Marker, MarkerKind, Material, Vec3};
use tomb_game::Game;
use tomb_plan::FeatureKind;

use super::{EYE_HEIGHT, Pose, floor_middle};

/// Where a marker is, and the ways ahead and to the right from there.
fn stance(game: &Game, marker: &Marker) -> [Vec3; 3] {
    let ahead = marker.facing.step().as_vec3();
    [floor_middle(game, CellBox::cell(marker.at)), ahead, ahead.cross(Vec3::Y)]
}

fn first(game: &Game, kind: MarkerKind) -> Option<[Vec3; 3]> {
    game.plan().markers_of(kind).next().map(|marker| stance(game, marker))
}

fn doorway_on(game: &Game, floor: Floor) -> Option<[Vec3; 3]> {
    let mut doorways = game.plan().markers_of(MarkerKind::Cavern);
    doorways.find(|marker| marker.floor == floor).map(|marker| stance(game, marker))
}

/// Of the places in `range` of `wanted`, the nearest from which little stands before `subject`.
fn clear_view(game: &Game, wanted: Vec3, range: i32, subject: Vec3) -> Pose {
    let world = game.world();
    let crowding = |feet: Vec3| {
        let eye = feet + Vec3::Y * EYE_HEIGHT;
        let ahead = (subject - eye).normalize();
        let fan = CellBox::new([-6, -1, 0], [7, 3, 1]).cells().map(|ray| {
            let way =
                ahead + ahead.cross(Vec3::Y) * ray.x as f32 * 0.17 + Vec3::Y * ray.y as f32 * 0.12;
            let hit = world.raycast_where(eye, way, 10.0, |material| !material.kind.is_empty());
            hit.map_or(0.0, |hit| (10.0 - hit.distance) * (10.0 - hit.distance))
        });
        let is_hidden =
            world.raycast_where(eye, ahead, eye.distance(subject), Material::is_opaque).is_some();
        1e5 * f32::from(is_hidden) + fan.sum::<f32>() + 8.0 * feet.distance_squared(wanted)
    };
    let places =
        CellBox::cell([0; 3]).grown([range, 0, range]).cells().map(|step| wanted + step.as_vec3());
    let best = places.min_by(|a, b| crowding(*a).total_cmp(&crowding(*b)));
    Pose::hovering(best.unwrap_or(wanted), subject)
}

pub(super) fn cavern(game: &Game) -> Option<Pose> {
    let [door, ahead, _] = first(game, MarkerKind::Cavern)?;
    Some(clear_view(game, door + ahead * 5.0 + Vec3::Y, 2, door + ahead * 25.0 + Vec3::Y * 4.0))
}

/// Past the bridge to the cascade.
pub(super) fn lake(game: &Game) -> Option<Pose> {
    let lake = game.plan().feature(FeatureKind::Lake)?;
    let [door, ahead, right] = doorway_on(game, lake.floor)?;
    let across = first(game, MarkerKind::PlankBridge)
        .map_or(door + ahead * 18.0, |[brink, ..]| brink + ahead);
    let fall = first(game, MarkerKind::Cascade).map_or(across + right * 12.0, |[foot, ..]| foot);
    let roominess = (lake.bounds.size().x.min(lake.bounds.size().z) as f32 / 30.0).min(1.0);
    let away = right * -right.dot(fall - door).signum();
    let eye = across + (away * 9.0 - ahead * 7.0) * roominess + Vec3::Y * 1.6;
    Some(clear_view(game, eye, 3, across.lerp(fall.with_y(door.y), 0.35)))
}

pub(super) fn underwater(game: &Game) -> Option<Pose> {
    let lake = game.plan().feature(FeatureKind::Lake)?;
    let [door, ahead, right] = doorway_on(game, lake.floor)?;
    let feet = (door + ahead * 10.0).with_y(floor_middle(game, lake.bounds).y);
    Some(Pose::standing(feet, feet + ahead * 10.0 + right * 4.0 + Vec3::Y * 2.4))
}

pub(super) fn lava(game: &Game) -> Option<Pose> {
    let [door, ahead, _] = doorway_on(game, game.plan().feature(FeatureKind::Lava)?.floor)?;
    let eye = door + ahead * 6.0 + Vec3::Y * 2.0;
    Some(clear_view(game, eye, 3, door + ahead * 22.0 + Vec3::Y * 1.5))
}

/// Along the water to the bridge, with the vault's door beyond.
pub(super) fn river(game: &Game) -> Option<Pose> {
    let [crown, ahead, right] = first(game, MarkerKind::StoneBridge)?;
    let eye = crown + right * 16.0 - ahead * 2.0 - Vec3::Y * 1.5;
    Some(clear_view(game, eye, 4, crown + ahead * 2.0 - Vec3::Y))
}

pub(super) fn door(game: &Game) -> Option<Pose> {
    let [crown, ahead, _] = first(game, MarkerKind::StoneBridge)?;
    Some(Pose::standing(crown, crown + ahead * 12.0 + Vec3::Y * 1.5))
}

pub(super) fn vault(game: &Game) -> Option<Pose> {
    let [feet, ahead, right] = first(game, MarkerKind::Vault)?;
    Some(Pose::standing(feet - ahead + right * 0.5, feet + ahead * 11.0 + Vec3::Y * 2.6))
}
