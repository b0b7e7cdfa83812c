//! The one thing that combat asks of the host's world.

use glam::Vec3;

use crate::shape::TOUCH;

/// Whatever stops a blow, a bolt or a blast. A closure with the arguments of [`cast`](Self::cast)
/// is one.
pub trait Walls {
    /// What was met: a voxel, a collider or just `()`. A melee strike hands it back to you.
    type Hit;

    /// The first wall on the segment that runs from `from` for `reach` metres along the unit vector
    /// `direction`, with its distance in metres. A segment that starts inside a wall meets it at
    /// zero.
    ///
    /// A distance beyond `reach` counts as no wall, and one that is negative or NaN counts as zero.
    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<(f32, Self::Hit)>;
}

impl<H, F: Fn(Vec3, Vec3, f32) -> Option<(f32, H)>> Walls for F {
    type Hit = H;

    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<(f32, H)> {
        self(from, direction, reach)
    }
}

/// A world with nothing in the way.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct NoWalls;

impl Walls for NoWalls {
    type Hit = ();

    fn cast(&self, _: Vec3, _: Vec3, _: f32) -> Option<(f32, ())> {
        None
    }
}

/// How much nearer than a wall a body must be to come first. One that leans on the far side of a
/// wall with no thickness is then safe.
pub(crate) const WALL_LEAD: f32 = 2.0 * TOUCH;

/// The host's cast, with a distance that is sure to be from zero to `reach`.
pub(crate) fn first_wall<W: Walls + ?Sized>(
    walls: &W,
    from: Vec3,
    direction: Vec3,
    reach: f32,
) -> Option<(f32, W::Hit)> {
    let (distance, hit) = walls.cast(from, direction, reach)?;
    let distance = if distance > 0.0 { distance } else { 0.0 };
    (distance <= reach).then_some((distance, hit))
}

/// Whether the way from `from` to `from + offset` is free of walls after its first `skip` metres.
pub(crate) fn is_open(walls: &(impl Walls + ?Sized), from: Vec3, offset: Vec3, skip: f32) -> bool {
    let length = offset.length();
    length <= skip + TOUCH || {
        let direction = offset / length;
        first_wall(walls, from + direction * skip, direction, length - skip + WALL_LEAD).is_none()
    }
}

/// How far a cast must start from a point on a wall to be clear of it: a millimetre, and more where
/// floats are coarser.
pub(crate) fn skin(point: Vec3) -> f32 {
    0.001 + point.abs().max_element() * (2.0 * f32::EPSILON)
}
