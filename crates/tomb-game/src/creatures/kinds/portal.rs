use tomb_core::Vec3;
use tomb_spawn::Scene;

use crate::{Appearance, Creature, CreatureKind, LoadError, Newborn, Reader, Turn, Writer};

/// A gate in the air. It charges and drops enemies as [`Rules::portals`](crate::Rules::portals) says,
/// and nothing can break it.
#[derive(Debug)]
pub struct Portal {
    /// From its first tick on.
    works: Option<tomb_spawn::Portal>,
    serial: u64,
    ahead: Vec3,
    charge: f32,
}

impl Portal {
    /// The kind named `portal`.
    pub fn kind() -> CreatureKind {
        let mut kind = CreatureKind::new("portal", [4.0; 2], Self::create, Self::load);
        kind.keeps_apart = false;
        kind
    }

    fn create(newborn: &Newborn) -> Box<dyn Creature> {
        let ahead = newborn.facing.step().as_vec3();
        Box::new(Self { works: None, serial: newborn.serial, ahead, charge: 0.0 })
    }

    fn load(from: &mut Reader) -> Result<Box<dyn Creature>, LoadError> {
        let (works, serial) = (from.take()?, from.take()?);
        Ok(Box::new(Self { works, serial, ahead: from.take()?, charge: from.take()? }))
    }
}

impl Creature for Portal {
    fn tick(&mut self, turn: &mut Turn) {
        let (world, settings) = (turn.world(), &turn.rules().portals);
        let at = world.cell_at(turn.feet() + Vec3::Y * 0.5);
        let portal = self.works.get_or_insert(tomb_spawn::Portal::new(at, self.serial));
        let scene = Scene::new(turn.seed(), world.origin(), world, turn.players());
        let drops = portal.tick(turn.delta(), settings, &scene, turn.offspring());
        self.charge = portal.charge(settings);
        drops.iter().for_each(|drop| turn.release(&drop.kind, drop.point, drop.facing));
    }

    fn appearance(&self) -> Appearance<'_> {
        let mut look = Appearance::new("portal", self.ahead);
        look.glow = self.charge;
        look
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.works).put(&self.serial).put(&self.ahead).put(&self.charge);
    }
}
