use std::time::Duration;

use tomb_combat::BlastSettings;
use tomb_core::{Body, Vec3};

use crate::{Appearance, Chaser, Creature, CreatureKind, LoadError, Newborn, Reader, Turn, Writer};

const SIZE: [f32; 2] = [Body::STANDARD.width, Body::STANDARD.height];
const BLAST: BlastSettings = BlastSettings::new(55, 4.5);
/// The radius of its crater, and the hardest block that it breaks.
const CRATER: f32 = 2.6;
const POWER: u16 = 40;
/// Metres within which it sees a player, and senses one through walls.
const SIGHT: f32 = 36.0;
const HEARING: f32 = 8.0;
/// Metres from a player at which it lights its fuse.
const CLOSE: f32 = 2.5;
const FUSE: Duration = Duration::from_millis(1200);
/// Metres a second: a little slower than a walk.
const SPEED: f32 = 4.0;

/// Drops out of a portal, waits until it notices a player, and chases them over the walk graph. Once
/// close, it stands still and blinks faster and faster until it explodes. Defeated, it just falls.
#[derive(Debug)]
pub struct Kamikaze {
    legs: Chaser,
    is_alert: bool,
    /// The time for which its fuse has burnt.
    burnt: Option<Duration>,
}

impl Kamikaze {
    /// The kind named `kamikaze`.
    pub fn kind() -> CreatureKind {
        Self::named("kamikaze", Chaser::falling, false)
    }

    /// The kind named `stalker`: one that starts on the ground, and knows where the players are.
    pub fn stalker() -> CreatureKind {
        Self::named("stalker", Chaser::new, true)
    }

    fn named(name: &'static str, legs: fn(&Newborn) -> Chaser, is_alert: bool) -> CreatureKind {
        let create = move |newborn: &Newborn| {
            Box::new(Self { legs: legs(newborn), is_alert, burnt: None }) as _
        };
        let mut kind = CreatureKind::new(name, SIZE, create, Self::load);
        // One that is stranded would keep its portal from dropping another.
        kind.is_recycled = true;
        kind
    }

    fn load(from: &mut Reader) -> Result<Box<dyn Creature>, LoadError> {
        Ok(Box::new(Self { legs: from.take()?, is_alert: from.take()?, burnt: from.take()? }))
    }
}

impl Creature for Kamikaze {
    fn tick(&mut self, turn: &mut Turn) {
        if turn.is_defeated() {
            return;
        }
        if let Some(burnt) = &mut self.burnt {
            *burnt = burnt.saturating_add(turn.delta());
            if *burnt >= FUSE {
                turn.explode(&BLAST, CRATER, POWER);
            }
            return;
        }
        let within = |range: f32, needs_sight: bool| {
            let mut near =
                turn.players().iter().filter(|player| player.distance(turn.feet()) < range);
            self.legs.is_grounded()
                && near.any(|&player| !needs_sight || turn.can_see(player + Vec3::Y * 1.2))
        };
        if within(CLOSE, true) {
            self.burnt = Some(Duration::ZERO);
        } else if self.is_alert || within(HEARING, false) || within(SIGHT, true) {
            self.is_alert = true;
            self.legs.chase(turn, SPEED);
        } else {
            self.legs.halt(turn, SPEED);
        }
    }

    fn hit_points(&self) -> Option<u32> {
        Some(40)
    }

    fn appearance(&self) -> Appearance<'_> {
        let mut look = self.legs.appearance("kamikaze");
        look.glow = if self.is_alert { 0.15 } else { 0.0 };
        if let Some(burnt) = self.burnt {
            // From two and a half blinks a second to ten.
            let share = burnt.div_duration_f32(FUSE);
            look.glow = f32::from((3.0 * share + 4.5 * share * share).fract() < 0.5);
            look.stretch = [1.0 + 0.3 * share, 1.0 + 0.05 * share];
        }
        look
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.legs).put(&self.is_alert).put(&self.burnt);
    }
}
