//! The boxes of the blocks that are drawn as models.

use tomb_core::{IVec3, Look, Model, Terrain, Vec3};
use tomb_voxel::{
    Fixture, World,
    art::{self, PartKind},
};

use crate::items::{Part, bare_torch};

const IRON: [u8; 3] = [52, 44, 40];

/// A torch that a player has put where there is no wall stands on a foot, or hangs in a stirrup.
pub(super) fn parts(world: &World, fixture: &Fixture, cell: IVec3) -> Vec<Part> {
    let material = &world.materials()[fixture.material];
    let holds = |way: IVec3| world.kind_at(cell + way).blocks_bodies();
    if material.look != Look::Model(Model::Torch) || holds(-fixture.facing.step()) {
        return art::model(material, fixture.facing).map(Part::from).collect();
    }
    let hangs = holds(IVec3::Y) && !holds(IVec3::NEG_Y);
    let (lift, iron): (f32, &[_]) = if hangs { (-3.0, STIRRUP) } else { (3.0, FOOT) };
    let torch = bare_torch(material).map(|part| part.moved(Vec3::Y * lift / 16.0));
    torch.chain(iron.iter().map(|&ranges| Part::new(IRON, PartKind::Matte, ranges))).collect()
}

const FOOT: &[[[f32; 2]; 3]] =
    &[[[5.5, 10.5], [0., 0.7], [5.5, 10.5]], [[6.7, 9.3], [0.7, 2.], [6.7, 9.3]]];

#[rustfmt::skip]
const STIRRUP: &[[[f32; 2]; 3]] = &[
    [[4., 12.], [15.4, 16.], [4., 12.]], [[4.4, 11.6], [-1.9, -1.2], [7.6, 8.4]],
    [[4.4, 5.], [-1.2, 15.4], [7.7, 8.3]], [[11., 11.6], [-1.2, 15.4], [7.7, 8.3]],
    [[7.7, 8.3], [-1.9, -1.2], [4.4, 11.6]],
    [[7.7, 8.3], [-1.2, 15.4], [4.4, 5.]], [[7.7, 8.3], [-1.2, 15.4], [11., 11.6]],
];
