//! The models of all that moves, in sixteenths of a metre. Each faces along z, with y up.

use tomb_core::Vec3;
use tomb_voxel::art::PartKind::{self, Glowing, Matte};

/// A colour, how it takes light, and from and to along x, y and z. An x that starts at zero spans
/// the middle, and any other is mirrored.
pub(super) type Piece = ([u8; 3], PartKind, [[f32; 2]; 3]);

/// The lowest and highest corner of each box of a piece, in metres.
pub(super) fn spans(&[[inner, outer], y, z]: &[[f32; 2]; 3]) -> impl Iterator<Item = [Vec3; 2]> {
    let across = if inner == 0.0 {
        [Some([-outer, outer]), None]
    } else {
        [Some([inner, outer]), Some([-outer, -inner])]
    };
    across
        .into_iter()
        .flatten()
        .map(move |x| [0, 1].map(|end| Vec3::new(x[end], y[end], z[end]) / 16.0))
}

const EMBER: [u8; 3] = [255, 150, 96];
const WOOD: [u8; 3] = [170, 126, 76];
const FEATHER: [u8; 3] = [226, 216, 196];

/// Its tip is at zero.
#[rustfmt::skip]
pub(super) const ARROW: &[Piece] = &[
    (EMBER, Glowing, [[0., 0.3], [-0.3, 0.3], [-1.2, 0.]]), (EMBER, Glowing, [[0., 0.8], [-0.5, 0.5], [-3., -1.2]]),
    (WOOD, Matte, [[0., 0.3], [-0.3, 0.3], [-14., -3.]]), (FEATHER, Matte, [[0., 1.2], [-0.1, 0.1], [-14., -11.]]),
    (FEATHER, Matte, [[0., 0.1], [-1.2, 1.2], [-14., -11.]]),
];

/// The mouth and the eyes of the face on a trap's block.
#[rustfmt::skip]
pub(super) const LIT_SLIT: &[Piece] = &[
    (EMBER, Glowing, [[0., 4.8], [-0.9, 0.9], [0., 0.1]]), (EMBER, Glowing, [[2., 4.4], [5., 6.], [0., 0.1]]),
];
