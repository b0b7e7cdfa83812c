//! A torch with no wall behind it.

use tomb_core::Vec3;

use crate::{Part, PartKind};

const IRON: [u8; 3] = [52, 44, 40];

/// Without the bracket, which touches the wall, and with the flame in the middle of the cell.
pub(crate) fn unmounted(parts: &[Part]) -> Vec<Part> {
    let flame = parts.iter().find(|part| part.kind == PartKind::Flame);
    let offset = Vec3::Z * flame.map_or(0.0, |flame| 0.5 - flame.min.z.midpoint(flame.max.z));
    let is_free = |part: &&Part| part.min.z > 0.01 || part.kind == PartKind::Flame;
    parts.iter().filter(is_free).map(|part| part.moved(offset)).collect()
}

/// On a foot.
pub(crate) fn standing(parts: &[Part]) -> Vec<Part> {
    held(parts, 3.0, FOOT)
}

/// In a stirrup.
pub(crate) fn hanging(parts: &[Part]) -> Vec<Part> {
    held(parts, -3.0, STIRRUP)
}

fn held(parts: &[Part], lift: f32, iron: &[[[f32; 2]; 3]]) -> Vec<Part> {
    let torch = unmounted(parts).into_iter().map(|part| part.moved(Vec3::Y * lift / 16.0));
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
