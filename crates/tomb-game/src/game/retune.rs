//! Other rules for a game that is under way.

use std::sync::Arc;

use super::Game;
use crate::{
    GameError, Rules, SystemKind, Writer, creatures::Kinds, pieces::Slabs, save::replay::Entry,
};

impl Game {
    /// Goes on by other rules, such as those that were passed to [`restore`](Self::restore). A
    /// recording holds the change. On an error the game is as it was.
    ///
    /// It applies at once to the players, the creatures and the items that there are. A body keeps its
    /// hit points up to the new maximum, and gains what the maximum gains. But:
    ///
    /// - The kit is for players who join later, and a kind's marker for the next new game.
    /// - [`nests.hit_points`](tomb_spawn::NestSettings) and `nests.model` are for new nests, and a
    ///   creature that nothing could hit stays so.
    /// - New bands fill only the chunks where nothing has come alive yet.
    /// - It refuses to change the section `game`, the materials, the list of systems, and the
    ///   behaviour of a kind of which one is alive.
    pub fn retune(&mut self, mut rules: Rules) -> Result<(), GameError> {
        self.check_fixed(&rules)?;
        let old = self.arena.rules.clone();
        let is_dropped = |name: &str| rules.own_materials().all(|kept| kept.name != name);
        let dropped =
            Vec::from_iter(old.own_materials().filter(|it| is_dropped(&it.name)).cloned());
        rules.materials.extend(dropped);
        rules.check(|name| self.world().materials().id(name).is_some())?;
        super::containers::check_loot(self.plan(), &rules, self.world().materials())?;
        let kinds = Kinds::of(&rules)?;
        self.crowd.check_kinds(&kinds)?;
        self.spawning.iter_mut().try_for_each(|it| it.retune(&self.arena.plan, &rules))?;

        let mut settings = Writer::new(self.world());
        rules.save_settings(&mut settings);
        self.note(Entry::Retune(settings.finish()));
        self.slabs = rules.slab_warning.map(|warning| {
            let mut slabs = self.slabs.take().unwrap_or_else(|| Slabs::new(warning));
            slabs.set_warning(warning);
            slabs
        });
        let health = Some(rules.player.hit_points).filter(|&new| new != old.player.hit_points);
        let arena = &mut self.arena;
        (arena.rules, arena.kinds) = (Arc::new(rules), kinds);
        self.crowd.retune(arena);
        for player in &mut self.players {
            if let Some(health) = health {
                arena.retune_body(player.body(), |body| body.max_hit_points = health);
                player.read_hit_points(&arena.combat);
            }
            player.equip(arena);
        }
        Ok(())
    }

    fn check_fixed(&self, new: &Rules) -> Result<(), GameError> {
        let old = self.rules();
        let [old_systems, new_systems] =
            [old, new].map(|it| it.systems.iter().map(SystemKind::name));
        let is_known = |material| old.own_materials().any(|known| known == material);
        let parts = [
            ("game.peaceful", old.peaceful == new.peaceful),
            ("game.gold", old.gold == new.gold),
            ("game.door_takes_tribute", old.door_takes_tribute == new.door_takes_tribute),
            ("game.treasure_wins", old.treasure_wins == new.treasure_wins),
            ("materials", new.own_materials().all(is_known)),
            ("systems", old_systems.eq(new_systems)),
        ];
        parts
            .iter()
            .find(|part| !part.1)
            .map_or(Ok(()), |part| Err(GameError::Fixed(part.0.into())))
    }
}
