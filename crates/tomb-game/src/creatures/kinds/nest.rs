use tomb_core::{IVec3, MaterialId, Terrain, Vec3};
use tomb_spawn::Scene;

use crate::{Appearance, Creature, CreatureKind, LoadError, Newborn, Reader, Turn, Writer};

/// The block that stands in for the urn: it gives the light, and bodies bump into it.
const FIRE: &str = "nest_fire";

/// A carved urn, afire inside. It swells and releases creatures as [`Rules::nests`](crate::Rules::nests)
/// says, until it is broken or loses its floor.
#[derive(Debug)]
pub struct Nest {
    /// From its first tick on.
    works: Option<tomb_spawn::Nest>,
    serial: u64,
    hit_points: u32,
    model: String,
    ahead: Vec3,
    swell: f32,
}

impl Nest {
    /// The kind named `nest`.
    pub fn kind() -> CreatureKind {
        // A little larger than its block, so that a swing meets the urn first.
        let mut kind = CreatureKind::new("nest", [1.1, 1.3], Self::create, Self::load);

        // Its block keeps the others out.
        (kind.keeps_apart, kind.is_stationary) = (false, true);
        let loot = [("draught", 0.5), ("bomb", 0.25), ("sword", 0.2)];
        kind.loot = loot.map(|(item, amount)| (item.into(), amount)).into();
        kind
    }

    fn create(newborn: &Newborn) -> Box<dyn Creature> {
        Box::new(Self {
            works: None,
            serial: newborn.serial,
            hit_points: newborn.rules.nests.hit_points,
            model: newborn.rules.nests.model.clone(),
            ahead: newborn.facing.step().as_vec3(),
            swell: 0.0,
        })
    }

    fn load(from: &mut Reader) -> Result<Box<dyn Creature>, LoadError> {
        Ok(Box::new(Self {
            works: from.take()?,
            serial: from.take()?,
            hit_points: from.take()?,
            model: from.take()?,
            ahead: from.take()?,
            swell: from.take()?,
        }))
    }
}

impl Creature for Nest {
    fn tick(&mut self, turn: &mut Turn) {
        let at = turn.world().cell_at(turn.feet() + Vec3::Y * 0.5);
        let nest = self.works.get_or_insert_with(|| {
            let fire = turn.world().materials().id(FIRE);
            fire.map(|fire| turn.world_mut().place(at, fire));
            tomb_spawn::Nest::new(at, self.serial)
        });
        if turn.is_defeated() || !turn.world().kind_at(at - IVec3::Y).blocks_bodies() {
            turn.world_mut().place(at, MaterialId::AIR).ok();
            return turn.vanish();
        }
        let (world, settings) = (turn.world(), &turn.rules().nests);
        let scene = Scene::new(turn.seed(), world.origin(), world, turn.players());
        let young = nest
            .tick(turn.delta(), settings, &scene, turn.offspring(), |cell| turn.is_occupied(cell));
        self.swell = nest.swell(settings);
        young.iter().for_each(|child| turn.release(&child.kind, child.point, child.facing));
    }

    fn hit_points(&self) -> Option<u32> {
        Some(self.hit_points)
    }

    fn appearance(&self) -> Appearance<'_> {
        let mut look = Appearance::new(&self.model, self.ahead);
        (look.stretch, look.glow) = ([1.0 + 0.45 * self.swell, 1.0 + 0.1 * self.swell], self.swell);
        look
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.works).put(&self.serial).put(&self.hit_points).put(&self.model);
        out.put(&self.ahead).put(&self.swell);
    }
}
