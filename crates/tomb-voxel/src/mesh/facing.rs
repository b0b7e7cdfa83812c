//! Which way a model is turned, and what holds it. Blocks have no state, so their neighbours decide.

use tomb_core::{Facing, IVec3, Look, Orientation};

use crate::{Face, surroundings::Surroundings};

pub(super) fn facing_of(around: &Surroundings, cell: IVec3, orientation: Orientation) -> Facing {
    match orientation {
        Orientation::AlongRow => along_row(around, cell),
        Orientation::OffRow => off_row(around, cell),
        Orientation::Random => {
            Facing::ALL[((cell.x + 3 * cell.z + cell.y + cell.x / 2 * cell.z) % 4) as usize]
        }
        _ => off_wall(around, cell),
    }
}

pub(super) fn support_of(around: &Surroundings, cell: IVec3, facing: Facing) -> Face {
    let holds =
        |face: Face| around.materials()[around.get(cell + face.normal())].kind.blocks_bodies();
    let wall = Face::ALL.into_iter().filter(|face| face.normal() == -facing.step());
    wall.chain([Face::Down, Face::Up]).find(|&face| holds(face)).unwrap_or(Face::Down)
}

fn along_row(around: &Surroundings, cell: IVec3) -> Facing {
    let run = |way: Facing| {
        (-3..=3).filter(|&n| around.get(cell + way.step() * n) == around.get(cell)).count()
    };
    if run(Facing::West) > run(Facing::South) { Facing::West } else { Facing::South }
}

fn off_row(around: &Surroundings, cell: IVec3) -> Facing {
    let behind = |way: &Facing| around.materials()[around.get(cell - way.step())].look;
    let is_row =
        |look| matches!(look, Look::Model(model) if model.orientation() == Orientation::AlongRow);
    Facing::ALL.into_iter().find(|way| is_row(behind(way))).unwrap_or(Facing::South)
}

fn off_wall(around: &Surroundings, cell: IVec3) -> Facing {
    let [beside, below] =
        [cell, cell - IVec3::Y].map(|at| Facing::ALL.map(|way| around.is_opaque(at + way.step())));
    let misfit = |way: &Facing| {
        let (ahead, behind) = (*way as usize, way.opposite() as usize);
        (!beside[behind], beside[ahead], below[behind] || !below[ahead])
    };
    let ways = [Facing::South, Facing::West, Facing::North, Facing::East];
    ways.into_iter().min_by_key(misfit).unwrap_or(Facing::South)
}
