//! Contract: any 20 default seeds in a row make 20 tombs that can be told apart.

use std::collections::{BTreeSet, HashSet};

use tomb_core::*;
use tomb_plan::*;

use crate::tombs::*;

/// The height of the monument in each column of the base.
fn outline(plan: &Plan) -> Vec<i32> {
    let top = |column| plan.blueprint().top(CellBox::cell(column)).unwrap_or(0);
    plan.parts().body.layers(0, 1).cells().step_by(7).map(top).collect()
}

/// The size and the blocks of a room, but for the vines, which are no part of its design.
fn contents(plan: &Plan, room: CellBox) -> (IVec3, Vec<&str>) {
    let names = room.grown([1; 3]).cells().map(|cell| plan.material_at(cell).name.as_str());
    (room.size(), names.map(|name| if name == "vine" { "air" } else { name }).collect())
}

#[test]
fn twenty_seeds_differ_in_outline_set_pieces_and_rooms() {
    for first in [0, 5000] {
        let plans: Vec<_> = (first..first + 20).map(default_tomb).collect();
        let outlines: Vec<_> = plans.iter().map(outline).collect();
        assert_eq!(outlines.iter().collect::<BTreeSet<_>>().len(), 20);
        let overlap = |a: &[i32], b: &[i32]| {
            let sum =
                |pick: fn(i32, i32) -> i32| a.iter().zip(b).map(|(&a, &b)| pick(a, b)).sum::<i32>();
            100 * sum(i32::min) / sum(i32::max)
        };
        let pairs = (0..20).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut overlaps: Vec<_> =
            pairs.map(|(a, b)| overlap(&outlines[a], &outlines[b])).collect();
        overlaps.sort_unstable();
        assert!(overlaps[overlaps.len() / 2] < 80, "{overlaps:?}");

        let count = |room: &dyn Fn(&Plan) -> CellBox| {
            plans.iter().map(|plan| contents(plan, room(plan))).collect::<HashSet<_>>().len()
        };
        assert!(count(&Plan::burial_chamber) >= 16 && count(&Plan::entrance_hall) >= 16);
        assert!(count(&|plan| plan.feature(FeatureKind::Vault).unwrap().bounds) >= 10);

        let floors = || plans.iter().flat_map(Plan::floors);
        let mix = |floor: &FloorLayout| {
            RoomKind::ALL
                .iter()
                .map(|&kind| floor.rooms().iter().filter(|room| room.kind == kind).count())
                .collect::<Vec<_>>()
        };
        assert!(floors().map(mix).collect::<BTreeSet<_>>().len() >= 80);
        assert!(
            floors().map(FloorLayout::character).collect::<BTreeSet<_>>().iter().eq(Character::ALL)
        );
        for kind in [SquareKind::Pit, SquareKind::CrackedSlab] {
            assert!(
                floors().map(|floor| floor.squares_of(kind).count()).collect::<BTreeSet<_>>().len()
                    >= 5
            );
        }
        assert!(floors().map(|floor| floor.rooms().len()).collect::<BTreeSet<_>>().len() >= 8);
    }
}

#[test]
fn each_character_runs_its_own_way() {
    let floors = |character| {
        let settings = changed(&without_caverns(), |it| {
            (it.maze.character, it.gates.enabled) = (Some(character), false)
        });
        Plan::new(1, &settings).unwrap().floors().to_vec()
    };
    // The percentage of a floor's open walls for which something holds.
    let share = |floor: &FloorLayout, holds: &dyn Fn(Square, Facing) -> bool| {
        let ways = floor
            .squares_of(SquareKind::Corridor)
            .flat_map(|at| floor.exits(at).map(move |way| (at, way)));
        let ways: Vec<_> = ways
            .filter(|&(at, way)| floor.kind(at.toward(way)) != Some(SquareKind::Room))
            .collect();
        100 * ways.iter().filter(|&&(at, way)| holds(at, way)).count() / ways.len()
    };
    let ring = |at: Square| (at.column - 10).abs().max((at.row - 10).abs());
    for &character in Character::ALL {
        for floor in &floors(character) {
            assert_eq!(floor.grid().squares().max.row, 21);
            let lengthwise = share(floor, &|_, way| way.step().x == 0);
            assert_eq!(!(30..=70).contains(&lengthwise), character == Character::Catacombs);
            assert_eq!(
                share(floor, &|at, way| ring(at) == ring(at.toward(way))) > 70,
                character == Character::Rings
            );
            assert_eq!(
                share(floor, &|at, _| floor.exits(at).count() == 4) > 12,
                character == Character::Columns
            );
            assert_eq!(
                floor.squares_of(SquareKind::Flooded).count() > 80,
                character == Character::Flooded
            );
            assert_eq!(
                floor.squares_of(SquareKind::Rubble).count() > 50,
                character == Character::Collapsed
            );
        }
    }
}
