//! A bolt's path, and the sweep along it.
//!
//! Sub-steps are laid out along the path from its origin, not from where a frame happens to start.
//! So each frame time does the same sums, and finds the same hit to the last bit.

use core::{cmp::Reverse, time::Duration};

use glam::Vec3;

use crate::{
    Attacker, BodyState, BoltEnd, BoltId, BoltKind, BoltSettings, Walls,
    agenda::{Due, Entry},
    body_store::Bodies,
    walls::{WALL_LEAD, first_wall, is_open, skin},
};

/// A sub-step is one hit radius long, and shares this fraction with the next, so that rounding
/// leaves no crack for a thin wall to slip through.
const OVERLAP: f32 = 0.125;
const NANOS_PER_SECOND: f64 = 1e9;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub(crate) id: BoltId,
    pub(crate) origin: Vec3,
    pub(crate) direction: Vec3,
    pub(crate) settings: BoltSettings,
    pub(crate) attacker: Option<Attacker>,
    pub(crate) fired_at: Duration,
    /// Where it ends within the step under way. Between steps, none has one.
    pub(crate) stop: Option<Stop>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// Metres from the origin, like all distances here.
    pub(crate) distance: f32,
    pub(crate) end: BoltEnd,
}

impl Flight {
    pub(crate) fn point_at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    pub(crate) fn distance_at(&self, time: Duration) -> f32 {
        let seconds = time.saturating_sub(self.fired_at).as_secs_f64();
        ((seconds * f64::from(self.settings.speed)) as f32).min(self.settings.range)
    }

    fn time_at(&self, distance: f32) -> Duration {
        let nanos = f64::from(distance) / f64::from(self.settings.speed) * NANOS_PER_SECOND;
        self.fired_at + Duration::from_nanos(libm::ceil(nanos) as u64)
    }

    /// Finds where the bolt stops in the step from `since` to `until`, and returns that for the
    /// agenda. If it had a stop already, the search goes on from there.
    pub(crate) fn trace<T>(
        &mut self,
        since: Duration,
        until: Duration,
        bodies: &Bodies<T>,
        walls: &(impl Walls + ?Sized),
    ) -> Option<Entry> {
        let BoltSettings { kind, hit_radius, range, .. } = self.settings;
        let (flown, goal) = (self.distance_at(since), self.distance_at(until));
        let resume = self.stop.take().map_or(flown, |stop| stop.distance);
        let stride = (1.0 - OVERLAP) * hit_radius;
        // Where two sub-steps overlap, with as much again for rounding, start with the earlier.
        let first = ((resume - 2.0 * OVERLAP * hit_radius) / stride) as u32;
        let stop = (first..)
            .map(|index| index as f32 * stride)
            .take_while(|&start| start <= goal)
            .find_map(|start| self.sub_step(start, flown, bodies, walls))
            .unwrap_or(Stop { distance: range, end: BoltEnd::Range });
        let time = self.time_at(stop.distance);
        (time <= until).then(|| {
            self.stop = Some(stop);
            Reverse((time, Due::Landing(self.id, kind)))
        })
    }

    /// The nearer of the first body and the first wall in the sub-step that begins at `start`.
    fn sub_step<T>(
        &self,
        start: f32,
        flown: f32,
        bodies: &Bodies<T>,
        walls: &(impl Walls + ?Sized),
    ) -> Option<Stop> {
        let BoltSettings { hit_radius, range, hurts, .. } = self.settings;
        let end = (start + hit_radius).min(range);
        let wall = self.wall_between(start, end, walls);
        let end = wall.map_or(end, |distance| distance - WALL_LEAD);
        let distance = |body: &BodyState<T>| {
            let distance = self.contact(body, start, end, walls)?;
            // A body that has stepped in behind the bolt is not hit by where it was.
            if distance < flown { self.contact(body, flown, end, walls) } else { Some(distance) }
        };
        let travel = self.direction * (end - start);
        match bodies.nearest(self.point_at(start), travel, hit_radius, hurts, distance) {
            Some((distance, body)) => Some(Stop { distance, end: BoltEnd::Body(body) }),
            None => wall.map(|distance| Stop { distance, end: BoltEnd::Wall }),
        }
    }

    fn wall_between(&self, start: f32, end: f32, walls: &(impl Walls + ?Sized)) -> Option<f32> {
        let start = self.clear_of_origin(start);
        if start >= end {
            return None;
        }
        let (distance, _) = first_wall(walls, self.point_at(start), self.direction, end - start)?;
        Some(start + distance)
    }

    /// Where the bolt first touches a body, unless a wall is between the two at that moment.
    fn contact<T>(
        &self,
        body: &BodyState<T>,
        start: f32,
        end: f32,
        walls: &(impl Walls + ?Sized),
    ) -> Option<f32> {
        if self.attacker == Some(Attacker::Body(body.id)) {
            return None;
        }
        let (hull, from) = (body.hull(), self.point_at(start));
        let moved = hull.sweep(from, self.direction, end - start, self.settings.hit_radius)?;
        let centre = self.point_at(self.clear_of_origin(start + moved));
        is_open(walls, centre, hull.offset_from(centre), 0.0).then_some(start + moved)
    }

    /// No cast starts right at the origin, which may be flush with a wall.
    fn clear_of_origin(&self, distance: f32) -> f32 {
        distance.max(skin(self.origin))
    }
}

/// The bolts of one kind, oldest first. It keeps its memory for the next ones.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub(crate) kind: BoltKind,
    pub(crate) flights: Vec<Flight>,
}
