//! Contract: a steady step allocates nothing. `docs/game.md` says which steps those are.

use std::time::Duration;

use tomb_combat::TrapSettings;
use tomb_core::*;
use tomb_game::*;
use tomb_plan::Plan;

use crate::{
    bosses::{Order, Walker},
    rig::*,
};

/// The player runs round a ring beside the tomb, under fire and just too fast for the chasers.
#[test]
fn a_steady_step_allocates_nothing() {
    const RADIUS: f32 = 9.0;
    let mut rules = Rules::default();
    rules.systems.push(SystemKind::new("mischief", crate::systems::Mischief::default()));
    rules.kinds.push(crate::bosses::walker_kind());
    (rules.nests.interval, rules.nests.swell_time) = (Duration::from_secs(1), Duration::ZERO);
    let rules = tuned(rules, &[("player.hit_points", 1e5), ("creatures.guardian.speed", 0.0)]);
    let mut rig = Rig::with_rules(Plan::new(1, &small()).unwrap(), rules);
    let middle = IVec3::new(rig.game.plan().bounds().max.x + 12, 0, 0);
    let centre = soles(&rig.game, middle);
    rig.game.teleport(rig.id, centre + Vec3::X * RADIUS, Facing::South.into());

    // One nest fills its brood. The other is walled in, and looks for room in every tick.
    let walled = middle + IVec3::NEG_X * 12;
    Facing::ALL.iter().for_each(|side| rig.place(walled + side.step(), "granite"));
    let Rig { mut game, id, .. } = rig;
    game.spawn("nest", soles(&game, walled)).unwrap();
    game.spawn("nest", centre).unwrap();
    let chasers = ["blob", "stalker"].map(|kind| game.spawn(kind, centre + Vec3::Z * 2.0).unwrap());
    // A boss shoots at the player from outside the ring, and another creature patrols.
    game.spawn("guardian", centre + Vec3::Z * 13.0).unwrap();
    let posts = vec![centre + Vec3::new(20.0, 0.0, -15.0), centre + Vec3::new(9.0, 0.0, -15.0)];
    let patrol = game.spawn("walker", posts[0]).unwrap();
    game.creature_as_mut::<Walker>(patrol).unwrap().order = Order::Patrol(posts);
    // These are far, and one is where no chunk is loaded.
    game.spawn("portal", centre + Vec3::new(0.0, 9.0, 70.0)).unwrap();
    game.spawn("blob", centre + Vec3::X * 500.0).unwrap();
    game.piles_mut().add(pieces::Stack { item: Item::Pickaxe, count: 1 }, centre, Duration::ZERO);
    let mut trap = TrapSettings::default();
    (trap.interval, trap.bolt.hurts, trap.bolt.damage) =
        (Duration::from_millis(200), Actor::PLAYERS, 1);
    for side in Facing::ALL.map(|facing| facing.step().as_vec3()) {
        game.combat_mut().add_trap(centre + side + Vec3::Y, side, &trap).unwrap();
    }

    let mut play = |steps: u32| {
        let (mut allocations, mut hits, mut walked) = (0, 0, [0.0; 2]);
        for step in 0..steps {
            let out = (game.players()[0].feet() - centre).with_y(0.0);
            let way = out.cross(Vec3::Y) + out * (RADIUS - out.length());
            let mut input = Input::default();
            (input.gaze, input.forward) = (Some(Gaze::along(way)), 1.0);
            (input.run, input.jump, input.mine) = (true, step % 100 == 0, step % 50 == 0);
            allocations +=
                allocation_counter::measure(|| _ = game.step(&[(id, input)])).count_total;
            let is_hit = |event: &&Event| {
                matches!(event, Event::Combat(tomb_combat::CombatEvent::Damaged { .. }))
            };
            hits += game.events().iter().filter(is_hit).count();
            for (walked, id) in walked.iter_mut().zip(chasers) {
                *walked += game.creature(id).unwrap().velocity.with_y(0.0).length() / 60.0;
            }
        }
        assert!(
            hits > 0 && walked.iter().all(|&metres| metres > 10.0),
            "{hits} hits, {walked:?} m"
        );
        allocations
    };
    assert!(play(2400) > 0, "births allocate, and the counter counts");
    assert_eq!(play(1200), 0);
}
