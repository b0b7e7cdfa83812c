//! The whole game as plain data, and back.

use tomb_combat::Combat;
use tomb_core::{Digest, IVec3, Material, MaterialId};
use tomb_plan::Desert;
use tomb_voxel::World;

use super::Game;
use crate::{
    LoadError, Loader, Player, Reader, Rules, Snapshot, Writer,
    arena::Arena,
    creatures::Crowd,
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
    /// Of `rules` it takes the kinds and the materials, which must include all of your own that the
    /// snapshot names. Every setting is the snapshot's. So is each change to one of the plan's
    /// materials, unless `rules` change it too.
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
        let Arena { world, combat, rules, piles, steps, .. } = &self.arena;
        let mut out = Writer::new(world);
        rules.save_settings(&mut out);
        out.put(&self.changed_materials());
        out.put(steps).put(&self.next_player).put(&self.players);
        out.put(&self.quest).put(&self.slabs).put(piles).put(&self.exploration).put(&self.traps);
        self.crowd.save(&mut out);
        let (fights, mut pending_edits) = (combat.snapshot(), self.pending_edits.clone());
        pending_edits.note_edits(&self.arena);
        out.put(&self.spawning.as_ref().map(|spawning| spawning.spawner.snapshot()));
        out.put(&fights.words).put(&fights.tags).put(&pending_edits);
        out.put(&world.edits()).put(&world.damaged_blocks().collect::<Vec<_>>());
        out.put(&self.spawning.as_ref().is_some_and(|spawning| spawning.skips_nests));
        self.arena.navigation.save(&mut out);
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
        // The rest is read with one world's materials, and into another's blocks.
        let world = || ground::world_of(&plan, desert.as_ref(), scenery.as_ref(), &rules);
        let (names, world) = (world()?, world()?);
        let mut from = from.in_world(&names);
        let mut game = Self { props, scenery, ..Self::empty(plan, desert, world, rules)? };

        let arena = &mut game.arena;
        (arena.steps, game.next_player, game.players) = (from.take()?, from.take()?, from.take()?);
        (game.quest, game.slabs, arena.piles) = (from.take()?, from.take()?, from.take()?);
        (game.exploration, game.traps) = (from.take()?, from.take()?);
        game.crowd = Crowd::load(&mut from, &arena.rules)?;
        match (&mut game.spawning, from.take::<Option<Vec<u64>>>()?) {
            (Some(spawning), Some(words)) => {
                spawning.spawner.restore(&words).map_err(LoadError::damaged)?
            }
            (None, None) => {}
            _ => return Err(LoadError::damaged("the spawner does not fit the plan")),
        }
        let fights = tomb_combat::Snapshot { words: from.take()?, tags: from.take()? };
        arena.combat = Combat::restore(&fights).map_err(LoadError::damaged)?;
        game.pending_edits = from.take()?;
        for (cell, material) in from.take::<Vec<(IVec3, MaterialId)>>()? {
            arena.world.place(cell, material).map_err(LoadError::damaged)?;
            arena.world.clear_events();
        }
        for (cell, damage) in from.take::<Vec<(IVec3, u16)>>()? {
            arena.world.damage(cell, damage);
            arena.world.clear_events();
        }
        let skips_nests = from.since(2, Reader::take)?;
        game.spawning.iter_mut().for_each(|spawning| spawning.skips_nests = skips_nests);
        arena.navigation.load(&mut from, arena.world.origin())?;
        from.finish()?;
        if from.version() < 2 {
            migration::from_version_1(&mut game);
        }

        game.quest.check(game.plan())?;
        let ids = game.players.iter().map(Player::id).chain([game.next_player()]);
        LoadError::unless(ids.is_sorted_by(|a, b| a < b), "the players are out of order")?;
        let can_look =
            |player: &Player| player.gaze().yaw.is_finite() && player.gaze().pitch.is_finite();
        LoadError::unless(game.players.iter().all(can_look), "a player's gaze is not finite")?;
        let is_young = game.steps().max(game.next_player) < u64::MAX / 2;
        LoadError::unless(is_young, "a count is too large").map(|()| game)
    }
}
