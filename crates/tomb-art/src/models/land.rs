//! What stands, grows and bleaches on the land.

use tomb_core::{Vec2, Vec3};

use super::{
    Ink::{self, *},
    Piece,
};

#[rustfmt::skip]
pub(super) const PALM_TRUNK: &[Piece] = &[
    (Shade, [0., 3.4], [0., 2.], [4.6, 11.4]), (Main, [0., 4.], [2., 5.5], [4., 12.]),
    (Main, [0., 4.6], [5.5, 8.], [3.4, 12.6]), (Shade, [0., 3.4], [8., 10.], [4.6, 11.4]),
    (Main, [0., 4.], [10., 13.5], [4., 12.]), (Main, [0., 4.6], [13.5, 16.], [3.4, 12.6]),
];

#[rustfmt::skip]
pub(super) const STONES: &[Piece] = &[
    (Main, [6., -2.], [0., 4.5], [2., 9.]), (Main, [4.5, -0.5], [4.5, 6.5], [3., 7.5]),
    (Shade, [-3., -7.5], [0., 3.], [8., 13.]), (Main, [4., 1.], [0., 2.], [12., 14.5]),
];

/// Two pairs of ribs that arch from the spine down into the sand.
#[rustfmt::skip]
pub(super) const RIBS: &[Piece] = &[
    (Shade, [0., 1.4], [25., 28.], [0., 16.]),
    (Main, [0., 2.4], [24., 29.], [2., 6.]), (Main, [0., 0.8], [29., 34.], [2.6, 5.]),
    (Main, [2.4, 8.], [25., 27.], [3., 5.]), (Main, [8., 12.], [22.5, 25.6], [3., 5.]),
    (Main, [12., 14.5], [18., 23.4], [3., 5.]), (Main, [14.5, 16.5], [7., 19.], [3., 5.]),
    (Main, [12.8, 14.5], [0., 8.], [3.2, 4.8]),
    (Main, [0., 2.4], [24., 29.], [10., 14.]), (Main, [0., 0.8], [29., 32.5], [10.6, 13.]),
    (Main, [2.4, 8.], [25., 27.], [11., 13.]), (Main, [8., 12.], [22.5, 25.6], [11., 13.]),
    (Main, [12., 14.5], [18., 23.4], [11., 13.]), (Main, [14.5, 16.5], [9., 19.], [11., 13.]),
    (Main, [-12.8, -14.5], [0., 10.], [11.2, 12.8]),
];

/// The neck comes down from the height of the spine, and the muzzle rests in the next cell.
#[rustfmt::skip]
pub(super) const SKULL: &[Piece] = &[
    (Main, [0., 2.2], [21., 26.], [0., 3.5]), (Shade, [0., 2.], [16.5, 22.], [2.5, 6.]),
    (Main, [0., 2.2], [12., 17.5], [5., 8.5]), (Main, [0., 7.], [0., 12.], [8., 19.]),
    (Main, [0., 5.5], [12., 14.], [9., 17.]), (Main, [0., 4.6], [2.6, 8.5], [19., 26.]),
    (Main, [0., 3.6], [2.6, 6.5], [26., 31.6]), (Shade, [0., 3.4], [0., 1.2], [19., 30.]),
    (Dark, [3., 7.2], [6.4, 10.4], [15., 19.2]), (Dark, [0.7, 2.5], [4., 6.7], [29., 31.8]),
    (Main, [2.4, 3.3], [1.2, 2.6], [28., 29.4]), (Main, [2.4, 3.3], [1.2, 2.6], [24., 25.4]),
    (Shade, [7., 14.], [9., 12.5], [9., 12.5]), (Shade, [13., 17.], [11., 16.], [10., 13.]),
    (Shade, [15.5, 18.], [15., 22.], [11.5, 14.]), (Shade, [14.6, 16.2], [21., 27.], [13., 14.6]),
];

/// Eight ways round the compass, none of them straight along an axis.
#[rustfmt::skip]
const WAYS: [[f32; 2]; 8] = [
    [0.99, 0.14], [0.62, 0.78], [-0.1, 0.99], [-0.8, 0.6],
    [-0.99, -0.12], [-0.6, -0.8], [0.16, -0.99], [0.77, -0.64],
];

/// A box about a point that is counted from the middle of the cell's floor.
fn around(ink: Ink, middle: Vec3, half: Vec3) -> Piece {
    let (min, max) = (middle - half, middle + half);
    // From high to low is how a piece says that it is not mirrored, unless it starts at zero.
    let right = if max.x == 0.0 { f32::MIN_POSITIVE } else { max.x };
    (ink, [right, min.x], [min.y, max.y], [min.z + 8.0, max.z + 8.0])
}

pub(super) fn pyramidion() -> Vec<Piece> {
    let course = |n: u8| {
        let (half, up) = (8.0 - 0.75 * f32::from(n), 2.0 * f32::from(n));
        (Cast, [0.0, half], [up, up + 2.0], [8.0 - half, 8.0 + half])
    };
    (0..11).map(course).collect()
}

/// Young fronds reach up, older ones arch out and droop, and dates hang under them.
pub(super) fn fronds() -> Vec<Piece> {
    const LEAFLETS: u8 = 13;
    let mut pieces = vec![
        (Wood, [0., 5.4], [-3., 4.], [2.6, 13.4]),
        (Shade, [0., 3.4], [4., 12.], [4.6, 11.4]),
        (Accent, [5., 7.6], [-4., 2.], [6.6, 9.4]),
        (Accent, [5.6, 7.], [-7., -4.], [7.3, 8.7]),
    ];
    // Each whorl: its paint, every how many ways it takes, its twist, reach, lift and droop.
    let whorls = [
        (Shade, 1, Vec2::X, 52.0, 30.0, 44.0),
        (Main, 1, Vec2::new(0.92, 0.39), 46.0, 56.0, 44.0),
        (Main, 2, Vec2::new(0.98, -0.2), 22.0, 62.0, 30.0),
    ];
    for (paint, every, twist, reach, lift, droop) in whorls {
        for (way, vigour) in WAYS.into_iter().step_by(every).zip([1.0, 0.8, 1.12].iter().cycle()) {
            let way = twist.rotate(way.into());
            let at = |along: f32| {
                let out = way * (2.0 + reach * along);
                Vec3::new(out.x, 5.0 + (lift * vigour - droop * along) * along, out.y)
            };
            pieces.extend((0..LEAFLETS).map(|n| {
                let [from, to] = [n, n + 1].map(|end| f32::from(end) / f32::from(LEAFLETS));
                // A bare stalk, a broad blade and a point.
                let width = reach * (0.006 + 0.26 * from * (1.0 - to));
                let blade = Vec3::new(way.y * width, 0.5, way.x * width).abs();
                around(paint, at(from).midpoint(at(to)), (at(to) - at(from)).abs() / 2.0 + blade)
            }));
        }
    }
    pieces
}

/// Fronds that arch out from one root.
pub(super) fn fern() -> Vec<Piece> {
    let fronds =
        WAYS.into_iter().zip([(Main, 17.0), (Shade, 11.0), (Main, 13.5)].into_iter().cycle());
    let leaflets = fronds.flat_map(|([x, z], (ink, height))| {
        [
            (1.4, 0.3, 0.5, 0.32),
            (3.8, 0.72, 1.4, 0.14),
            (6.8, 0.88, 2.0, 0.03),
            (9.8, 0.76, 1.2, 0.06),
        ]
        .map(|(out, up, half, tall)| {
            around(
                ink,
                Vec3::new(x * out, height * up, z * out),
                Vec3::new(half, height * tall, half),
            )
        })
    });
    leaflets.collect()
}

pub(super) fn tussock() -> Vec<Piece> {
    let stalks = WAYS.into_iter().zip([(Main, 4.5), (Wood, 3.0), (Shade, 3.8)].into_iter().cycle());
    let joints = stalks.flat_map(|([x, z], (paint, joint))| {
        [(1.8, 0.5), (2.8, 1.5), (3.8, 2.5)].map(|(out, up)| {
            around(paint, Vec3::new(x * out, joint * up, z * out), Vec3::new(0.5, joint / 2.0, 0.5))
        })
    });
    joints.collect()
}
