//! Reads a plan both ways: as a maze of squares, and as blocks for an engine of your own.

use std::{collections::BTreeMap, error::Error};

use tomb_plan::{FloorLayout, Plan, Settings, Square, SquareKind, tomb_core::*};

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    (settings.maze.floors, settings.lights.torch_density) = (4, 0.8);
    let plan = Plan::new("Khufu", &settings)?;

    println!("The top floor. Dots are the way down, o a pit and x a cracked slab.");
    print_maze(&plan.floors()[0]);
    for feature in plan.features() {
        let (name, centre) = (feature.kind.name(), feature.bounds.centre());
        println!("floor {}: {name} around {centre}", feature.floor);
    }

    // Your engine asks for one chunk at a time, and paints the boxes in order.
    let chunk = CellBox::sized(plan.entrance().at - 8, [16; 3]);
    let mut blocks = vec![MaterialId::UNTOUCHED; chunk.volume() as usize];
    plan.blueprint().runs(chunk, |cells, material| {
        cells.cells().filter_map(|cell| chunk.index_of(cell)).for_each(|at| blocks[at] = material);
    });
    let mut tally = BTreeMap::new();
    for (cell, block) in chunk.cells().zip(blocks) {
        assert_eq!(block, plan.blueprint().block_at(cell));
        *tally.entry(&plan.blueprint().materials()[block].name).or_insert(0) += 1;
    }
    println!("Around the entrance: {tally:?}");
    Ok(())
}

fn print_maze(floor: &FloorLayout) {
    let squares = floor.grid().squares();
    for row in squares.min.row..squares.max.row {
        let (mut middle, mut south) = (String::new(), String::new());
        for square in (squares.min.column..squares.max.column).map(|it| Square::new(it, row)) {
            let wall = |way| if floor.is_open(square, way) { ' ' } else { '#' };
            let sign = match floor.kind(square) {
                Some(SquareKind::Gallery) => '.',
                Some(SquareKind::Pit) => 'o',
                Some(SquareKind::CrackedSlab) => 'x',
                Some(SquareKind::Stairs) => '>',
                Some(SquareKind::Rock) => '#',
                _ => ' ',
            };
            middle.extend([sign, wall(Facing::East)]);
            south.extend([wall(Facing::South), '#']);
        }
        println!("#{middle}\n#{south}");
    }
}

#[test]
fn it_runs() {
    main().unwrap();
}
