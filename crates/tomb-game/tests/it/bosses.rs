//! Contract: a creature can go where it likes and know what is around it, and our guardian is a fair
//! fight.

use tomb_core::*;
use tomb_game::{kinds::Guardian, tomb_combat::*, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

#[derive(Clone, Debug)]
pub(crate) enum Order {
    Go(Vec3),
    Patrol(Vec<Vec3>),
    Flee,
}

#[derive(Debug)]
pub(crate) struct Walker {
    legs: Chaser,
    pub(crate) order: Order,
    journey: Journey,
    neighbours: usize,
}

impl Creature for Walker {
    fn tick(&mut self, turn: &mut Turn) {
        self.neighbours = turn.neighbours(6.0).filter(|it| it.kind == "walker").count();
        match &self.order {
            Order::Go(point) => self.journey = self.legs.go_to(turn, *point, 4.0),
            Order::Patrol(points) => self.legs.patrol(turn, points, 4.0),
            Order::Flee => self.journey = self.legs.flee(turn, 4.0),
        }
    }

    fn appearance(&self) -> Appearance<'_> {
        self.legs.appearance("walker")
    }

    fn save(&self, out: &mut Writer) {
        let points = match &self.order {
            Order::Go(point) => vec![*point],
            Order::Patrol(points) => points.clone(),
            Order::Flee => Vec::new(),
        };
        out.put(&self.legs).put(&points);
    }
}

pub(crate) fn walker_kind() -> CreatureKind {
    fn walker(legs: Chaser, points: Vec<Vec3>) -> Box<dyn Creature> {
        let order = match points[..] {
            [] => Order::Flee,
            [point] => Order::Go(point),
            _ => Order::Patrol(points),
        };
        Box::new(Walker { legs, order, journey: Journey::Going, neighbours: 0 })
    }
    CreatureKind::new(
        "walker",
        [0.6, 1.8],
        |it| walker(Chaser::new(it), vec![it.feet]),
        |from| Ok(walker(from.take()?, from.take()?)),
    )
}

const MAZE: [&str; 7] = [
    "#############",
    "#*....#...#.#",
    "#####.#.#.###",
    "#.....#.#...#",
    "#.#####.###.#",
    "#.......#@..#",
    "#############",
];

/// The maze, and the soles' place in a column and a row of it.
fn maze() -> (Rig, impl Fn(i32, i32) -> Vec3) {
    let mut rules = Rules::peaceful();
    rules.kinds.push(walker_kind());
    let (rig, star) = walled(&MAZE, rules);
    (rig, move |x: i32, z: i32| star + IVec3::new(x - 1, 0, z - 1).as_vec3())
}

fn send(rig: &mut Rig, from: Vec3, order: Order) -> CreatureId {
    let id = rig.game.spawn("walker", from).unwrap();
    rig.game.creature_as_mut::<Walker>(id).unwrap().order = order;
    id
}

fn state(rig: &Rig, id: CreatureId) -> (Vec3, Journey) {
    (rig.game.creature(id).unwrap().feet, rig.game.creature_as::<Walker>(id).unwrap().journey)
}

#[test]
fn it_goes_to_a_point_round_walls_and_says_if_there_is_no_way() {
    let (mut rig, at) = maze();
    let id = send(&mut rig, at(1, 1), Order::Go(at(7, 1)));
    rig.hold(200, |_| {});
    assert_eq!(state(&rig, id).1, Journey::Going);
    rig.hold(200, |_| {});
    assert_eq!(state(&rig, id), (at(7, 1), Journey::Arrived));
    assert!(rig.game.creature_as::<Guardian>(id).is_none());

    for point in [Vec3::NAN, Vec3::MAX, at(11, 1)] {
        rig.game.creature_as_mut::<Walker>(id).unwrap().order = Order::Go(point);
        rig.hold(10, |_| {});
        assert_eq!(state(&rig, id), (at(7, 1), Journey::NoWay), "{point}");
    }
    let wall = rig.game.world().cell_at(at(10, 1));
    (0..2).for_each(|up| rig.place(wall + IVec3::Y * up, "air"));
    rig.hold(120, |_| {});
    assert_eq!(state(&rig, id), (at(11, 1), Journey::Arrived));
}

#[test]
fn it_patrols_past_a_post_that_is_walled_in_and_goes_on_alike_after_a_load() {
    let (mut rig, at) = maze();
    let posts = [at(1, 1), at(11, 1), at(5, 3), at(1, 5)];
    let id = send(&mut rig, posts[0], Order::Patrol(posts.into()));
    send(&mut rig, at(7, 1), Order::Patrol(vec![at(7, 4), at(9, 3)]));
    let (mut visits, mut loaded) = (Vec::new(), None);
    for step in 0..900 {
        if step % 170 == 0 {
            loaded = Some(Game::restore(rig.game.snapshot(), rig.game.rules().clone()).unwrap());
        }
        let loaded = loaded.as_mut().unwrap();
        rig.game.step(&[]);
        loaded.step(&[]);
        assert_eq!(loaded.state_hash(), rig.game.state_hash());
        let post = posts.iter().position(|&post| post == state(&rig, id).0);
        visits.extend(post.filter(|post| visits.last() != Some(post)));
    }
    visits.retain(|&post| post != 2);
    assert_eq!(visits[..4], [0, 3, 0, 3]);
}

#[test]
fn it_flees_along_the_way_and_not_through_the_wall_until_it_is_cornered() {
    let (mut rig, at) = maze();
    let id = send(&mut rig, at(7, 3), Order::Flee);
    rig.hold(400, |_| {});
    assert_eq!(state(&rig, id), (at(1, 1), Journey::NoWay));
}

#[test]
fn it_knows_its_neighbours_and_stops_beside_one_on_its_goal() {
    let (mut rig, at) = maze();
    let ids = [at(1, 1), at(5, 1), at(9, 2)].map(|post| send(&mut rig, post, Order::Go(post)));
    rig.hold(1, |_| {});
    assert_eq!(ids.map(|id| rig.game.creature_as::<Walker>(id).unwrap().neighbours), [1, 2, 1]);
    rig.game.creature_as_mut::<Walker>(ids[1]).unwrap().order = Order::Go(at(1, 1));
    rig.hold(120, |_| {});
    assert_eq!(state(&rig, ids[1]), (at(2, 1), Journey::Arrived));
}

fn duel(metres: f32) -> (Rig, CreatureId) {
    let mut rig = Rig::in_yard(&["@"]);
    rig.retune(&[("player.hit_points", 5000.0), ("vitals.healing", 0.0)]);
    let id = rig.game.spawn("guardian", rig.player().feet() + Vec3::X * metres).unwrap();
    (rig, id)
}

#[test]
fn the_guardian_shows_each_attack_long_enough_to_get_out_of_it() {
    for (metres, forward, right) in [(2.5, -1.0, 0.0), (9.0, 0.0, 1.0)] {
        for is_dodged in [false, true] {
            let (mut rig, id) = duel(metres);
            // A person takes a third of a second to react.
            rig.hold(20, |_| {});
            let it = rig.game.creature(id).unwrap();
            assert!(it.appearance.glow > 0.3 && it.velocity == Vec3::ZERO);
            assert_eq!(
                it.appearance.stretch[1] > 1.0,
                metres < 3.0,
                "a slam and a shot look alike"
            );
            let share = f32::from(is_dodged);
            rig.hold(100, |input| {
                (input.forward, input.right, input.run) = (forward * share, right * share, true)
            });
            assert_eq!(rig.player().hit_points() == 5000, is_dodged, "from {metres} m");
        }
    }
}

#[test]
fn at_half_its_health_the_guardian_calls_a_brood_backs_away_and_shoots_fans() {
    let (mut rig, id) = duel(5.0);
    let body = rig.game.creature(id).unwrap().body.unwrap();
    let is_enraged = |rig: &Rig| rig.game.creature_as::<Guardian>(id).unwrap().is_enraged();
    for (damage, expected) in [(499, false), (1, true)] {
        rig.game.combat_mut().damage(body, damage, Cause::Fall, None).unwrap();
        rig.hold(1, |_| {});
        assert_eq!(is_enraged(&rig), expected);
    }
    assert_eq!(rig.game.creatures().filter(|it| it.parent == Some(id)).count(), 2);
    while rig.game.combat().bolts().all(|bolt| bolt.kind != Guardian::BOLT)
        && rig.game.steps() < 600
    {
        rig.hold(1, |_| {});
    }
    assert_eq!(rig.game.combat().bolts().filter(|bolt| bolt.kind == Guardian::BOLT).count(), 3);
    assert!(rig.game.creature(id).unwrap().feet.distance(rig.player().feet()) > 6.5);
}

#[test]
fn the_guardian_goes_back_to_its_post() {
    let (mut rig, id) = duel(12.0);
    let post = rig.game.creature(id).unwrap().feet;
    rig.hold(200, |_| {});
    assert!(rig.game.creature(id).unwrap().feet.distance(post) > 3.0);
    rig.game.teleport(rig.id, post + Vec3::Z * 35.0, Gaze::default());
    rig.hold(300, |_| {});
    assert!(rig.game.creature(id).unwrap().feet.distance(post) < 0.1);
}

#[test]
fn the_bot_beats_the_guardian_in_each_design_of_burial_chamber() {
    for &design in tomb_plan::BurialDesign::ALL {
        let mut settings = Settings::default();
        (settings.monument.base_size, settings.maze.floors, settings.halls.burial) =
            (96, 4, Some(design));
        let mut rig = Rig::with_rules(Plan::new(3, &settings).unwrap(), Rules::default());
        let boss = rig.game.creatures().find(|it| it.is_boss).unwrap();
        assert!(rig.game.plan().burial_chamber().contains(rig.game.world().cell_at(boss.feet)));
        let (id, mut bot, mut has_raged) = (boss.id, Bot::new(rig.id), false);
        while let Some(it) = rig.game.creature_as::<Guardian>(id) {
            has_raged |= it.is_enraged();
            let input = bot.input(&rig.game);
            assert!(!matches!(bot.doing(), Doing::Done | Doing::Stuck), "{design:?}");
            rig.game.step(&[(rig.id, input)]);
        }
        let has_fallen = |event: &Event| matches!(*event, Event::Vanished { kind, is_defeated: true, .. } if kind == "guardian");
        assert!(has_raged && rig.game.events().iter().any(has_fallen));
    }
}
