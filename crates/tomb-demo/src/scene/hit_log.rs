//! The line that `--log-hits` prints for each hit.

use tomb_game::{
    Actor, Event, Game,
    tomb_combat::{Cause, CombatEvent},
};

pub(crate) fn describe(game: &Game, event: &Event) -> Option<String> {
    let Event::Combat(hit) = event else { return None };
    let CombatEvent::Damaged { tag, position, amount, remaining, cause, .. } = hit else {
        return None;
    };
    let victim = match tag {
        Actor::Player(_) => "the player",
        Actor::Creature(id) => game.creature(*id).map_or("a creature", |creature| creature.kind),
        _ => "something",
    };
    let cause = match cause {
        Cause::Melee => "a blow",
        Cause::Bolt(_) => "an arrow",
        Cause::Blast => "a blast",
        Cause::Fall => "a fall",
        Cause::Lava => "lava",
        _ => "something",
    };
    let (step, cell) = (game.steps(), game.world().cell_at(*position));
    Some(format!("step {step}: {cause} took {amount} from {victim} at {cell}, leaving {remaining}"))
}
