//! Signs to carve, in the manner of old scripts. They spell nothing.
//!
//! Each is drawn in a square of 20 units, with y up.

use Cut::{Blob, Line, Ring};
use tomb_core::Vec2;

pub(super) enum Cut {
    /// A groove through these points.
    Line(&'static [[u8; 2]]),
    /// A round groove: centre and radius.
    Ring([u8; 2], u8),
    /// A filled capsule: both ends and the radius.
    Blob([u8; 2], [u8; 2], u8),
}

const GROOVE: f32 = 0.85;

#[rustfmt::skip]
pub(super) const GLYPHS: &[&[Cut]] = &[
    // An ankh.
    &[Ring([10, 15], 3), Line(&[[10, 12], [10, 1]]), Line(&[[4, 10], [16, 10]])],
    // An eye.
    &[Line(&[[1, 11], [6, 14], [12, 14], [19, 11], [12, 8], [6, 8], [1, 11]]), Blob([9, 11], [9, 11], 2),
      Line(&[[2, 16], [7, 18], [18, 17]]), Line(&[[7, 8], [7, 2]]), Line(&[[9, 7], [15, 2], [18, 4]])],
    // Water.
    &[Line(&[[1, 12], [4, 16], [7, 12], [10, 16], [13, 12], [16, 16], [19, 12]]),
      Line(&[[1, 4], [4, 8], [7, 4], [10, 8], [13, 4], [16, 8], [19, 4]])],
    // The sun.
    &[Ring([10, 10], 7), Blob([10, 10], [10, 10], 2)],
    // A falcon.
    &[Blob([8, 12], [12, 8], 3), Blob([6, 16], [6, 16], 2), Line(&[[6, 17], [2, 16]]),
      Line(&[[12, 9], [19, 2], [12, 6]]), Line(&[[10, 6], [10, 1], [6, 1]])],
    // Two reeds.
    &[Line(&[[4, 1], [4, 18]]), Blob([6, 8], [6, 16], 2), Line(&[[13, 1], [13, 18]]), Blob([15, 8], [15, 16], 2)],
    // A cobra.
    &[Line(&[[2, 17], [6, 18], [7, 15], [4, 9], [5, 5], [10, 5], [13, 9], [16, 8], [18, 2]]), Blob([6, 14], [5, 11], 2)],
    // A pillar.
    &[Blob([10, 2], [10, 10], 2), Line(&[[5, 12], [15, 12]]), Line(&[[5, 15], [15, 15]]),
      Line(&[[5, 18], [15, 18]]), Line(&[[10, 10], [10, 18]]), Line(&[[5, 1], [15, 1]])],
    // A scarab.
    &[Blob([10, 7], [10, 10], 4), Blob([10, 15], [10, 15], 2), Line(&[[6, 19], [3, 15], [17, 7], [16, 1]]),
      Line(&[[14, 19], [17, 15], [3, 7], [4, 1]])],
    // A house.
    &[Line(&[[7, 4], [2, 4], [2, 16], [18, 16], [18, 4], [13, 4]])],
    // A pyramid.
    &[Line(&[[2, 2], [10, 18], [18, 2], [2, 2]]), Blob([10, 4], [10, 7], 1)],
    // An ibis.
    &[Blob([10, 10], [14, 9], 3), Line(&[[8, 11], [7, 17], [4, 18], [1, 13]]), Line(&[[14, 9], [19, 6]]),
      Line(&[[10, 7], [8, 1], [6, 1]]), Line(&[[13, 7], [14, 1], [12, 1]])],
    // A loaf over a mouth.
    &[Line(&[[5, 12], [6, 16], [10, 18], [14, 16], [15, 12], [5, 12]]),
      Line(&[[1, 5], [6, 8], [14, 8], [19, 5], [14, 2], [6, 2], [1, 5]])],
    // A seated figure.
    &[Blob([12, 17], [12, 17], 2), Blob([13, 11], [13, 4], 3), Blob([7, 9], [11, 4], 2),
      Line(&[[7, 8], [5, 1], [2, 1]]), Line(&[[12, 12], [6, 13], [4, 17]])],
];

#[rustfmt::skip]
pub(super) const MASKS: &[&[Cut]] = &[
    // A rain god, with goggles and fangs.
    &[Ring([5, 14], 3), Ring([15, 14], 3), Line(&[[2, 5], [2, 8], [18, 8], [18, 5]]), Line(&[[6, 8], [6, 2]]),
      Line(&[[10, 8], [10, 2]]), Line(&[[14, 8], [14, 2]])],
    // A lord, with heavy brows and ear spools.
    &[Line(&[[2, 17], [8, 16], [8, 9], [12, 9], [12, 16], [18, 17]]), Blob([4, 13], [5, 13], 1), Blob([15, 13], [16, 13], 1),
      Line(&[[6, 3], [7, 6], [13, 6], [14, 3], [6, 3]]), Blob([2, 7], [2, 7], 2), Blob([18, 7], [18, 7], 2)],
    // A square spiral.
    &[Line(&[[2, 2], [2, 18], [18, 18], [18, 2], [6, 2], [6, 14], [14, 14], [14, 6], [10, 6], [10, 10]])],
    // A serpent's open jaws.
    &[Line(&[[18, 2], [18, 14], [14, 18], [3, 18], [2, 13], [12, 11], [12, 6], [3, 4], [4, 1], [13, 1]]),
      Blob([13, 15], [13, 15], 1), Line(&[[5, 12], [5, 9]]), Line(&[[12, 8], [8, 8]])],
    // A skull.
    &[Blob([6, 13], [6, 13], 3), Blob([14, 13], [14, 13], 3), Line(&[[9, 8], [10, 10], [11, 8]]), Line(&[[3, 4], [17, 4]]),
      Line(&[[6, 6], [6, 2]]), Line(&[[10, 6], [10, 2]]), Line(&[[14, 6], [14, 2]])],
    // A jaguar.
    &[Line(&[[2, 15], [3, 19], [7, 17], [13, 17], [17, 19], [18, 15]]), Blob([5, 13], [7, 12], 1), Blob([15, 13], [13, 12], 1),
      Blob([9, 9], [11, 9], 1), Line(&[[3, 7], [6, 5], [10, 7], [14, 5], [17, 7]]), Line(&[[6, 5], [7, 1]]), Line(&[[14, 5], [13, 1]])],
    // A flower of four petals.
    &[Ring([10, 10], 2), Line(&[[7, 19], [7, 15], [1, 13]]), Line(&[[13, 19], [13, 15], [19, 13]]),
      Line(&[[7, 1], [7, 5], [1, 7]]), Line(&[[13, 1], [13, 5], [19, 7]])],
];

#[rustfmt::skip]
pub(super) const RUNES: &[&[Cut]] = &[
    &[Line(&[[7, 1], [7, 19]]), Line(&[[7, 13], [14, 19]]), Line(&[[7, 8], [15, 14]])],
    &[Line(&[[6, 1], [6, 19], [14, 13], [14, 1]])],
    &[Line(&[[7, 1], [7, 19]]), Line(&[[7, 15], [14, 10], [7, 5]])],
    &[Line(&[[6, 1], [6, 19], [14, 15], [6, 10], [14, 1]])],
    &[Line(&[[14, 17], [6, 10], [14, 3]])],
    &[Line(&[[10, 1], [10, 19]]), Line(&[[5, 13], [15, 7]])],
    &[Line(&[[10, 1], [10, 19]]), Line(&[[5, 18], [10, 11], [15, 18]])],
    &[Line(&[[6, 1], [6, 19], [14, 14], [6, 10], [14, 6], [6, 1]])],
    &[Line(&[[5, 1], [5, 19], [10, 13], [15, 19], [15, 1]])],
    &[Line(&[[7, 1], [7, 19], [14, 13]])],
    &[Line(&[[5, 2], [5, 18], [15, 2], [15, 18], [5, 2]])],
];

/// How far a point lies outside the cuts of the sign that `choice`, from 0 to 1, picks. The point
/// and the distance are in sign widths.
pub(super) fn distance(signs: &[&[Cut]], choice: f32, at: Vec2) -> f32 {
    let at = at * 20.0;
    let point = |units: [u8; 2]| Vec2::from(units.map(f32::from));
    let to_segment = |from: Vec2, to: Vec2| {
        let along = (at - from).dot(to - from) / from.distance_squared(to).max(1e-6);
        at.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    let to_cut = |cut: &Cut| match *cut {
        Line(points) => {
            let segments = points.windows(2).map(|ends| to_segment(point(ends[0]), point(ends[1])));
            segments.fold(f32::MAX, f32::min) - GROOVE
        }
        Ring(centre, radius) => (at.distance(point(centre)) - f32::from(radius)).abs() - GROOVE,
        Blob(from, to, radius) => to_segment(point(from), point(to)) - f32::from(radius),
    };
    let sign = signs[(choice * signs.len() as f32) as usize % signs.len()];
    sign.iter().map(to_cut).fold(f32::MAX, f32::min) / 20.0
}
