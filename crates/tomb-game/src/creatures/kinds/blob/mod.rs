mod greedy_search;

use tomb_combat::BlastSettings;
use tomb_core::{Body, MaterialKind, Terrain, Vec3};

use crate::{Appearance, Creature, CreatureKind, LoadError, Newborn, Reader, Turn, Writer};

const SIZE: f32 = 0.7;
const BLAST: BlastSettings = BlastSettings::new(30, 3.0);
/// The radius of its crater, and the hardest block that it breaks: paving, but not granite.
const CRATER: f32 = 1.8;
const POWER: u16 = 40;
/// Metres within which it notices a player, along the ground and up or down.
const SENSES: [f32; 2] = [18.0, 5.0];
/// Metres along each axis from a player at which it touches them: a little more than both boxes.
const CONTACT: f32 = 0.75;
/// Seconds on the ground between hops.
const REST: f32 = 0.25;
const GRAVITY: f32 = 24.0;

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
        let rise =
            5.0 + turn.stream().between(0, 8) as f32 / 10.0 + if way.y > 0.5 { 2.8 } else { 0.0 };
        self.velocity = (way * GRAVITY / (2.0 * rise)).with_y(rise);
        self.ahead = way.with_y(0.0).normalize_or(self.ahead);
        self.rested = None;
    }

    fn fly(&mut self, turn: &mut Turn) {
        self.velocity.y = (self.velocity.y - GRAVITY * turn.seconds()).max(-40.0);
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
        let touches = |prey: Vec3| {
            (prey - feet).with_y(0.0).abs().max_element() < CONTACT
                && (-Body::STANDARD.height..SIZE).contains(&(prey.y - feet.y))
        };
        let is_in = turn.world().kind_at(turn.world().cell_at(feet));
        if turn.is_defeated()
            || is_in == MaterialKind::Lava
            || turn.players().iter().copied().any(touches)
        {
            return turn.explode(&BLAST, CRATER, POWER);
        }
        if is_in == MaterialKind::Water {
            return turn.vanish();
        }
        let is_sensed =
            |prey: &Vec3| prey.distance(feet) < SENSES[0] && (prey.y - feet.y).abs() < SENSES[1];
        if let Some(prey) = prey.filter(is_sensed).filter(|_| self.rested >= Some(REST)) {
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
