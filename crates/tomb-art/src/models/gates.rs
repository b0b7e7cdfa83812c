//! Gates, and what opens them.

use super::{Ink::*, Piece};

/// They run along z, as a row does.
#[rustfmt::skip]
pub(super) const BARS: &[Piece] = &[
    (Cast, [0., 0.8], [0., 16.], [1.9, 3.5]), (Cast, [0., 0.8], [0., 16.], [7.2, 8.8]),
    (Cast, [0., 0.8], [0., 16.], [12.5, 14.1]), (Dark, [0., 1.2], [7., 9.], [0., 16.]),
];

/// With gaps to see through.
#[rustfmt::skip]
pub(super) const BOARDS: &[Piece] = &[
    (Main, [0., 1.2], [0., 16.], [0.5, 4.8]), (Shade, [0., 1.1], [0., 16.], [5.9, 10.1]),
    (Main, [0., 1.2], [0., 16.], [11.2, 15.5]), (Dark, [0., 1.7], [6.5, 9.5], [0., 16.]),
    (Metal, [0., 2.], [7.5, 8.5], [7.5, 8.5]),
];

#[rustfmt::skip]
pub(super) const GRATE: &[Piece] = &[
    (Cast, [3.4, 4.6], [14.4, 16.], [0., 16.]), (Cast, [0., 8.], [14.2, 15.8], [3.4, 4.6]),
    (Cast, [0., 8.], [14.2, 15.8], [11.4, 12.6]),
];

#[rustfmt::skip]
pub(super) const LEVER: &[Piece] = &[
    (Dark, [0., 4.], [0., 2.], [2., 14.]), (Cast, [1.5, 3.], [2., 7.], [5., 11.]),
    (Main, [0., 0.9], [2., 20.], [7.1, 8.9]), (Glow, [0., 2.], [20., 24.], [6., 10.]),
];

#[rustfmt::skip]
pub(super) const PULLED_LEVER: &[Piece] = &[
    (Dark, [0., 4.], [0., 2.], [2., 14.]), (Cast, [1.5, 3.], [2., 7.], [5., 11.]),
    (Main, [0., 0.9], [4., 5.8], [7., 20.]), (Shade, [0., 2.], [3., 7.], [20., 24.]),
];

#[rustfmt::skip]
pub(super) const PLATE: &[Piece] = &[
    (Cast, [0., 7.], [0., 2.6], [1., 15.]), (Glow, [0., 5.], [2.6, 3.], [3., 13.]),
    (Cast, [0., 3.5], [2.6, 3.6], [4.5, 11.5]),
];

#[rustfmt::skip]
pub(super) const PRESSED_PLATE: &[Piece] = &[
    (Shade, [0., 7.], [0., 0.4], [1., 15.]), (Dark, [0., 5.], [0.4, 0.5], [3., 13.]),
    (Cast, [0., 3.5], [0.4, 0.7], [4.5, 11.5]),
];

/// It floats upright. Its bow is a sign, given by the half width of each row from the lowest.
pub(super) fn key(rows: [f32; 9]) -> Vec<Piece> {
    let stem = [
        (Metal, [0., 0.7], [6., 17.], [7.3, 8.7]),
        (Metal, [3.4, 0.7], [6.4, 7.8], [7.5, 8.5]),
        (Metal, [2.6, 0.7], [9., 10.2], [7.5, 8.5]),
        (Metal, [0., 1.4], [14.6, 15.6], [6.8, 9.2]),
    ];
    let bow = (17_u8..)
        .zip(rows)
        .map(|(row, half)| (Lit, [0., half], [f32::from(row), f32::from(row + 1)], [6.8, 9.2]));
    stem.into_iter().chain(bow).collect()
}

pub(super) const DISC: [f32; 9] = [2., 3.3, 4., 4.4, 4.5, 4.4, 4., 3.3, 2.];
pub(super) const TRIANGLE: [f32; 9] = [5.2, 4.6, 4., 3.4, 2.8, 2.2, 1.6, 1., 0.4];
pub(super) const DIAMOND: [f32; 9] = [0.5, 1.3, 2.1, 2.9, 3.7, 2.9, 2.1, 1.3, 0.5];
pub(super) const CROSS: [f32; 9] = [1.4, 1.4, 1.4, 4.5, 4.5, 4.5, 1.4, 1.4, 1.4];
