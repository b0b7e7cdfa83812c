//! How a creature moves among the blocks, the players and the others.

use tomb_core::{Digest, Vec3};
use tomb_voxel::{Aabb, Slide};

use super::spacing::{box_at, meet, player_box, union, way_out};
use crate::Turn;

/// Metres a second at which one that overlaps another moves off it.
const PARTING_SPEED: f32 = 3.0;
/// Metres along the ground within which one motion heeds the others.
const HEEDED: f32 = 16.0;

impl Turn<'_> {
    /// Moves it as far as the blocks allow. A motion that is not finite is ignored.
    ///
    /// If its kind [keeps apart](crate::CreatureKind::keeps_apart), players and other creatures also
    /// stop it along the ground, and it moves off any that it overlaps.
    pub fn slide(&mut self, motion: Vec3) -> Slide {
        let allowed = if motion.is_finite() { self.short_of_others(motion) } else { motion };
        let mut slide = self.world().slide(self.aabb(), allowed + self.push());
        for axis in [0, 2].into_iter().filter(|&axis| allowed[axis].abs() < motion[axis].abs()) {
            slide.blocked.set(axis, true);
        }
        self.move_to(self.feet + slide.moved);
        slide
    }

    /// Puts it at a point, whatever is in the way. A point that is not finite is ignored.
    ///
    /// It vanishes if its tick ends under the world, or more than 1,000 km out along an axis.
    pub fn move_to(&mut self, feet: Vec3) {
        if feet.is_finite() {
            (self.feet, self.standing.claim) = (feet, None);
        }
    }

    pub(super) fn aabb(&self) -> Aabb {
        self.box_at(self.feet)
    }

    pub(super) fn box_at(&self, feet: Vec3) -> Aabb {
        box_at(feet, self.standing.size)
    }

    /// The rooms of other creatures that overlap a box, if it heeds them.
    pub(super) fn creatures_in(&self, aabb: Aabb) -> impl Iterator<Item = Aabb> {
        self.standing.room.into_iter().flat_map(move |own| self.arena.spacing.meeting(aabb, own))
    }

    /// The same of the players who are not defeated.
    pub(super) fn players_in(&self, aabb: Aabb) -> impl Iterator<Item = Aabb> {
        let heeded = self.players().iter().filter(|_| self.standing.room.is_some());
        heeded.map(player_box).filter(move |&other| meet(other, aabb))
    }

    pub(super) fn others_in(&self, aabb: Aabb) -> impl Iterator<Item = Aabb> {
        self.creatures_in(aabb).chain(self.players_in(aabb))
    }

    /// A number that belongs to this creature and this step, and is quicker to get than a stream.
    pub(super) fn lot(&self) -> u64 {
        Digest::default().number(self.id.to_bits()).number(self.arena.steps).finish() >> 32
    }

    /// The motion that takes it off those that it overlaps. It may press it into others, who then
    /// give way in turn.
    fn push(&self) -> Vec3 {
        let (own, ways) = (self.aabb(), [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]);
        let outs =
            self.others_in(own).map(|other| way_out(own, other, ways[self.lot() as usize % 4]));
        let [low, high] =
            outs.fold([Vec3::ZERO; 2], |[low, high], way| [low.min(way), high.max(way)]);
        (low + high).clamp_length_max(PARTING_SPEED * self.seconds())
    }

    /// The part of a motion that ends short of the others.
    fn short_of_others(&self, mut motion: Vec3) -> Vec3 {
        let mut own = self.aabb();
        for axis in [0, 2] {
            if motion[axis] == 0.0 {
                continue;
            }
            let ahead = Vec3::AXES[axis] * motion[axis].clamp(-HEEDED, HEEDED);
            let in_the_way = self.others_in(union(own, own.moved(ahead)));
            let gaps = in_the_way.filter(|&other| !meet(other, own)).map(|other| {
                (other.min[axis] - own.max[axis]).max(own.min[axis] - other.max[axis]).max(0.0)
            });
            motion[axis] = gaps.fold(motion[axis].abs(), f32::min).copysign(motion[axis]);
            own = own.moved(Vec3::AXES[axis] * motion[axis].clamp(-HEEDED, HEEDED));
        }
        motion
    }
}
