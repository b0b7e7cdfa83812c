//! What is held, thrown and shot. Their z runs from their middle.

use super::{Ink::*, Piece};

/// With its tip at zero.
#[rustfmt::skip]
pub(super) const ARROW: &[Piece] = &[
    (Glow, [0., 0.3], [-0.3, 0.3], [-1.2, 0.]), (Glow, [0., 0.8], [-0.5, 0.5], [-3., -1.2]),
    (Main, [0., 0.3], [-0.3, 0.3], [-14., -3.]), (Cloth, [0., 1.2], [-0.1, 0.1], [-14., -11.]),
    (Cloth, [0., 0.1], [-1.2, 1.2], [-14., -11.]),
];

/// The mouth and the eyes of the face on a trap's block.
#[rustfmt::skip]
pub(super) const LIT_SLIT: &[Piece] = &[
    (Lit, [0., 4.8], [-0.9, 0.9], [0., 0.1]), (Lit, [2., 4.4], [5., 6.], [0., 0.1]),
];

/// With a bracelet, along y.
#[rustfmt::skip]
pub(super) const FIST: &[Piece] = &[
    (Main, [0., 0.9], [-6., 3.], [-0.8, 0.8]), (Metal, [0., 1.], [1.6, 2.4], [-0.9, 0.9]),
    (Main, [0., 1.15], [3., 5.2], [-1., 1.]),
];

#[rustfmt::skip]
pub(super) const PARCEL: &[Piece] = &[
    (Main, [0., 6.], [0., 9.], [-6., 6.]), (Accent, [0., 1.], [-0.2, 9.2], [-6.2, 6.2]),
];

/// Along y, with its edges along x.
#[rustfmt::skip]
pub(super) const SWORD: &[Piece] = &[
    (Metal, [0., 0.8], [0., 1.], [-0.6, 0.6]), (Primary, [0., 0.5], [1., 4.], [-0.45, 0.45]),
    (Metal, [0., 2.2], [4., 4.9], [-0.6, 0.6]), (Cast, [0., 1.], [4.9, 14.], [-0.18, 0.18]),
    (Shade, [0., 0.25], [4.9, 13.], [-0.26, 0.26]), (Cast, [0., 0.7], [14., 15.2], [-0.16, 0.16]),
    (Cast, [0., 0.32], [15.2, 16.2], [-0.14, 0.14]),
];

#[rustfmt::skip]
pub(super) const FLASK: &[Piece] = &[
    (Lit, [0., 3.4], [0.8, 6.], [-3.4, 3.4]), (Shade, [0., 2.6], [0., 7.], [-2.6, 2.6]),
    (Cloth, [0., 1.2], [7., 10.], [-1.2, 1.2]), (Metal, [0., 1.6], [9., 9.8], [-1.6, 1.6]),
    (Wood, [0., 0.9], [10., 11.4], [-0.9, 0.9]),
];

/// With a burning wick.
#[rustfmt::skip]
pub(super) const FIRE_POT: &[Piece] = &[
    (Main, [0., 4.], [1.2, 6.8], [-4., 4.]), (Shade, [0., 3.], [0., 8.], [-3., 3.]),
    (Accent, [0., 4.15], [3.4, 4.6], [-4.15, 4.15]), (Metal, [0., 1.4], [8., 8.8], [-1.4, 1.4]),
    (Cloth, [0., 0.4], [8.8, 10.6], [-0.4, 0.4]), (Glow, [0., 0.7], [10.6, 11.8], [-0.7, 0.7]),
];

/// A ball of light with a tail, around zero.
#[rustfmt::skip]
pub(super) const ORB: &[Piece] = &[
    (Lit, [0., 2.], [-2., 2.], [-2., 2.]), (Lit, [0., 1.2], [-1.2, 1.2], [-6., 2.8]),
    (Lit, [0., 0.5], [-0.5, 0.5], [-11., -6.]),
];

/// With its head along x.
pub(super) fn pickaxe() -> Vec<Piece> {
    let handle = [
        (Wood, [0., 0.45], [0., 16.], [-0.45, 0.45]),
        (Primary, [0., 0.55], [1., 6.], [-0.55, 0.55]),
        (Metal, [0., 0.65], [6., 6.6], [-0.65, 0.65]),
        (Metal, [0., 0.9], [13.2, 15.5], [-0.8, 0.8]),
    ];
    // Each arm droops, thins and brightens toward its point.
    let arm = (0..12_u8).map(|n| {
        let share = f32::from(n) / 11.0;
        let (from, top, half) = (0.9 + 5.5 * share, 15.2 - 2.6 * share * share, 0.6 - 0.45 * share);
        (
            if n < 7 { Shade } else { Main },
            [from, from + 0.5],
            [top - 1.6 + 0.9 * share, top],
            [-half, half],
        )
    });
    handle.into_iter().chain(arm).collect()
}
