//! The whole game as plain data, and back.

use tomb_core::{Digest, IVec3, Material};
use tomb_plan::Desert;
use tomb_voxel::World;

use super::Game;
use crate::{
    LoadError, Loader, Reader, Rules, Snapshot, Writer,
    save::migration,
    world::{ground, limits},
};

impl Game {
    /// The game as it is now. It lacks only generators that you have added to the world, a
    /// recording, and events.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            plan: self.plan().clone(),
            desert: self.desert.clone(),
            props: self.props.clone(),
            scenery: self.scenery.clone(),
            state: self.state().finish(),
        }
    }

    /// Goes on from a snapshot, step for step and with the same handles. [`Loader::resume`] does the
    /// same in slices.
    ///
    /// `rules` give only the code: the kinds, the materials and the systems, which must include all of
    /// your own that the snapshot names. **Every setting is the snapshot's**, or the game could not go on
    /// as it was. To play on by those of `rules`, call [`retune`](Self::retune);
    /// [`Rules::differences`] lists what that would change.
    ///
    /// Each change to one of the plan's materials is the snapshot's too, unless `rules` change it again.
    /// A save of release 0.1 has no `creatures`, `items`, `player` or `sounds`, and takes those of `rules`.
    pub fn restore(snapshot: Snapshot, rules: Rules) -> Result<Self, LoadError> {
        Loader::resume(snapshot, rules).map(Loader::finish)
    }

    /// A hash of the seed and of the state that a snapshot holds. It is the same on every platform
    /// and at every base position, whatever is loaded or occluded.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.state().digest(digest.text(&self.plan().seed().to_string()));
        digest.finish()
    }

    /// The rules' materials that take the place of one of the plan's or the ground's, by name.
    fn changed_materials(&self) -> Vec<Material> {
        let is_replacing = |material: &&Material| ground::has_material(self.plan(), &material.name);
        let mut changed: Vec<_> =
            self.rules().own_materials().filter(is_replacing).cloned().collect();
        changed.sort_by(|a, b| a.name.cmp(&b.name));
        changed.dedup();
        changed
    }

    fn state(&self) -> Writer<'_> {
        let mut out = Writer::new(self.world());
        self.rules().save_settings(&mut out);
        out.put(&self.changed_materials());
        self.write_state(&mut out);
        out
    }

    /// The game of a snapshot, with nothing carved or baked yet.
    pub(crate) fn unpack(snapshot: Snapshot, mut rules: Rules) -> Result<Self, LoadError> {
        let Snapshot { plan, desert, props, scenery, state } = snapshot;
        let is_near = |desert: &Desert| desert.bounds().meets(limits::surroundings(&plan));
        LoadError::unless(desert.iter().all(is_near), "the desert is not around the plan")?;
        // The rules come first, and name no block. They say what the world's materials are.
        let blank = World::new(IVec3::ZERO);
        let mut from = Reader::new(&state, &blank)?;
        rules.load_settings(&mut from)?;
        if from.version() < 2 {
            migration::check_changed_materials(from.take()?, &rules)?;
        }
        for material in from.since(2, Reader::take::<Vec<Material>>)? {
            if rules.own_materials().all(|own| own.name != material.name) {
                rules.materials.push(material);
            }
        }
        let world = ground::world_of(&plan, desert.as_ref(), scenery.as_ref(), &rules)?;
        let mut game = Self { props, scenery, ..Self::empty(plan, desert, world, rules)? };
        let spawner = game.spawning.as_ref().map(|spawning| spawning.spawner.clone());
        let (version, rules) = (from.version(), (game.rules(), &game.arena.kinds));
        let state = game.read_state(&mut from.in_world(game.world()), rules, spawner)?;
        game.adopt(state);
        game.arena.world.clear_events();
        if version < 2 {
            migration::from_version_1(&mut game);
        }
        Ok(game)
    }
}
