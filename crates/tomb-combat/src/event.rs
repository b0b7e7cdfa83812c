//! What a step reports.

use core::time::Duration;

use glam::Vec3;

use crate::{BodyId, BoltId, BoltKind, TrapId};

/// Who gets the credit for some damage. They may be gone by the time it is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attacker {
    /// A body.
    Body(BodyId),
    /// A trap.
    Trap(TrapId),
}

/// What did some damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A [strike](crate::Combat::strike).
    Melee,
    /// A bolt of this kind.
    Bolt(BoltKind),
    /// A [blast](crate::Combat::blast).
    Blast,
    /// A fall, which you report through [`damage`](crate::Combat::damage).
    Fall,
    /// Lava, which you report likewise.
    Lava,
    /// A cause of your own.
    Custom(u32),
}

/// What ended a bolt's flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoltEnd {
    /// It hit this body.
    Body(BodyId),
    /// It hit a wall.
    Wall,
    /// It flew its whole range.
    Range,
}

/// Something that happened in a step, or between it and the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CombatEvent<T = ()> {
    /// A body lost hit points.
    #[non_exhaustive]
    Damaged {
        /// Which body.
        body: BodyId,
        /// Its tag.
        tag: T,
        /// Where it stood.
        position: Vec3,
        /// Where on it the hit landed; its centre, for damage with no geometry.
        point: Vec3,
        /// The hit points that it lost: at least 1, and at most what it had.
        amount: u32,
        /// The hit points that it has left.
        remaining: u32,
        /// Who did it.
        attacker: Option<Attacker>,
        /// What did it.
        cause: Cause,
    },
    /// A body lost its last hit point. This follows that `Damaged` event.
    #[non_exhaustive]
    Defeated {
        /// Which body. It is gone, unless its settings keep it.
        body: BodyId,
        /// Its tag.
        tag: T,
        /// Where it fell.
        position: Vec3,
        /// Who did it.
        attacker: Option<Attacker>,
        /// What did it.
        cause: Cause,
    },
    /// A body was healed or revived.
    #[non_exhaustive]
    Healed {
        /// Which body.
        body: BodyId,
        /// Its tag.
        tag: T,
        /// Where it stood.
        position: Vec3,
        /// The hit points that it gained: at least 1.
        amount: u32,
        /// The hit points that it now has.
        remaining: u32,
    },
    /// A trap began the tell that comes before each shot.
    #[non_exhaustive]
    TrapWarned {
        /// Which trap.
        trap: TrapId,
        /// Its slit.
        position: Vec3,
        /// The way that it shoots.
        direction: Vec3,
        /// How long the tell lasts.
        tell: Duration,
        /// The sound in the trap's settings.
        sound: Option<u32>,
    },
    /// A trap fired.
    #[non_exhaustive]
    TrapFired {
        /// Which trap.
        trap: TrapId,
        /// Its slit.
        position: Vec3,
        /// The way that it shoots.
        direction: Vec3,
        /// The new bolt.
        bolt: BoltId,
        /// The bolt's kind.
        kind: BoltKind,
        /// The sound in the trap's settings.
        sound: Option<u32>,
    },
    /// A bolt's flight ended. If it hit a body, the `Damaged` event follows.
    #[non_exhaustive]
    BoltEnded {
        /// Which bolt.
        bolt: BoltId,
        /// Its kind.
        kind: BoltKind,
        /// Where its centre stopped. That is a centimetre short of a wall, so a blast there stays
        /// on this side.
        position: Vec3,
        /// The way that it flew.
        direction: Vec3,
        /// Who fired it.
        attacker: Option<Attacker>,
        /// What stopped it.
        end: BoltEnd,
    },
}
