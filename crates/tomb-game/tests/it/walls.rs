//! Contract: nothing is blasted, picked up or merged through a wall or from afar.

use std::time::Duration;

use tomb_core::*;
use tomb_game::{pieces::*, *};

use crate::rig::*;

const TWO_CELLS: [&str; 5] = ["#########", "#...#...#", "#..*#@..#", "#...#...#", "#########"];

#[test]
fn a_blast_leaves_what_is_behind_a_wall_that_it_cannot_break() {
    let (mut rig, place) = walled(&TWO_CELLS, Rules::default());
    let cell = rig.game.world().cell_at(place);
    let (before, behind) = (cell + IVec3::Z, cell + IVec3::new(2, 0, 1));
    [before, behind].into_iter().for_each(|cell| rig.place(cell, "sandstone"));
    let other = rig.game.join();
    rig.game.teleport(other, place - Vec3::X * 2.0, Gaze::default());
    rig.game.spawn("stalker", place).unwrap();
    rig.hold(120, |_| {});
    let names = [before, behind].map(|cell| &rig.game.world().material_at(cell).name);
    assert_eq!(names, ["air", "sandstone"]);
}

#[test]
fn a_pile_behind_a_wall_lies_until_the_wall_is_gone() {
    let (mut rig, place) = walled(&TWO_CELLS, Rules::default());
    let gold = Stack { item: rig.game.gold(), count: 5 };
    rig.game.piles_mut().add(gold, place + Vec3::X * 0.3, Duration::ZERO);
    rig.hold(10, |_| {});
    assert_eq!(rig.carried(rig.id, "gold"), 0);
    let wall = rig.game.world().cell_at(place) + IVec3::X;
    [wall, wall + IVec3::Y].into_iter().for_each(|cell| rig.place(cell, "air"));
    rig.hold(1, |_| {});
    assert_eq!(rig.carried(rig.id, "gold"), 5);
}

#[test]
fn a_pile_joins_only_one_that_it_lands_on_however_many_there_are() {
    let (mut piles, one) = (Piles::default(), Stack { item: "gold", count: 1 });
    let places: Vec<_> = (0..600).map(|nth| Vec3::new(0.8 + nth as f32, 0.0, 0.8)).collect();
    places.iter().for_each(|&place| piles.add(one, place, Duration::ZERO));
    assert!(piles.iter().map(|pile| pile.point).eq(places.iter().copied()));

    piles.add(one, [0.8, 0.0, 1.2], Duration::ZERO);
    assert_eq!((piles.iter().len(), piles.iter().next().unwrap().stack.count), (600, 2));
    // Two blocks could stand between these, edge to edge.
    piles.add(one, [600.1, 0.0, 1.1], Duration::ZERO);
    assert_eq!(piles.iter().len(), 601);
}
