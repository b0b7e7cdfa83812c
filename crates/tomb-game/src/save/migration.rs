//! Makes a game of an older save whole. Each field that its version lacked was read as its default.

use tomb_combat::BodyState;

use super::LoadError;
use crate::{Actor, Game, Rules, player::RetryPoint};

/// Version 1 has just the names of the plan's materials that the rules changed. Without the changes
/// it would load, and play otherwise.
pub(crate) fn check_changed_materials(names: Vec<String>, rules: &Rules) -> Result<(), LoadError> {
    let is_missing = |name: &String| rules.own_materials().all(|material| material.name != *name);
    names.into_iter().find(is_missing).map_or(Ok(()), |name| Err(LoadError::ChangedMaterial(name)))
}

/// Some defaults are right as they are. The spawner goes on placing nests, whatever the plan marks.
/// The walk graphs around the players, and the room that chasers claim, come with the next step.
pub(crate) fn from_version_1(game: &mut Game) {
    let Game { arena, players, exploration, quest, .. } = game;

    // A new try starts at the deepest stairs on the map, of those that the player is not above.
    for player in players {
        let floor = player.floor().filter(|_| player.feet().y < 0.0);
        let above = arena.plan.floors().iter().filter(|layout| Some(layout.floor()) <= floor);
        let mut stairs = above.rev().map(RetryPoint::at_stairs);
        player.retry_point = stairs.find(|stairs| exploration.contains(stairs.cell));
        player.equip(arena);
    }

    quest.is_shut =
        quest.door.is_none() && crate::game::quest::is_vault_shut(&arena.plan, &arena.world);

    // A defeated creature keeps its body for its last tick.
    let is_creature = |body: &&BodyState<Actor>| matches!(body.tag, Actor::Creature(_));
    let bodies: Vec<_> = arena.combat.bodies().filter(is_creature).cloned().collect();
    for BodyState { id, mut settings, .. } in bodies {
        settings.remove_on_defeat = false;
        arena.combat.configure_body(id, &settings).ok();
    }
}
