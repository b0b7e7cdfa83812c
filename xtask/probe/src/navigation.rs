//! The walk graph, paths and a flow field over it, and the spawn spots.

use tomb_core::{Body, Digest, Move};
use tomb_game::Rules;
use tomb_nav::{FlowField, NavGraph, Pathfinder};
use tomb_plan::Plan;
use tomb_spawn::SpotFinder;
use tomb_voxel::World;

use crate::{
    Fallible,
    report::{Report, fields},
};

pub(crate) fn report(report: &Report, plan: &Plan, world: &World) -> Fallible {
    let mut graph = NavGraph::new(Body::STANDARD, world.origin(), plan.bounds())?;
    while !graph.bake(world, u32::MAX).is_done() {}
    let moves = graph.walkable_cells().flat_map(|cell| graph.moves_from(cell));
    report.set("moves", moves.map(|step| digest_of(step).finish()))?;

    let (entrance, mut finder) = (plan.entrance().at, Pathfinder::new());
    let goals = plan.markers().iter().filter(|marker| marker.kind.is_destination());
    let paths = goals.map(|goal| finder.find(&graph, entrance, goal.at, u32::MAX));
    let paths = paths.filter(|path| !path.moves.is_empty()).map(|path| {
        let mut digest = Digest::default();
        for &step in &path.moves {
            digest.number(digest_of(step).finish());
        }
        fields((digest, path.cost(), path.outcome, path.waypoints, path.work))
    });
    report.list("paths", paths)?;

    let mut field = FlowField::new();
    field.build(&graph, &[entrance], 10_000.0);
    let flow = graph.walkable_cells().filter_map(|cell| {
        Some(digest_of(field.next_move(cell)?).floats(&[field.distance(cell)?]).finish())
    });
    report.set("flow field's cells", flow)?;

    let rules = Rules::default();
    let finder = SpotFinder::new(plan.seed().clone(), world.origin(), &rules.spawns)?;
    let spots = finder.in_box(world, |cell| plan.floor_at(cell), plan.bounds())?;
    report.list("spawn spots", spots.iter().map(fields))?;
    report.list("nests", tomb_game::nests(plan, &rules)?.iter().map(fields))
}

fn digest_of(step: Move) -> Digest {
    let mut digest = Digest::default();
    digest.cell(step.from).cell(step.to).number(step.kind as u64);
    digest
}
