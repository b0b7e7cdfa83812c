//! A dropped enemy's way from the air onto the walk graph.

pub(crate) mod footing;

use core::{ops::RangeInclusive, time::Duration};

use footing::{Hindrance, MAX_AREA, MAX_CLEARANCE, MAX_RADIUS};
use tomb_core::{Body, CellBox, IVec3, MaterialKind, Terrain, Vec3};
use tomb_nav::NavGraph;

use crate::{
    SpawnError,
    error::{check_real, check_time, check_whole},
};

const GRAVITY: RangeInclusive<f32> = 0.1..=100.0;

/// The rules of a [`Landing`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LandingSettings {
    /// 0.1 to 100 metres a second squared; a landing keeps it within that. The default is 34.
    pub gravity: f32,
    /// How far the footing may be from where it came down: 0 to 16 metres. The default is 4.
    pub search_radius: f32,
    /// From the middle of the footing to any wall or prop: 0 to 4 metres. The default is 0.8.
    pub clearance: f32,
    /// The cells that safe moves must reach from the footing, itself included: 1 to 1,024. The
    /// default of 64 rules out the top of a prop of 7 by 7.
    pub min_area: u32,
    /// From the drop until one without a footing is recycled: 100 ms to an hour. The default is 6 s.
    pub patience: Duration,
}

impl Default for LandingSettings {
    fn default() -> Self {
        Self {
            gravity: 34.0,
            search_radius: 4.0,
            clearance: 0.8,
            min_area: 64,
            patience: Duration::from_secs(6),
        }
    }
}

impl LandingSettings {
    /// Checks that each field is in its range. Call it once, where the settings come in.
    pub fn validate(&self) -> Result<(), SpawnError> {
        check_real("gravity", self.gravity, GRAVITY)?;
        check_real("search_radius", self.search_radius, 0.0..=MAX_RADIUS)?;
        check_real("clearance", self.clearance, 0.0..=MAX_CLEARANCE)?;
        check_whole("min_area", self.min_area, 1..=MAX_AREA)?;
        let patience = Duration::from_millis(100)..=Duration::from_secs(3600);
        check_time("patience", self.patience, patience)
    }

    /// The cell that a [`Landing`] which has come down at `feet` snaps to, for a body whose fall you
    /// simulate yourself.
    pub fn footing_near(
        &self,
        feet: impl Into<Vec3>,
        terrain: &impl Terrain,
        graph: &NavGraph,
    ) -> Result<IVec3, Hindrance> {
        footing::closest(feet.into(), self, terrain, graph)
    }
}

/// Where a [`Landing`] has got to, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LandingState {
    /// In the air, with its navigation off.
    Falling,
    /// Down, but without a footing yet. It looks again at each tick.
    Searching(Hindrance),
    /// Snapped to this cell of the graph. Start its navigation. This is final.
    Navigating(IVec3),
    /// Out of patience. Remove it. This is final.
    Recycled(Hindrance),
}

/// An enemy that falls, looks for the closest footing, and snaps there or is recycled.
///
/// Its body is that of the graph. Its fields are all of its state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// The middle of its soles, relative to the graph's origin.
    pub feet: Vec3,
    /// Its speed downward, in metres a second.
    pub speed: f32,
    /// The time since it was dropped.
    pub age: Duration,
    /// Where it has got to.
    pub state: LandingState,
}

impl Landing {
    /// One that starts to fall from rest.
    pub fn new(feet: impl Into<Vec3>) -> Self {
        Self { feet: feet.into(), speed: 0.0, age: Duration::ZERO, state: LandingState::Falling }
    }

    /// Lets time pass, and returns the new state. However long `delta` is, it falls through nothing.
    ///
    /// One whose place or speed is not finite is recycled at once.
    pub fn tick(
        &mut self,
        delta: Duration,
        settings: &LandingSettings,
        terrain: &impl Terrain,
        graph: &NavGraph,
    ) -> LandingState {
        if matches!(self.state, LandingState::Navigating(_) | LandingState::Recycled(_)) {
            return self.state;
        }
        if !(self.feet.is_finite() && self.speed.is_finite()) {
            self.state = LandingState::Recycled(Hindrance::NoGround);
            return self.state;
        }
        // The settings may never have been checked. Unlike `clamp`, this leaves no NaN.
        let gravity = settings.gravity.max(*GRAVITY.start()).min(*GRAVITY.end());
        let delta = delta.min(settings.patience.saturating_sub(self.age));
        self.age += delta;
        let found = if self.fall(delta.as_secs_f32(), gravity, terrain, graph) {
            footing::closest(self.feet, settings, terrain, graph)
        } else {
            Err(Hindrance::NoGround)
        };
        self.state = match found {
            Ok(cell) => {
                self.feet = graph.point_of(cell);
                LandingState::Navigating(cell)
            }
            Err(why) if self.age >= settings.patience => LandingState::Recycled(why),
            Err(Hindrance::NoGround) => LandingState::Falling,
            Err(why) => LandingState::Searching(why),
        };
        self.state
    }

    /// Moves down one layer at a time, and returns whether a block or water has stopped it.
    fn fall(
        &mut self,
        seconds: f32,
        gravity: f32,
        terrain: &impl Terrain,
        graph: &NavGraph,
    ) -> bool {
        let target = self.feet.y - (self.speed + gravity * seconds / 2.0) * seconds;
        let mut soles = CellBox::sized(graph.cell_at(self.feet), graph.body().cells().with_y(1));
        for _ in 0..Body::MAX_FALL {
            let level = graph.point_of(soles.min).y;
            if level < target || !CellBox::SPACE.contains(soles.min) {
                break;
            }
            let below = soles.moved(IVec3::NEG_Y);
            if below.cells().any(|cell| terrain.kind_at(cell).blocks_bodies())
                || soles.cells().any(|cell| terrain.kind_at(cell) == MaterialKind::Water)
            {
                (self.feet.y, self.speed) = (level, 0.0);
                return true;
            }
            soles = below;
        }
        // It never goes below the last layer that was looked at.
        self.feet.y = target.max(graph.point_of(soles.min).y);
        self.speed += gravity * seconds;
        false
    }
}
