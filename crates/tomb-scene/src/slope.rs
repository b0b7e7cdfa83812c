//! The triangles on top of a ramp.
//!
//! A slope of 45 degrees is all that a stock body takes. But as the body nears the edge of a triangle
//! ahead, a physics engine reports a contact that is a few degrees steeper, and the body sticks. So on
//! the way up, each edge lies a little under the triangle before it.

use tomb_core::Vec3;

/// Metres by which it does. It is more than the margin at which engines keep a body.
const STEP_DOWN: f32 = 0.003;
/// Of a raised corner. It hides the edge of the step, and that of the next ramp.
pub(crate) const RISE: f32 = 1.0 + 2.0 * STEP_DOWN;

/// Hands over the polygons between four corners, some of which are raised. Each is level, or slopes
/// along x or z.
pub(crate) fn top(corners: [Vec3; 4], raised: [bool; 4], mut emit: impl FnMut(&[Vec3])) {
    let starting_at = |pattern: [u8; 4]| {
        let order = |first: usize| [0, 1, 2, 3].map(|n| (first + n) % 4);
        let fits = |order: &[usize; 4]| order.map(|n| u8::from(raised[n])) == pattern;
        (0..4).map(order).find(fits).map(|order| order.map(|n| corners[n]))
    };
    // A hip or a ridge is met from both sides, so both of its triangles stop short of it.
    let short = |end: Vec3, toward: Vec3| end.lerp(toward, 3.0 * STEP_DOWN);
    if let Some([a, b, c, d]) = starting_at([0, 0, 1, 1]) {
        let (foot, c, d) = (a.midpoint(b), short(c, b), short(d, a));
        emit(&[a, foot, d]);
        emit(&[foot, b, c]);
        emit(&[foot, c, d].map(|corner| corner - Vec3::Y * STEP_DOWN));
    } else if let Some([peak, b, c, d]) = starting_at([1, 0, 0, 0]) {
        emit(&[short(peak, b), b, short(c, b)]);
        emit(&[short(peak, d), short(c, d), d]);
    } else if let Some([a, b, c, d]) = starting_at([1, 0, 1, 0]) {
        let middle = a.midpoint(b).midpoint(c.midpoint(d));
        for [before, low, after] in [[a, b, c], [c, d, a]] {
            emit(&[short(before, low), low, short(middle, low)]);
            emit(&[low, short(after, low), short(middle, low)]);
        }
    } else if let Some(valley @ [low, ..]) = starting_at([0, 1, 1, 1]) {
        emit(&valley.map(|corner| short(corner, low)));
    } else {
        // As high as the top of a block.
        emit(&corners.map(|corner| corner + Vec3::Y * (1.0 - RISE)));
    }
}
