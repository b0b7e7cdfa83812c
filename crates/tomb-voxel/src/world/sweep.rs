use tomb_core::{Body, CellBox, Terrain, Vec3, glam::BVec3};

use super::World;

/// The gap that a stopped box keeps from a block, so that rounding never puts it inside.
const SKIN: f32 = 1.0 / 256.0;
/// The longest stretch that is moved one axis at a time. It bounds how far a slide strays from the
/// straight line.
const STRIDE: f32 = 0.25;

/// A box of points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// The longest edge of a box that can slide or be tested, in metres.
    pub const MAX_SIZE: f32 = 64.0;

    /// The box of a body that stands with the middle of its soles at `feet`.
    pub fn of_body(body: &Body, feet: impl Into<Vec3>) -> Self {
        let (feet, half) = (feet.into(), Vec3::new(body.width, 0.0, body.width) / 2.0);
        Self { min: feet - half, max: feet + half.with_y(body.height) }
    }

    /// The box moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: impl Into<Vec3>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The relative cells that it overlaps: at least one along each axis, however thin it is.
    fn cells(self) -> CellBox {
        let min = self.min.floor();
        CellBox::new(min.as_ivec3(), self.max.ceil().max(min + 1.0).as_ivec3())
    }

    fn is_usable(self) -> bool {
        let size = self.max - self.min;
        size.cmpge(Vec3::ZERO).all()
            && size.cmple(Vec3::splat(Self::MAX_SIZE)).all()
            && CellBox::SPACE.contains(self.cells().min)
    }
}

/// How far a box got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The motion that was made.
    pub moved: Vec3,
    /// The axes on which a block stopped it.
    pub blocked: BVec3,
}

impl World {
    /// Whether a box overlaps a block that stops bodies. One that is inside out, not finite or over
    /// [`Aabb::MAX_SIZE`] fits nowhere.
    pub fn obstructs(&self, aabb: Aabb) -> bool {
        !aabb.is_usable() || self.any_solid(aabb.cells())
    }

    /// Sweeps a box along `motion`. Where it meets a block it stops on that axis and slides on along
    /// the others. No speed takes it through a wall.
    ///
    /// Blocks that it overlaps at the start do not hold it. A box that fits nowhere, or a motion that
    /// is not finite, does not move.
    pub fn slide(&self, aabb: Aabb, motion: impl Into<Vec3>) -> Slide {
        let motion = motion.into();
        if !aabb.is_usable() || !motion.is_finite() {
            return Slide { moved: Vec3::ZERO, blocked: BVec3::TRUE };
        }
        let longest = motion.abs().max_element();
        let strides = (longest.min(Self::MAX_REACH) / STRIDE).ceil();
        let stride = motion / (longest / Self::MAX_REACH).max(1.0) / strides;
        let mut slide = Slide { moved: Vec3::ZERO, blocked: BVec3::FALSE };
        for _ in 0..strides as u32 {
            for axis in [1, 0, 2] {
                if stride[axis] != 0.0 && !slide.blocked.test(axis) {
                    let room = self.room(aabb.moved(slide.moved), axis, stride[axis]);
                    slide.moved[axis] += room.unwrap_or(stride[axis]);
                    slide.blocked.set(axis, room.is_some());
                }
            }
        }
        slide
    }

    /// How far the box can go along one axis, if that is less than `distance`, itself under a cell.
    fn room(&self, aabb: Aabb, axis: usize, distance: f32) -> Option<f32> {
        let mut ahead = aabb.cells();
        let (layer, gap) = if distance > 0.0 {
            (ahead.max[axis], ahead.max[axis] as f32 - aabb.max[axis])
        } else {
            (ahead.min[axis] - 1, aabb.min[axis] - aabb.min[axis].floor())
        };
        (ahead.min[axis], ahead.max[axis]) = (layer, layer + 1);
        let room = (gap - SKIN).max(0.0);
        (room < distance.abs() && self.any_solid(ahead)).then(|| room.copysign(distance))
    }

    fn any_solid(&self, relative: CellBox) -> bool {
        let mut cells = relative.moved(self.origin()).intersection(self.bounds).cells();
        cells.any(|cell| self.kind_at(cell).blocks_bodies())
    }
}
