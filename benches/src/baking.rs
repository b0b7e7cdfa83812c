//! Building the walk graph and repairing it, beside rerecast.

use std::rc::Rc;

use tomb_core::{CellBox, IVec3, MaterialKind, Terrain};
use tomb_nav::{NavGraph, PathOutcome, Pathfinder};
use tomb_voxel::World;

use crate::{
    Sides,
    recast::{Tile, tiles_of},
    subject::{Subject, graph_of, open_world_of},
};

const CRATERS: usize = 6;

/// A navigation mesh has no place for swimming, cracked slabs or single ledges, and our graph none
/// for the bed of a lava pool. The two must agree on the rest.
fn assert_same_ground(graph: &NavGraph, world: &World, tiles: &[Tile]) {
    let is_plain = |&cell: &IVec3| {
        let below = world.kind_at(cell - IVec3::Y);
        below == MaterialKind::Solid && world.kind_at(cell).is_empty()
    };
    let mut theirs: Vec<_> = tiles.iter().flat_map(Tile::walkable_cells).filter(is_plain).collect();
    let is_covered = |&cell: &IVec3| tiles.iter().any(|tile| tile.cells.contains(cell));
    let ours = graph.walkable_cells().filter(is_covered).filter(is_plain).count();
    let found = theirs.len();
    theirs.retain(|&cell| graph.is_walkable(cell));
    let both = theirs.len();
    assert!(100 * both >= 98 * ours.max(found), "{both} cells of {ours} and {found} are shared");
}

/// The peer's side of a bake of the whole tomb.
pub(crate) fn with_recast(subject: &Subject) -> impl FnMut() -> usize + use<> {
    let tiles = tiles_of(subject.plan.bounds()).map(|cells| Tile::new(&subject.world, cells));
    let tiles: Vec<_> = tiles.collect();
    assert_same_ground(&subject.graph, &subject.world, &tiles);
    move || tiles.iter().map(|tile| tile.bake().1.polygon_count()).sum()
}

pub(crate) fn whole(subject: &Rc<Subject>) -> Sides {
    let shared = subject.clone();
    let ours = move || graph_of(&shared.world, shared.plan.bounds()).progress().done as usize;
    Sides::new(ours, with_recast(subject))
}

/// Craters along the way down, each blasted and then filled again. The blocks, and the peer's
/// triangles, are edited beforehand.
pub(crate) fn repair(subject: &Rc<Subject>) -> Sides {
    let (mut graph, mut pathfinder) = (subject.graph.clone(), Pathfinder::new());
    let (bounds, [from, to]) = (subject.plan.bounds(), subject.descents(1)[0]);
    let way = pathfinder.find_unsmoothed(&graph, from, to, u32::MAX).moves;
    let (mut craters, mut tiles) = (Vec::<(World, CellBox)>::new(), Vec::new());
    for stretch in way.chunks_exact(way.len() / CRATERS) {
        // A crater can cut the only way, as at a gate, and then there is no path to time.
        let mut blasts = stretch[stretch.len() / 2..].iter().map(|step| {
            let mut world = open_world_of(&subject.plan);
            world.load(bounds);
            let cells = world.crater(world.centre_of(step.to + IVec3::Y), 3.0, u16::MAX);
            (world, step.to, cells.expect("the blast is in space"))
        });
        let leaves_a_way = |(world, ..): &(World, _, _)| {
            let path = pathfinder.find_unsmoothed(&graph_of(world, bounds), from, to, u32::MAX);
            path.outcome == PathOutcome::Reached
        };
        let (world, feet, cells) = blasts.find(leaves_a_way).expect("some crater leaves a way");
        let tile = tiles_of(bounds).find(|tile| tile.contains(feet)).expect("tiles cover the tomb");
        for world in [&world, &subject.world] {
            graph.changed(cells);
            graph.bake(world, u32::MAX);
            assert!(graph == graph_of(world, bounds));
            assert_eq!(
                pathfinder.find_unsmoothed(&graph, from, to, u32::MAX).outcome,
                PathOutcome::Reached
            );
            tiles.push(Tile::new(world, tile));
            assert_same_ground(&graph, world, &tiles[tiles.len() - 1..]);
        }
        craters.push((world, cells));
    }

    let (subject, items) = (subject.clone(), tiles.len() as u32);
    let ours = move || {
        let edits =
            craters.iter().flat_map(|(world, cells)| [(world, cells), (&subject.world, cells)]);
        let lengths = edits.map(|(world, &cells)| {
            graph.changed(cells);
            graph.bake(world, u32::MAX);
            pathfinder.find_unsmoothed(&graph, from, to, u32::MAX).moves.len()
        });
        lengths.sum()
    };
    let peer = move || tiles.iter().map(|tile| tile.bake().1.polygon_count()).sum();
    Sides { items, ..Sides::new(ours, peer) }
}
