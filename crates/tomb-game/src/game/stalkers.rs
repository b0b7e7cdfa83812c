//! The deep floors do not let a player rest for long.

use std::time::Duration;

use tomb_core::{CellBox, Facing, IVec3, Vec3};

use crate::{Player, arena::Arena, clock, creatures::Birth, player::lingering::Lingering};

/// Metres that a player has to move to start a new wait.
const ELSEWHERE: f32 = 8.0;
/// Metres of walking from which a stalker would best set out, and the least.
const WAY: [f32; 2] = [18.0, 6.0];

/// Sends a stalker after the player if one is due, and there is a way to them.
pub(crate) fn stalk(player: &mut Player, alive: u32, arena: &mut Arena) {
    let Some(settings) = arena.rules.stalkers.as_ref().filter(|_| !arena.rules.peaceful) else {
        return;
    };
    let (feet, floors) = (player.feet(), arena.plan.floors().len());
    let is_deep =
        feet.y < 0.0 && player.floor().is_some_and(|floor| usize::from(floor.0) >= floors / 2);
    let is_prey = is_deep && !player.is_defeated() && !player.is_flying();
    let Lingering { place, time } = &mut player.lingering;
    if !is_prey || place.distance(feet) > ELSEWHERE {
        return (*place, *time) = (feet, Duration::ZERO);
    }
    *time += clock::STEP;
    let interval = settings.interval.max(Duration::from_secs(1));
    let is_due = |late: Duration| late.as_nanos() % interval.as_nanos() < clock::STEP.as_nanos();
    let has_room = alive < arena.rules.spawns.cap;
    if let Ok(kind) = arena.kinds.get(&settings.kind).cloned()
        && time.checked_sub(settings.patience).is_some_and(is_due)
        && has_room
        && let Some(feet) = start_of_stalker(arena, feet)
    {
        arena.births.push(Birth { kind, feet, facing: Facing::South, parent: None });
    }
}

/// A dry place some way from every player, and out of this one's sight if there is such a place.
fn start_of_stalker(arena: &mut Arena, prey: Vec3) -> Option<Vec3> {
    let Arena { world, navigation, prey: players, .. } = arena;
    let (graph, field) = navigation.standard_ways_at(prey, None, world).to(players);
    let reach = WAY[0] as i32;
    let around = CellBox::cell(graph.cell_at(prey)).grown([reach, 9, reach]);
    let misfit = |cell: IVec3| {
        let way = field.distance(cell).filter(|way| (WAY[1]..=WAY[0]).contains(way))?;
        let sight = graph.point_of(cell) - prey;
        let is_seen = world.raycast(prey + Vec3::Y * 1.5, sight, sight.length()).is_none();
        Some(((is_seen, (WAY[0] - way) as u32), cell))
    };
    let best = around.cells().filter_map(misfit).min_by_key(|&(misfit, _)| misfit);
    best.map(|(_, cell)| graph.point_of(cell))
}
