use std::f32::consts::{FRAC_PI_2, TAU};

use tomb_core::{Facing, Vec3};

use crate::{Slot, Transfer, save::record};

/// The way that someone looks. An angle that is not finite counts as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Gaze {
    /// Radians clockwise from north, seen from above.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
}

record!(Gaze { yaw, pitch });

impl Gaze {
    /// The gaze along a direction of any length.
    pub fn along(direction: impl Into<Vec3>) -> Self {
        let Vec3 { x, y, z } = direction.into();
        let [yaw, pitch] = [libm::atan2f(x, -z), libm::atan2f(y, libm::hypotf(x, z))].map(finite);
        Self { yaw, pitch }
    }

    /// The direction of the gaze, of unit length.
    pub fn direction(self) -> Vec3 {
        let pitch = finite(self.pitch);
        self.ahead() * libm::cosf(pitch) + Vec3::Y * libm::sinf(pitch)
    }

    /// The level direction of the gaze, of unit length.
    pub fn ahead(self) -> Vec3 {
        let yaw = finite(self.yaw);
        Vec3::new(libm::sinf(yaw), 0.0, -libm::cosf(yaw))
    }

    /// The level direction to the right, of unit length.
    pub fn right(self) -> Vec3 {
        self.ahead().cross(Vec3::Y)
    }

    /// With the yaw within one turn and the pitch from straight down to straight up. What is not
    /// finite becomes zero.
    #[must_use]
    pub fn normalised(self) -> Self {
        Self {
            yaw: libm::remainderf(finite(self.yaw), TAU),
            pitch: finite(self.pitch).clamp(-FRAC_PI_2, FRAC_PI_2),
        }
    }
}

impl From<Facing> for Gaze {
    fn from(facing: Facing) -> Self {
        Self::along(facing.step().as_vec3())
    }
}

/// What one player does in one step. The default does nothing.
///
/// Amounts run from -1 to 1. One that is out of range is clamped, and NaN counts as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Where to look, or `None` to keep looking the same way.
    pub gaze: Option<Gaze>,
    /// Toward the gaze.
    pub forward: f32,
    /// To the right of the gaze.
    pub right: f32,
    /// Upward, when swimming, climbing or flying.
    pub up: f32,
    /// Go faster.
    pub run: bool,
    /// Jump, when on dry ground.
    pub jump: bool,
    /// Swing at what is in sight: a body is hurt, and a block is mined.
    pub mine: bool,
    /// Put the held block against the one in sight, unless a body is in the way.
    pub place: bool,
    /// The slot of the [hotbar](crate::Player::HOTBAR) to hold from now on. `None`, or another slot,
    /// changes nothing.
    pub select: Option<Slot>,
    /// Move items within the inventory.
    pub transfer: Option<Transfer>,
    /// Throw a slot's stack on the ground ahead, where any player can pick it up.
    pub toss: Option<Slot>,
    /// If defeated, start again in full health, on the floor where the player last stood alive: at
    /// the foot of its stairs if they have been there, and otherwise where they came onto it. The
    /// [rules](crate::PlayerSettings) can forbid this, and flying.
    pub retry: bool,
    /// Fly, through walls too. A flight that ends inside a wall goes on until the body is clear.
    pub fly: bool,
    /// Use the held item: drink it, throw it, or tell your systems. A block that is placed is not used.
    pub use_item: bool,
    /// For your own [systems](crate::GameSystem). The game only passes it on, and records it.
    pub command: Option<HostCommand>,
}

/// Something that a player asks of your own systems. All its meaning is yours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HostCommand {
    /// Which command it is.
    pub code: u32,
    /// Counts, slots or handles.
    pub numbers: [i64; 2],
    /// A place or a direction. NaN counts as zero, and each axis is cut to 10⁹.
    pub point: Vec3,
}

record!(HostCommand { code, numbers, point });

impl HostCommand {
    /// One with zeros for all else.
    pub fn new(code: u32) -> Self {
        Self { code, ..Self::default() }
    }
}

record! { Input {
    gaze, forward, right, up, run, jump, mine, place, select, transfer, toss, retry, fly,
    use_item since 2, command since 2,
}}

impl Input {
    /// One that does the same, and can be saved.
    pub(crate) fn without_nan(self) -> Self {
        let gaze = self.gaze.map(|gaze| Gaze { yaw: finite(gaze.yaw), pitch: finite(gaze.pitch) });
        let [forward, right, up] = [self.forward, self.right, self.up].map(amount);
        let axis = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1e9, 1e9) };
        let command = self.command.map(|it| HostCommand { point: it.point.map(axis), ..it });
        Self { gaze, forward, right, up, command, ..self }
    }

    /// The motion that is asked for, at most of unit length.
    pub(crate) fn wish(&self, forward: Vec3, right: Vec3, up: Vec3) -> Vec3 {
        let wish =
            forward * amount(self.forward) + right * amount(self.right) + up * amount(self.up);
        wish.clamp_length_max(1.0)
    }
}

fn amount(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
}

fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}
