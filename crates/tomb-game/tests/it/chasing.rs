//! Contract: a user's chaser of any size keeps out of blocks, players and other creatures, and leaves
//! the game only after a last tick.

use tomb_core::*;
use tomb_game::{tomb_voxel::Aabb, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

const KEY: Item = Item::Custom(1);

#[derive(Debug)]
struct Hound(Chaser);

impl Creature for Hound {
    fn tick(&mut self, turn: &mut Turn) {
        let body = turn.body().unwrap();
        let hit_points = turn.combat_mut().body(body).unwrap().hit_points;
        assert_eq!(turn.is_defeated(), hit_points == 0);
        if turn.is_defeated() {
            return turn.drop_items(KEY, 1);
        }
        self.0.chase(turn, 4.0);
    }

    fn hit_points(&self) -> Option<u32> {
        Some(20)
    }

    fn appearance(&self) -> Appearance<'_> {
        self.0.appearance("hound")
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.0);
    }
}

pub(crate) fn with_hounds(size: [f32; 2]) -> Rules {
    let mut rules = Rules::peaceful();
    rules.kinds.push(CreatureKind::new(
        "hound",
        size,
        |it| Box::new(Hound(Chaser::new(it))),
        |from| Ok(Box::new(Hound(from.take()?))),
    ));
    rules
}

const OPEN: [&str; 2] = ["#......", "@.....*"];

/// A little smaller than it is, so that touching does not count.
fn box_of(feet: Vec3, [width, height]: [f32; 2]) -> Aabb {
    let half = Vec3::new(width, 0.0, width) / 2.0;
    Aabb { min: feet - half + 0.005, max: feet + half.with_y(height) - 0.005 }
}

/// The pairs of creatures and players that are in one another.
fn overlaps(game: &Game) -> usize {
    let players = game.players().iter().map(|player| box_of(player.feet(), [0.6, 1.8]));
    let creatures = game.creatures().map(|creature| box_of(creature.feet, creature.size));
    let all: Vec<_> = creatures.chain(players).collect();
    let meet = |a: &Aabb, b: &Aabb| a.min.cmplt(b.max).all() && b.min.cmplt(a.max).all();
    (0..all.len()).map(|nth| all[..nth].iter().filter(|it| meet(it, &all[nth])).count()).sum()
}

fn keys(rig: &Rig) -> u32 {
    let lying =
        rig.game.piles().iter().filter(|pile| pile.stack.item == KEY).map(|pile| pile.stack.count);
    rig.player().inventory().count(KEY) + lying.sum::<u32>()
}

#[test]
fn the_tick_after_a_deadly_swing_is_the_last_and_still_has_a_body() {
    let (mut rig, place) = walled(&OPEN, with_hounds([0.6, 1.8]));
    let hound = rig.game.spawn("hound", place - Vec3::X * 3.0).unwrap();
    rig.hold(1, |input| (input.gaze, input.mine) = (Some(Facing::East.into()), true));
    assert!(rig.game.creature(hound).is_none());
    assert_eq!((keys(&rig), rig.game.combat().bodies().len()), (1, 1));
}

#[test]
fn a_chaser_in_a_pit_is_recycled_only_if_its_kind_asks_for_that() {
    for is_recycled in [false, true] {
        let mut rules = with_hounds([0.6, 1.8]);
        rules.kinds.last_mut().unwrap().is_recycled = is_recycled;
        let (mut rig, place) = walled(&OPEN, rules);
        let (hound, cell) =
            (rig.game.spawn("hound", place).unwrap(), rig.game.world().cell_at(place));
        (1..=4).for_each(|down| rig.place(cell - IVec3::Y * down, "air"));
        rig.hold(20 * 60, |_| {});
        let feet = rig.game.creature(hound).map(|creature| creature.feet);
        assert_eq!(feet, (!is_recycled).then_some(place - Vec3::Y * 4.0));
        if let Some(body) = rig.game.creature(hound).and_then(|creature| creature.body) {
            rig.game.combat_mut().damage(body, 20, tomb_combat::Cause::Melee, None).unwrap();
            rig.hold(1, |_| {});
            assert_eq!(keys(&rig), 1);
        }
    }
}

/// Plays for some seconds, in all of which it must be clear of the blocks. Returns how near it came.
fn chase(rig: &mut Rig, hound: CreatureId, seconds: u32) -> f32 {
    let gaps = (0..seconds * 60).map(|step| {
        rig.hold(1, |_| {});
        let CreatureState { feet, size, .. } = rig.game.creature(hound).unwrap();
        assert!(
            !rig.game.world().obstructs(box_of(feet, size)),
            "{size:?} at {feet} in step {step}"
        );
        feet.distance(rig.player().feet())
    });
    gaps.fold(f32::MAX, f32::min)
}

#[test]
fn a_large_chaser_goes_round_a_gap_that_is_too_narrow_or_else_waits() {
    let mut rows = [
        "###############",
        "#......#......#",
        "#......#......#",
        "#..@.......*..#",
        "#......#......#",
        "#......#......#",
        "#......#......#",
        "#.............#",
        "#.............#",
        "###############",
    ];
    for is_open in [true, false] {
        let (mut rig, place) = walled(&rows, with_hounds([2.0, 2.8]));
        let hound = rig.game.spawn("hound", place).unwrap();
        let nearest = chase(&mut rig, hound, 8);
        assert!(if is_open { nearest < 2.0 } else { nearest > 5.0 }, "{nearest}");
        rows[8] = rows[6];
    }
}

#[test]
fn every_size_keeps_out_of_the_blocks_of_a_tomb_and_its_desert() {
    let plan = Plan::new(7, &Settings::default()).unwrap();
    let mut stream = Seed::from(1).stream("sizes");
    let sizes = [
        [0.3, 0.3],
        [0.6, 1.8],
        [1.0, 2.0],
        [1.2, 1.0],
        [2.0, 2.8],
        [3.0, 3.0],
        [4.5, 5.5],
        [8.0, 8.0],
    ];
    for size in sizes {
        let mut rig = Rig::with_rules(plan.clone(), with_hounds(size));
        let mut body = Body::STANDARD;
        [body.width, body.height] = [size[0], size[1].max(2.0)];
        let destinations = plan.markers().iter().filter(|marker| marker.kind.is_destination());
        let places = destinations.map(|marker| marker.at);
        let outside = rig.game.world().cell_at(rig.player().feet());
        let (places, mut reached): (Vec<_>, _) = (places.collect(), 0);
        for trial in 0..8 {
            let goal = if trial < 2 { outside } else { *stream.pick(&places).unwrap() };
            let around = CellBox::cell(goal).grown([16, 3, 16]).cells();
            let is_far = |cell: &IVec3| cell.distance_squared(goal) > 150;
            let is_footing = |&cell: &IVec3| body.footing(rig.game.world(), cell).is_some();
            let starts: Vec<_> = around.filter(is_far).filter(is_footing).collect();
            let Some(start) = stream.pick(&starts) else { continue };
            rig.game.teleport(rig.id, soles(&rig.game, goal), Gaze::default());
            let feet = start.as_vec3() + body.cells().with_y(0).as_vec3() / 2.0;
            let hound = rig.game.spawn("hound", feet).unwrap();
            reached += u32::from(chase(&mut rig, hound, 10) < 2.0 + size[0]);
            let own = rig.game.creature(hound).unwrap().body.unwrap();
            rig.game.combat_mut().damage(own, 20, tomb_combat::Cause::Melee, None).unwrap();
            rig.hold(10, |_| {});
        }
        assert!(reached >= 2, "{size:?} reached {reached}");
    }
}

#[test]
fn twenty_chasers_close_in_and_keep_apart_the_same_after_a_load() {
    for (size, is_heaped) in
        [([0.6, 1.8], false), ([0.6, 1.8], true), ([1.0, 1.0], true), ([2.0, 2.8], true)]
    {
        let (mut rig, place) = walled(&OPEN, with_hounds(size));
        for nth in 0..20 {
            let offset = if is_heaped { IVec3::ZERO } else { IVec3::new(nth % 5, 0, nth / 5) * 2 };
            rig.game.spawn("hound", place + Vec3::X * 10.0 + offset.as_vec3()).unwrap();
        }
        rig.hold(50, |_| {});
        let mut copy = Game::restore(rig.game.snapshot(), with_hounds(size)).unwrap();
        for step in 50..1200 {
            rig.hold(1, |_| {});
            copy.step(&[]);
            assert!(is_heaped && step < 600 || overlaps(&rig.game) == 0, "{size:?} at step {step}");
        }
        assert_eq!(copy.state_hash(), rig.game.state_hash());
        let feet = rig.player().feet();
        let gaps =
            rig.game.creatures().map(|creature| creature.feet.distance(feet) / size[0].ceil());
        let gaps: Vec<_> = gaps.collect();
        assert!(gaps.iter().any(|&gap| gap < 1.1) && gaps.iter().all(|&gap| gap < 7.0), "{gaps:?}");
    }
}

/// A restored game makes its creatures' rooms anew, so it shows what the rules alone decide.
#[test]
fn a_kind_can_stop_and_start_keeping_apart() {
    let (mut rig, place) = walled(&OPEN, with_hounds([0.6, 1.8]));
    (0..8).for_each(|_| _ = rig.game.spawn("hound", place + Vec3::X * 10.0).unwrap());
    for keeps_apart in [true, false, true] {
        let mut rules = with_hounds([0.6, 1.8]);
        rules.kinds.last_mut().unwrap().keeps_apart = keeps_apart;
        rig.game.retune(rules.clone()).unwrap();
        let mut copy = Game::restore(rig.game.snapshot(), rules).unwrap();
        for _ in 0..600 {
            rig.hold(1, |_| {});
            copy.step(&[]);
        }
        assert_eq!(overlaps(&rig.game) == 0, keeps_apart);
        assert_eq!(copy.state_hash(), rig.game.state_hash());
    }
}

#[test]
fn a_chaser_makes_way_for_a_player_who_walks_into_it() {
    let (mut rig, place) = walled(&OPEN, with_hounds([0.6, 1.8]));
    let hound = rig.game.spawn("hound", place).unwrap();
    rig.hold(180, |_| {});
    rig.game.teleport(rig.id, rig.game.creature(hound).unwrap().feet, Gaze::default());
    assert_eq!(overlaps(&rig.game), 1);
    rig.hold(60, |_| {});
    assert_eq!(overlaps(&rig.game), 0);
}

#[test]
fn blobs_that_are_made_on_one_spot_part_and_stay_apart_as_they_hop() {
    let (mut rig, place) = walled(&OPEN, Rules::default());
    (0..12).for_each(|_| _ = rig.game.spawn("blob", place + Vec3::X * 20.0).unwrap());
    rig.hold(240, |_| {});
    assert_eq!(overlaps(&rig.game), 0);
    rig.game.teleport(rig.id, place + Vec3::X * 6.0, Gaze::default());
    let worst = (0..200).map(|_| (rig.hold(1, |_| {}), overlaps(&rig.game)).1).max();
    // One may come down on another, and then moves off it.
    assert!(worst <= Some(2), "{worst:?}");
    assert!(rig.game.creatures().all(|creature| creature.feet.x < place.x + 20.0));
}
