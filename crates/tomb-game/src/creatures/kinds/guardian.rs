use std::time::Duration;

use tomb_combat::{BlastSettings, BoltKind, BoltSettings};
use tomb_core::{Facing, MarkerKind, Vec3, theme::ShortName};

use crate::{
    Actor, Appearance, Chaser, Creature, CreatureKind, Journey, LoadError, Newborn, Parameter,
    Reader, Turn, Writer,
};

const SPEED: Parameter = Parameter::new("speed", 3.2, [0.0, 30.0], "Metres a second.");
const RANGE: Parameter =
    Parameter::new("range", 16.0, [0.0, 64.0], "Metres around its post that it guards.");
const TELL: Parameter = Parameter::new(
    "tell",
    0.9,
    [0.1, 10.0],
    "Seconds for which it shows an attack before it makes it.",
);
const PAUSE: Parameter =
    Parameter::new("pause", 1.3, [0.0, 60.0], "Seconds from an attack to the next tell.");
const SLAM_DAMAGE: Parameter =
    Parameter::count("slam_damage", 45, 1_000_000, "Hit points at the centre of its slam.");
const SLAM_RADIUS: Parameter =
    Parameter::new("slam_radius", 5.5, [0.1, 32.0], "Metres at which that has fallen to nothing.");
const BOLT_DAMAGE: Parameter =
    Parameter::count("bolt_damage", 12, 1_000_000, "Hit points that a bolt takes.");
const BOLT_SPEED: Parameter = Parameter::new("bolt_speed", 11.0, [0.1, 100.0], "Metres a second.");
const RAGE: Parameter = Parameter::new(
    "rage_at",
    0.5,
    [0.0, 1.0],
    "The share of its health at which its second phase begins.",
);
const FAN: Parameter =
    Parameter::count("fan", 1, 8, "The bolts to each side of the aimed one, in the second phase.");
const BROOD: Parameter =
    Parameter::count("brood", 2, 4, "How many of the nests' offspring it calls as that begins.");

/// Metres that it keeps from a player in its second phase.
const DISTANCE: f32 = 7.0;
/// Metres to the side for each metre ahead, from one bolt of a fan to the next.
const SPREAD: f32 = 0.35;

/// The boss of the burial chamber. It paces by its post, and fights whoever comes near.
///
/// It stands still for each attack, and shows it first: it rears up before a slam, and it crouches
/// before it shoots at where the player was when it began. At first it closes in. At half its health it
/// roars, calls a brood, and from then on keeps its distance and shoots fans of bolts.
#[derive(Debug)]
pub struct Guardian {
    legs: Chaser,
    post: Vec3,
    /// The way across its post that it paces.
    across: Vec3,
    is_enraged: bool,
    /// What it is about to do, and how far it has shown that, from 0 to 1.
    attack: Option<(Attack, f32)>,
    pause: Duration,
}

#[derive(Clone, Copy, Debug)]
enum Attack {
    Slam,
    Shoot(Vec3),
}

impl Guardian {
    /// The [kind](BoltSettings::kind) of its bolts.
    pub const BOLT: BoltKind = BoltKind(u16::MAX);

    /// The kind named `guardian`.
    pub fn kind() -> CreatureKind {
        let mut kind = CreatureKind::new("guardian", [0.9, 2.0], Self::create, Self::load);
        (kind.is_boss, kind.marker) = (true, MarkerKind::BurialChamber.name().into());
        kind.loot = vec![("gold".into(), 6.0), ("draught".into(), 2.0)];
        kind.parameters = vec![
            SPEED,
            RANGE,
            TELL,
            PAUSE,
            SLAM_DAMAGE,
            SLAM_RADIUS,
            BOLT_DAMAGE,
            BOLT_SPEED,
            RAGE,
            FAN,
            BROOD,
        ];
        kind
    }

    /// Whether its second phase has begun.
    pub fn is_enraged(&self) -> bool {
        self.is_enraged
    }

    fn create(newborn: &Newborn) -> Box<dyn Creature> {
        Box::new(Self {
            legs: Chaser::new(newborn),
            post: newborn.feet,
            across: newborn.facing.turned(1).step().as_vec3(),
            is_enraged: false,
            attack: None,
            pause: Duration::ZERO,
        })
    }

    fn load(from: &mut Reader) -> Result<Box<dyn Creature>, LoadError> {
        let (legs, post, across) = (from.take()?, from.take()?, from.take()?);
        let (is_enraged, pause) = from.take()?;
        let attack = from.take::<Option<(Option<Vec3>, f32)>>()?;
        let attack = attack.map(|(aim, shown)| (aim.map_or(Attack::Slam, Attack::Shoot), shown));
        Ok(Box::new(Self { legs, post, across, is_enraged, attack, pause }))
    }

    fn rage(&mut self, turn: &mut Turn) {
        (self.is_enraged, self.attack, self.pause) = (true, None, turn.time(&PAUSE));
        turn.make_sound(ShortName::of("roar"));
        let (kind, here) = (turn.rules().nests.offspring.clone(), turn.feet());
        let near = turn.neighbours(turn.number(&RANGE)).filter(|other| other.kind == kind).count();
        let mut wanted = (turn.number(&BROOD) as usize).saturating_sub(near);
        for side in Facing::ALL {
            let feet = here + side.step().as_vec3() * 1.5;
            if wanted > 0 && turn.can_see(feet + Vec3::Y * 0.3) {
                turn.release(&kind, feet + Vec3::Y * 0.1, side);
                wanted -= 1;
            }
        }
    }

    fn fight(&mut self, turn: &mut Turn, prey: Vec3) {
        let (chest, gap, speed) =
            (prey + Vec3::Y * 1.2, prey.distance(turn.feet()), turn.number(&SPEED));
        let is_seen = turn.can_see(chest);
        let is_close = gap < 0.7 * turn.number(&SLAM_RADIUS);
        if self.pause.is_zero() && is_seen && self.legs.is_grounded() {
            let (attack, sound) =
                if is_close { (Attack::Slam, "growl") } else { (Attack::Shoot(chest), "charge") };
            self.attack = Some((attack, 0.0));
            self.legs.face(turn, prey);
            turn.make_sound(ShortName::of(sound));
        } else if !(self.is_enraged && is_seen) {
            self.legs.chase(turn, speed);
        } else if gap > DISTANCE {
            self.legs.halt(turn, speed);
        } else if self.legs.flee(turn, speed) != Journey::Going {
            self.legs.face(turn, prey);
        }
    }

    /// With a damage of 0, the attack is only shown.
    fn make(&self, turn: &mut Turn, attack: Attack) {
        match attack {
            Attack::Slam => {
                let mut slam =
                    BlastSettings::new(turn.number(&SLAM_DAMAGE) as u32, turn.number(&SLAM_RADIUS));
                slam.hurts = Actor::PLAYERS;
                turn.blast(&slam).ok();
                turn.make_sound(ShortName::of("slam"));
            }
            Attack::Shoot(aim) => {
                let mut bolt =
                    BoltSettings::new(turn.number(&BOLT_DAMAGE) as u32, turn.number(&BOLT_SPEED));
                (bolt.kind, bolt.hurts) = (Self::BOLT, Actor::PLAYERS);
                let aside = (aim - turn.feet()).cross(Vec3::Y) * SPREAD;
                let fan = if self.is_enraged { turn.number(&FAN) as i32 } else { 0 };
                (-fan..=fan).for_each(|nth| _ = turn.shoot(aim + aside * nth as f32, &bolt));
                turn.make_sound(ShortName::of("shot"));
            }
        }
    }
}

impl Creature for Guardian {
    fn tick(&mut self, turn: &mut Turn) {
        if turn.is_defeated() {
            return turn.make_sound(ShortName::of("roar"));
        }
        let [left, full] = turn.hit_points().unwrap_or([1; 2]).map(|points| points as f32);
        if !self.is_enraged && left <= full * turn.number(&RAGE) {
            self.rage(turn);
        }
        self.pause = self.pause.saturating_sub(turn.delta());
        if let Some((attack, shown)) = &mut self.attack {
            *shown += turn.seconds() / turn.number(&TELL);
            if *shown >= 1.0 {
                let attack = *attack;
                self.make(turn, attack);
                (self.attack, self.pause) = (None, turn.time(&PAUSE));
            }
            return;
        }
        let range = turn.number(&RANGE);
        let intrudes =
            |feet: &Vec3| feet.distance(self.post) < range && (feet.y - self.post.y).abs() < 5.0;
        let is_near =
            turn.nearest_player().is_some_and(|feet| feet.distance(self.post) < 2.0 * range);
        match turn.nearest_player().filter(intrudes) {
            Some(prey) => self.fight(turn, prey),
            None if is_near => {
                let ends = [2.0, -2.0].map(|metres| self.post + self.across * metres);
                self.legs.patrol(turn, &ends, turn.number(&SPEED) / 3.0);
            }
            None => _ = self.legs.go_to(turn, self.post, turn.number(&SPEED)),
        }
    }

    fn hit_points(&self) -> Option<u32> {
        Some(1000)
    }

    fn appearance(&self) -> Appearance<'_> {
        let mut look = self.legs.appearance("guardian");
        look.glow = if self.is_enraged { 0.25 } else { 0.0 };
        if let Some((attack, shown)) = self.attack {
            look.glow = look.glow.max(shown);
            let [wider, taller] =
                if let Attack::Slam = attack { [0.25, 0.35] } else { [0.1, -0.2] };
            look.stretch = [1.0 + wider * shown, 1.0 + taller * shown];
        }
        look
    }

    fn save(&self, out: &mut Writer) {
        let aim = |attack| if let Attack::Shoot(aim) = attack { Some(aim) } else { None };
        out.put(&self.legs)
            .put(&self.post)
            .put(&self.across)
            .put(&self.is_enraged)
            .put(&self.pause);
        out.put(&self.attack.map(|(attack, shown)| (aim(attack), shown)));
    }
}
