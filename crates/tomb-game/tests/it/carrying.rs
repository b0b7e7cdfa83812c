//! Contract: no move creates or loses an item.

use std::time::Duration;

use proptest::{prelude::*, test_runner::RngSeed};
use tomb_core::*;
use tomb_game::{pieces::*, *};

use crate::rig::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_inventory_agrees_with_a_tally(
        moves in prop::collection::vec((0..4, 0..3_usize, 0..8_u16, 0..8_u16, 0..25_u32), 0..80),
    ) {
        let (mut bag, mut tally) = (Inventory::new(6, 10), [0; 3]);
        for (sort, item, from, to, count) in moves {
            let (from, to, before) = (Slot(from), Slot(to), bag.clone());
            match sort {
                0 => {
                    let left = bag.add(item, count);
                    tally[item] += count - left;
                    let is_full = |stack: Stack<usize>| stack.item != item || stack.count == 10;
                    assert!(left == 0 || bag.slots().all(|(_, it)| it.is_some_and(is_full)));
                }
                1 if bag.take(item, count) => tally[item] -= count,
                1 => assert!(tally[item] < count),
                2 => bag.take_from(from, count).into_iter().for_each(|it| tally[it.item] -= it.count),
                _ => assert_eq!(bag.transfer(Transfer { from, to, count }), bag != before),
            }
            assert_eq!([0, 1, 2].map(|item| bag.count(item)), tally);
            assert!(bag.slots().flat_map(|slot| slot.1).all(|it| (1..=10).contains(&it.count)));
        }
    }
}

#[test]
fn a_drag_splits_merges_or_swaps() {
    let mut bag = Inventory::new(3, 10);
    assert_eq!((bag.add('a', 14), bag.add('b', 2)), (0, 0));
    for (from, to, count, after) in [
        (0, 1, 99, [('a', 4), ('a', 10), ('b', 2)]),
        (0, 2, 3, [('a', 4), ('a', 10), ('b', 2)]),
        (0, 2, 4, [('b', 2), ('a', 10), ('a', 4)]),
        (1, 2, 1, [('b', 2), ('a', 9), ('a', 5)]),
    ] {
        bag.transfer(Transfer { from: Slot(from), to: Slot(to), count });
        assert!(bag.slots().flat_map(|slot| slot.1).map(|it| (it.item, it.count)).eq(after));
    }
}

#[test]
fn piles_come_to_rest_and_keep_every_item() {
    let (mut piles, mut bag) = (Piles::default(), Inventory::new(1, 5));
    for n in 0..3000 {
        piles.add(Stack { item: n % 3, count: 7 }, [n as f32, 4.0, 0.0], Duration::ZERO);
    }
    let lake = |at: IVec3| if at.y < 1 { MaterialKind::Water } else { MaterialKind::Air };
    piles.step(Duration::MAX, &lake, IVec3::ZERO);
    piles.collect([255.0, 1.0, 0.0], &mut bag, drop);
    assert!(piles.iter().all(|pile| pile.point.y == 1.0));
    let carried: u32 = (0..3).map(|item| bag.count(item)).sum();
    assert_eq!((carried, piles.iter().map(|pile| pile.stack.count).sum::<u32>()), (5, 20_995));
}

#[test]
fn mined_stone_bridges_a_gap() {
    let mut rig = Rig::in_yard(&["@....", "#...#", "#...#"]);
    rig.give(rig.id, "sandstone", 3);
    let slot = rig.player().inventory().find(rig.block("sandstone"));
    for x in [4.0, 3.0, 2.0] {
        let face = YARD.as_vec3() + Vec3::new(x, 1.8, 0.5);
        let gaze = Gaze::along(face - rig.player().eye());
        rig.hold(12, |input| (input.gaze, input.select, input.place) = (Some(gaze), slot, true));
    }
    assert_eq!((rig.carried(rig.id, "sandstone"), rig.player().held()), (0, None));
    rig.hold(55, |input| input.forward = 1.0);
    assert_eq!(rig.in_view(), [4, 2]);
}

#[test]
fn a_torch_goes_on_a_wall_and_comes_back_and_no_block_goes_into_a_body() {
    let mut rig = Rig::in_yard(&["..#", "@.#"]);
    rig.hold(30, |input| (input.select, input.place) = (Some(Slot(1)), true));
    assert_eq!(rig.game.world().material_at(YARD + IVec3::new(1, 1, 0)).name, "torch");
    assert_eq!(rig.carried(rig.id, "torch"), 15);
    rig.hold(1, |input| input.mine = true);
    assert_eq!(rig.carried(rig.id, "torch"), 16);

    rig.give(rig.id, "gold", 2);
    let down = Some(Gaze { yaw: 0.0, pitch: -1.5 });
    rig.hold(30, |input| (input.gaze, input.select, input.place) = (down, Some(Slot(2)), true));
    assert_eq!(rig.carried(rig.id, "gold"), 2);
    // In the middle of a jump the cell is free.
    rig.hold(28, |input| (input.jump, input.place) = (true, true));
    assert_eq!((rig.carried(rig.id, "gold"), rig.in_view()[1] >= 1), (1, true));
}

#[test]
fn what_does_not_fit_lies_at_the_feet_until_there_is_room() {
    let mut rig = Rig::in_yard(&["..#", "@.."]);
    rig.give(rig.id, "sand", 61 * 64);
    rig.hold(16, |input| input.mine = true);
    assert_eq!((rig.carried(rig.id, "sandstone"), rig.game.piles().iter().len()), (0, 1));
    rig.hold(1, |input| input.toss = Some(Slot(5)));
    rig.hold(200, |_| {});
    assert_eq!((rig.carried(rig.id, "sandstone"), rig.carried(rig.id, "sand")), (1, 60 * 64));
    assert!(rig.game.piles().iter().map(|pile| pile.stack.count).eq([64]));
}

#[test]
fn random_play_keeps_the_count_of_every_block() {
    let mut rig = Rig::with_rules(tomb_plan::Plan::new(3, &small()).unwrap(), Rules::peaceful());
    rig.stand_at(rig.id, MarkerKind::Room);
    for [input, _] in (0..4).flat_map(crate::replay::record) {
        rig.hold(1, |it| *it = input);
    }
    let count = |is: fn(&Event) -> bool| rig.events.iter().filter(|event| is(event)).count() as u32;
    let mined = count(|it| matches!(it, Event::Mined { .. }));
    let built = count(|it| matches!(it, Event::Built { .. }));
    assert!(mined > 9 && built > 0 && count(|it| matches!(it, Event::PickedUp { .. })) > 0);
    let carried = rig.player().inventory().slots().flat_map(|slot| slot.1);
    let all = carried.chain(rig.game.piles().iter().map(|pile| pile.stack));
    assert_eq!(all.map(|it| it.count).sum::<u32>(), 17 + mined - built);
}
