mod greedy_search;

use tomb_core::{Body, MaterialKind, Terrain, Vec3};

use super::explosion::Explosion;
use crate::{
    Appearance, Creature, CreatureKind, LoadError, Newborn, Parameter, Reader, Turn, Writer,
};

const SIZE: f32 = 0.7;
const EXPLOSION: Explosion = Explosion::new(30, 3.0, 1.8);
const SENSE_RANGE: Parameter =
    Parameter::new("sense_range", 18.0, [0.0, 128.0], "Metres within which it notices a player.");
const SENSE_HEIGHT: Parameter =
    Parameter::new("sense_height", 5.0, [0.0, 128.0], "The same, up or down.");
const CONTACT: Parameter = Parameter::new(
    "contact",
    0.1,
    [0.01, 8.0],
    "Metres from its box to a player's at which it detonates.",
);
const REST: Parameter =
    Parameter::new("rest", 0.25, [0.0, 60.0], "Seconds on the ground between hops.");
const HOP: Parameter =
    Parameter::new("hop_speed", 5.0, [1.0, 20.0], "Metres a second upward, at the start of a hop.");
const GRAVITY: Parameter = Parameter::new(
    "gravity",
    24.0,
    [1.0, 100.0],
    "Metres a second squared. With more, it hops lower and faster.",
);

/// Hops toward a player by feeling out the nearby blocks, with no walk graph. It detonates when it
/// touches one, or when it is defeated, so strike it from afar. Water dissolves it.
#[derive(Debug)]
pub struct Blob {
    velocity: Vec3,
    ahead: Vec3,
    /// Seconds since it landed, or `None` in the air.
    rested: Option<f32>,
}

impl Blob {
    /// The kind named `blob`.
    pub fn kind() -> CreatureKind {
        let mut kind = CreatureKind::new("blob", [SIZE; 2], Self::create, Self::load);
        kind.is_volatile = true;
        let own = [SENSE_RANGE, SENSE_HEIGHT, CONTACT, REST, HOP, GRAVITY];
        kind.parameters = own.into_iter().chain(EXPLOSION.0).collect();
        kind
    }

    fn create(newborn: &Newborn) -> Box<dyn Creature> {
        Box::new(Self {
            velocity: Vec3::ZERO,
            ahead: newborn.facing.step().as_vec3(),
            rested: None,
        })
    }

    fn load(from: &mut Reader) -> Result<Box<dyn Creature>, LoadError> {
        Ok(Box::new(Self { velocity: from.take()?, ahead: from.take()?, rested: from.take()? }))
    }

    fn hop(&mut self, turn: &Turn, prey: Vec3) {
        let world = turn.world();
        let [from, to] = [turn.feet(), prey].map(|feet| world.cell_at(feet + Vec3::Y * 0.1));
        let cell = greedy_search::next_cell(world, from, to);
        let target = cell.map_or(turn.feet().move_towards(prey, 0.4), |cell| {
            world.centre_of(cell) - Vec3::Y * 0.5
        });
        let way = target - turn.feet();
        // A little unevenly, so that a brood does not hop as one.
        let (gravity, uneven) = (turn.number(&GRAVITY), turn.stream().between(0, 8) as f32 / 10.0);
        // Enough to clear a block, whatever it weighs.
        let least = if way.y > 0.5 { (2.535 * gravity).sqrt() } else { 0.0 };
        let rise = turn.number(&HOP).max(least) + uneven;
        self.velocity = (way * gravity / (2.0 * rise)).with_y(rise);
        self.ahead = way.with_y(0.0).normalize_or(self.ahead);
        self.rested = None;
    }

    fn fly(&mut self, turn: &mut Turn) {
        self.velocity.y = (self.velocity.y - turn.number(&GRAVITY) * turn.seconds()).max(-40.0);
        let blocked = turn.slide(self.velocity * turn.seconds()).blocked;
        if blocked.y && self.velocity.y < 0.0 {
            (self.velocity, self.rested) =
                (Vec3::ZERO, Some(self.rested.unwrap_or(0.0) + turn.seconds()));
        } else if blocked.y {
            self.velocity.y = 0.0;
        } else {
            self.rested = None;
        }
    }
}

impl Creature for Blob {
    fn tick(&mut self, turn: &mut Turn) {
        let (feet, prey) = (turn.feet(), turn.nearest_player());
        let [width, height] = turn.size();
        let contact = (width + Body::STANDARD.width) / 2.0 + turn.number(&CONTACT);
        let touches = |prey: Vec3| {
            (prey - feet).with_y(0.0).abs().max_element() < contact
                && (-Body::STANDARD.height..height).contains(&(prey.y - feet.y))
        };
        let is_in = turn.world().kind_at(turn.world().cell_at(feet));
        if turn.is_defeated()
            || is_in == MaterialKind::Lava
            || turn.players().iter().copied().any(touches)
        {
            return EXPLOSION.set_off(turn);
        }
        if is_in == MaterialKind::Water {
            return turn.vanish();
        }
        let is_sensed = |prey: &Vec3| {
            prey.distance(feet) < turn.number(&SENSE_RANGE)
                && (prey.y - feet.y).abs() < turn.number(&SENSE_HEIGHT)
        };
        if let Some(prey) =
            prey.filter(is_sensed).filter(|_| self.rested >= Some(turn.number(&REST)))
        {
            self.hop(turn, prey);
        }
        self.fly(turn);
    }

    fn hit_points(&self) -> Option<u32> {
        Some(20)
    }

    fn appearance(&self) -> Appearance<'_> {
        let squash = self
            .rested
            .map_or(-self.velocity.y.abs() / 30.0, |rested| (0.3 - 1.5 * rested).max(0.0));
        let mut look = Appearance::new("blob", self.ahead);
        look.stretch = [1.0 + squash.max(-0.3) * 0.7, 1.0 - squash.max(-0.3)];
        look
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.velocity).put(&self.ahead).put(&self.rested);
    }
}
