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
