//! A path round a wall, a shorter one once the wall is breached, and a crowd that shares one search.

use std::{collections::HashSet, error::Error};

use tomb_nav::{FlowField, NavGraph, PathOutcome, Pathfinder, tomb_core::*};

/// Your own block store: level ground with a wall on it.
struct Yard {
    wall: HashSet<IVec3>,
}

impl Terrain for Yard {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        if cell.y < 0 || self.wall.contains(&cell) {
            MaterialKind::Solid
        } else {
            MaterialKind::Air
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut yard = Yard { wall: CellBox::new([20, 0, 0], [23, 4, 36]).cells().collect() };
    let mut graph = NavGraph::new(Body::STANDARD, [0; 3], CellBox::new([0; 3], [48, 8, 40]))?;
    while !graph.bake(&yard, 4).is_done() {} // Four chunks a frame.

    let (start, goal, mut finder) = (IVec3::new(5, 0, 4), IVec3::new(40, 0, 4), Pathfinder::new());
    let long = finder.find(&graph, start, goal, u32::MAX);
    println!("round the wall: {:.0} m by {} waypoints", long.cost(), long.waypoints.len());

    // Tell the graph which box has changed. Only the chunks near it are baked again.
    let breach = CellBox::new([20, 1, 3], [23, 4, 6]);
    yard.wall.retain(|&cell| !breach.contains(cell));
    graph.changed(breach);
    println!("the breach costs {} chunks", graph.bake(&yard, u32::MAX).total);
    let short = finder.find(&graph, start, goal, u32::MAX);
    for waypoint in &short.waypoints {
        println!("  {:?} to {}", waypoint.kind, waypoint.point);
    }
    assert!(short.outcome == PathOutcome::Reached && short.cost() < long.cost() / 2.0);

    let mut field = FlowField::new();
    field.build(&graph, &[goal], 100.0);
    let mut crowd: Vec<_> = (0..40).map(|z| IVec3::new(2, 0, z)).collect();
    let mut turns = 0;
    while crowd.iter().any(|&cell| cell != goal) && turns < 200 {
        crowd.iter_mut().for_each(|cell| *cell = field.next_move(*cell).map_or(*cell, |it| it.to));
        turns += 1;
    }
    println!("a crowd of {} is there after {turns} moves", crowd.len());
    assert!(turns < 200);
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
