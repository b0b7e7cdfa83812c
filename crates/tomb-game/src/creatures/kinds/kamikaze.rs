use std::time::Duration;

use tomb_core::{Body, Vec3, theme::ShortName};

use super::explosion::Explosion;
use crate::{
    Appearance, Chaser, Creature, CreatureKind, LoadError, Newborn, Parameter, Reader, Turn, Writer,
};

const SIZE: [f32; 2] = [Body::STANDARD.width, Body::STANDARD.height];
const EXPLOSION: Explosion = Explosion::new(55, 4.5, 2.6);
const SPEED: Parameter = Parameter::new("speed", 4.0, [0.0, 30.0], "Metres a second.");
const SIGHT: Parameter =
    Parameter::new("sight", 36.0, [0.0, 128.0], "Metres within which it sees a player.");
const HEARING: Parameter = Parameter::new(
    "hearing",
    8.0,
    [0.0, 128.0],
    "Metres within which it senses one through walls.",
);
const CLOSE: Parameter = Parameter::new(
    "fuse_range",
    2.5,
    [0.0, 32.0],
    "Metres from a player at which it lights its fuse.",
);
const FUSE: Parameter = Parameter::new("fuse", 1.2, [0.0, 60.0], "Seconds from then to the blast.");

/// Drops out of a portal, waits until it notices a player, and chases them over the walk graph. Once
/// close, it stands still and blinks faster and faster until it explodes. Defeated, it just falls.
#[derive(Debug)]
pub struct Kamikaze {
    legs: Chaser,
    is_alert: bool,
    /// The time for which its fuse has burnt.
    burnt: Option<Duration>,
    /// The same as a share of the fuse.
    share: f32,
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
            Box::new(Self { legs: legs(newborn), is_alert, burnt: None, share: 0.0 }) as _
        };
        let mut kind = CreatureKind::new(name, SIZE, create, Self::load);
        // One that is stranded would keep its portal from dropping another.
        kind.is_recycled = true;
        // One that is alert from the start has no use for its senses.
        let senses = [SIGHT, HEARING].into_iter().filter(|_| !is_alert);
        kind.parameters = senses.chain([SPEED, CLOSE, FUSE]).chain(EXPLOSION.0).collect();
        kind.loot = vec![("bomb".into(), 0.5)];
        kind
    }

    fn load(from: &mut Reader) -> Result<Box<dyn Creature>, LoadError> {
        let (legs, is_alert, burnt) = (from.take()?, from.take()?, from.take()?);
        let share = if from.is_at_end() { 0.0 } else { from.take()? };
        Ok(Box::new(Self { legs, is_alert, burnt, share }))
    }
}

impl Creature for Kamikaze {
    fn tick(&mut self, turn: &mut Turn) {
        if turn.is_defeated() {
            return;
        }
        if let Some(burnt) = &mut self.burnt {
            *burnt = burnt.saturating_add(turn.delta());
            self.share = burnt.div_duration_f32(turn.time(&FUSE)).min(1.0);
            if *burnt >= turn.time(&FUSE) {
                EXPLOSION.set_off(turn);
            }
            return;
        }
        let within = |range: &Parameter, needs_sight: bool| {
            let range = turn.number(range);
            let mut near =
                turn.players().iter().filter(|player| player.distance(turn.feet()) < range);
            self.legs.is_grounded()
                && near.any(|&player| !needs_sight || turn.can_see(player + Vec3::Y * 1.2))
        };
        if within(&CLOSE, true) {
            self.burnt = Some(Duration::ZERO);
            turn.make_sound(ShortName::of("fuse"));
        } else if self.is_alert || within(&HEARING, false) || within(&SIGHT, true) {
            self.is_alert = true;
            self.legs.chase(turn, turn.number(&SPEED));
        } else {
            self.legs.halt(turn, turn.number(&SPEED));
        }
    }

    fn hit_points(&self) -> Option<u32> {
        Some(40)
    }

    fn appearance(&self) -> Appearance<'_> {
        let mut look = self.legs.appearance("kamikaze");
        look.glow = if self.is_alert { 0.15 } else { 0.0 };
        if self.burnt.is_some() {
            // From two and a half blinks a second to ten.
            let share = self.share;
            look.glow = f32::from((3.0 * share + 4.5 * share * share).fract() < 0.5);
            look.stretch = [1.0 + 0.3 * share, 1.0 + 0.05 * share];
        }
        look
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.legs).put(&self.is_alert).put(&self.burnt).put(&self.share);
    }
}
