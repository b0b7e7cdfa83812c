//! All that moves, as tiles that are made anew for each frame.

mod bursts;
mod creatures;
mod models;
mod placement;
mod players;
mod slabs;

use std::collections::HashMap;

use models::Piece;
use placement::Placement;
use tomb_core::{IVec3, Look, MaterialId, Seed, Stream, Vec2, Vec3};
use tomb_game::CreatureId;
use tomb_voxel::{Face, art::PartKind};

use super::{
    Camera,
    atlas::Atlas,
    geometry::Tiles,
    lamps::Lamp,
    tile::{Cuboid, Tile},
};
use crate::{items::Part, scene::Scene};

/// Where a model is, and how it is turned, stretched and lit from within.
#[derive(Clone, Copy)]
struct Pose {
    at: Vec3,
    /// Where the model's z axis points, at unit length.
    ahead: Vec3,
    scale: Vec3,
    /// How many times their usual brightness its glowing pieces have.
    glow: f32,
    /// The light on it, as in `Corner::to_bits`.
    shade: u32,
}

impl Pose {
    fn new(at: Vec3, ahead: Vec3, shade: u32) -> Self {
        Self { at, ahead, scale: Vec3::ONE, glow: 1.0, shade }
    }
}

struct Gathering<'a> {
    scene: &'a Scene,
    atlas: &'a Atlas,
    tiles: Tiles,
    lamps: Vec<Lamp>,
}

/// The light that was last sampled on each creature.
pub(super) type Shades = HashMap<CreatureId, u32>;

pub(super) fn gather(
    scene: &Scene,
    atlas: &Atlas,
    camera: &Camera,
    shades: &mut Shades,
) -> (Tiles, Vec<Lamp>) {
    let mut all = Gathering { scene, atlas, tiles: Tiles::default(), lamps: Vec::new() };
    all.traps_and_bolts(camera);
    shades.retain(|&id, _| scene.game.creature(id).is_some());
    for creature in scene.game.creatures() {
        if creature.is_shown && (creature.samples_light || !shades.contains_key(&creature.id)) {
            let middle = creature.feet + Vec3::Y * creature.size[1] / 2.0;
            shades.extend(shade_at(scene, middle).map(|shade| (creature.id, shade)));
        }
        // A hidden one still lights what is in sight.
        all.creature(
            &creature,
            shades.get(&creature.id).copied().filter(|_| creature.is_shown),
            camera,
        );
    }
    scene.bursts.recent.iter().for_each(|burst| all.burst(burst, camera));
    scene.game.piles().iter().for_each(|pile| all.pile(pile, camera));
    for (cells, decay) in scene.game.slabs().into_iter().flat_map(|slabs| slabs.decaying()) {
        all.decaying_slab(cells, decay, camera);
    }
    if let Some(door) = scene.game.door().filter(|door| door.is_paid()) {
        all.paid_door(door.standing(), camera);
    }
    for player in scene.game.players().iter().filter(|it| it.id() != scene.player().id()) {
        all.other_player(player, camera);
    }
    if camera.shows_hand && !scene.player().is_defeated() {
        all.own_hand(camera);
    }
    (all.tiles, all.lamps)
}

impl Gathering<'_> {
    fn traps_and_bolts(&mut self, camera: &Camera) {
        let combat = self.scene.game.combat();
        for (trap, tell) in combat.traps().filter_map(|trap| Some((trap, trap.tell?))) {
            let shade = shade_at(self.scene, trap.position + trap.direction / 2.0).unwrap_or(0);
            // The slit lights up, and the arrow creeps out of it.
            let slit = Pose {
                glow: 0.3 + 4.0 * tell * tell,
                ..Pose::new(trap.position, trap.direction, shade)
            };
            self.add(models::LIT_SLIT, slit);
            self.add(models::ARROW, Pose { at: slit.at + slit.ahead * 0.35 * tell, ..slit });
            self.shine(slit.at + slit.ahead * 0.6, [14, 9, 7], 0.7 * tell);
        }
        for bolt in combat.bolts() {
            let at = bolt.position - bolt.direction * bolt.speed * camera.lag;
            self.add(
                models::ARROW,
                Pose {
                    glow: 4.0,
                    ..Pose::new(at, bolt.direction, shade_at(self.scene, at).unwrap_or(0))
                },
            );
        }
    }

    fn add(&mut self, model: &[Piece], pose: Pose) {
        let right = Vec3::Y.cross(pose.ahead).normalize_or(Vec3::X);
        let axes = [
            right * pose.scale.x,
            pose.ahead.cross(right) * pose.scale.y,
            pose.ahead * pose.scale.z,
        ];
        let placement = Placement { origin: pose.at, axes };
        for &(colour, kind, ref ranges) in model {
            for [low, high] in models::spans(ranges) {
                self.cuboid(placement.cuboid(low, high), colour, kind, pose.glow, pose.shade);
            }
        }
    }

    /// The boxes of something that is carried.
    fn parts(&mut self, parts: &[Part], placement: Placement, shade: u32) {
        for &Part { min, max, colour, kind } in parts {
            let (corner, edges) = placement.cuboid(min, max);
            let cuboid = Cuboid { corner, edges, colour, kind, brightness: 1.0 };
            match cuboid.is_sprite() {
                true => self.tiles.add(&cuboid, shade),
                false => self.tiles.add_faces(cuboid.faces(shade).map(Tile::smoothed)),
            }
        }
    }

    /// A unit cube around the origin, with a material's texture as in [`Tile::loose`].
    fn block(&mut self, id: MaterialId, placement: Placement, texture: (Vec2, f32), shade: u32) {
        let material = &self.scene.game.world().materials()[id];
        let (corner, edges) = placement.cuboid(Vec3::splat(-0.5), Vec3::splat(0.5));
        if !matches!(material.look, Look::Block(_)) {
            return self.cuboid((corner, edges), material.colour, PartKind::Matte, 1.0, shade);
        }
        let [x, y, z] = edges;
        let faces = [
            (Face::South, corner + y + z, [x, -y]),
            (Face::North, corner + y + x, [-x, -y]),
            (Face::East, corner + y + x + z, [-z, -y]),
            (Face::West, corner + y, [z, -y]),
            (Face::Up, corner + y, [x, z]),
            (Face::Down, corner + z, [x, -z]),
        ];
        self.tiles.add_faces(faces.map(|(face, corner, edges)| {
            Tile::loose(corner, edges, (material, self.atlas.layer(id, face)), texture, shade)
        }));
    }

    fn cuboid(
        &mut self,
        (corner, edges): (Vec3, [Vec3; 3]),
        colour: [u8; 3],
        kind: PartKind,
        brightness: f32,
        shade: u32,
    ) {
        self.tiles.add(&Cuboid { corner, edges, colour, kind, brightness }, shade);
    }

    /// A cube that gives its own light.
    fn spark(&mut self, at: Vec3, size: f32, colour: [u8; 3], brightness: f32) {
        let (corner, edges) = (at - size / 2.0, Vec3::AXES.map(|axis| axis * size));
        self.cuboid((corner, edges), colour, PartKind::Glowing, brightness, 0);
    }

    /// A flame or a cloud around a point.
    fn sprite(&mut self, at: Vec3, size: f32, colour: [u8; 3], kind: PartKind) {
        let (corner, edges) =
            (at - size * Vec3::new(0.5, 0.3, 0.5), Vec3::AXES.map(|axis| axis * size));
        self.cuboid((corner, edges), colour, kind, 1.0, 0);
    }

    fn shine(&mut self, at: Vec3, emission: [u8; 3], strength: f32) {
        self.lamps.push(Lamp { at, emission, strength, spread: 0.0, flickers: false });
    }
}

/// The same in every frame.
fn stream_of(cell: IVec3, name: &str) -> Stream {
    Seed::from((cell.x as u64) << 32 ^ cell.y as u64).numbered_stream(name, cell.z as u64)
}

/// A point in the cube from -1 to 1.
fn scatter(stream: &mut Stream) -> Vec3 {
    Vec3::from([(); 3].map(|()| stream.between(-100, 100) as f32 / 100.0))
}

/// As in `Corner::to_bits`, for a corner with four open cells.
fn shade_at(scene: &Scene, point: Vec3) -> Option<u32> {
    let light = scene.light_at(point)?;
    let [red, green, blue] = light.colour;
    Some(4 * u32::from_le_bytes([red, green, blue, light.sky]))
}
