use std::time::Duration;

use tomb_combat::Cause;
use tomb_core::Body;

use crate::save::record;

/// Metres of fall that do not hurt.
const SAFE_FALL: f32 = Body::STANDARD.drop as f32 + 0.5;
const LAVA_INTERVAL: Duration = Duration::from_millis(250);
const HEALING_INTERVAL: Duration = Duration::from_secs(1);

/// What the ground does to a body, and how it recovers. Any value is valid, and 0 switches off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VitalSettings {
    /// Hit points for each metre of a fall beyond 3.5. The default of 16 lets a healthy player live
    /// through a fall of 8.
    pub fall_damage: u16,
    /// Hit points that lava takes at once, and four times a second. The default is 10.
    pub lava_damage: u16,
    /// Hit points that come back each second of a rest. The default is 1.
    pub healing: u16,
    /// The time without harm until a rest begins. The default is 6 s.
    pub rest_after: Duration,
}

record!(VitalSettings { fall_damage, lava_damage, healing, rest_after });

impl Default for VitalSettings {
    fn default() -> Self {
        Self { fall_damage: 16, lava_damage: 10, healing: 1, rest_after: Duration::from_secs(6) }
    }
}

/// What to do to a body's hit points. The amount is at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VitalChange {
    /// Take so many.
    Hurt(u32, Cause),
    /// Give so many back.
    Healed(u32),
}

/// Turns falls, lava and rest into changes of one body's hit points, which you keep.
///
/// ```
/// use std::time::Duration;
/// use tomb_game::{pieces::*, tomb_combat::Cause};
///
/// let (mut vitals, settings) = (Vitals::default(), VitalSettings::default());
/// let changes = vitals.step(Duration::from_millis(16), &settings, Some(8.0), false);
/// assert!(changes.eq([VitalChange::Hurt(73, Cause::Fall)]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vitals {
    /// Until lava burns again.
    scorched: Duration,
    /// Since the last harm, less what has been paid out as healing.
    rested: Duration,
}

record!(Vitals { scorched, rested });

impl Vitals {
    /// Lets one frame pass, in which the body may have ended a `fall` of so many metres.
    pub fn step(
        &mut self,
        delta: Duration,
        settings: &VitalSettings,
        fall: Option<f32>,
        is_in_lava: bool,
    ) -> impl Iterator<Item = VitalChange> + use<> {
        let too_far = fall.map(|fall| fall - SAFE_FALL).filter(|&metres| metres > 0.0);
        let bruise = too_far
            .filter(|_| settings.fall_damage > 0)
            .map(|metres| ((metres * f32::from(settings.fall_damage)) as u32).saturating_add(1));
        self.scorched = self.scorched.saturating_sub(delta);
        let burns = is_in_lava && settings.lava_damage > 0 && self.scorched.is_zero();
        if burns {
            self.scorched = LAVA_INTERVAL;
        }
        if burns || bruise.is_some() {
            self.note_harm();
        }
        self.rested = self.rested.saturating_add(delta);
        let heals = self.rested.saturating_sub(settings.rest_after) >= HEALING_INTERVAL;
        if heals {
            self.rested -= HEALING_INTERVAL;
        }
        let changes = [
            bruise.map(|amount| VitalChange::Hurt(amount, Cause::Fall)),
            burns.then_some(VitalChange::Hurt(settings.lava_damage.into(), Cause::Lava)),
            (heals && settings.healing > 0).then_some(VitalChange::Healed(settings.healing.into())),
        ];
        changes.into_iter().flatten()
    }

    /// Tells it that something else has hurt the body, which ends its rest.
    pub fn note_harm(&mut self) {
        self.rested = Duration::ZERO;
    }
}
