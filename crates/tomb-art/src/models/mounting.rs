//! A torch with no wall behind it.

use tomb_core::{Facing, Look, Material, Model, Vec3};
use tomb_voxel::{Face, Fixture};

use super::model;
use crate::{Part, PartKind};

const IRON: [u8; 3] = [52, 44, 40];

/// The boxes of a torch out of its wall bracket, in the middle of its cell.
pub fn bare_torch(material: &Material) -> Vec<Part> {
    let parts = || model(material, Facing::South);
    let flame = parts().find(|part| part.kind == PartKind::Flame);
    let offset = Vec3::Z * flame.map_or(0.0, |flame| 0.5 - flame.min.z.midpoint(flame.max.z));
    parts().filter(|part| part.min.z > 0.01).map(|part| moved(part, offset)).collect()
}

/// A fixture's boxes. A torch stands on a foot, or hangs in a stirrup, where there is no wall.
pub(crate) fn supported(material: &Material, fixture: &Fixture) -> Vec<Part> {
    let (lift, iron) = match (material.look, fixture.support) {
        (Look::Model(Model::Torch), Face::Up) => (-3.0, STIRRUP),
        (Look::Model(Model::Torch), Face::Down) => (3.0, FOOT),
        _ => return model(material, fixture.facing).collect(),
    };
    let torch = bare_torch(material).into_iter().map(|part| moved(part, Vec3::Y * lift / 16.0));
    torch.chain(iron.iter().map(|&ranges| Part::new(IRON, PartKind::Matte, ranges))).collect()
}

fn moved(part: Part, offset: Vec3) -> Part {
    part.between(part.min + offset, part.max + offset)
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
