//! Contract: once its agents are added, a crowd ticks without allocating.

use std::time::Duration;

use tomb_agents::*;

struct Wanderer {
    velocity: Vec3,
}

impl Agent for Wanderer {
    /// A count of ticks.
    type Context<'a> = u32;

    fn tick(&mut self, turn: &mut Turn<Self>, ticks: &mut u32) {
        *ticks += 1;
        turn.move_to(turn.position() + self.velocity * turn.delta().as_secs_f32()).unwrap();
        if ticks.is_multiple_of(50) {
            turn.remove(turn.id()).unwrap();
            turn.add(Self { velocity: self.velocity }, turn.position()).unwrap();
        }
    }
}

/// The crowd starts in one bucket and scatters until most have their own, while players teleport
/// in and out, a chunk flickers, and agents sleep, die and are replaced.
#[test]
fn steady_ticking_allocates_nothing() {
    const FRAME: Duration = Duration::from_millis(100);
    for crowd in [1, 50, 890, 1024] {
        let (mut agents, mut ticks) = (Agents::default(), 0);
        for index in 0..crowd {
            let velocity =
                IVec3::new(index % 11 - 5, index / 11 % 11 - 5, index / 121 - 4).as_vec3() * 4.0;
            agents.add(Wanderer { velocity }, Vec3::ONE).unwrap();
        }
        // Only the list of players and the set of occluded chunks wait for their first use.
        let first = allocation_counter::measure(|| agents.set_occluded([0; 3], true));
        assert!(first.count_total > 0, "the counter counts");
        agents.step(FRAME, [Vec3::splat(1e6); 2], &mut ticks).unwrap();

        let mut events = 0;
        let play = |frame: u32| {
            let walker = Vec3::new(-2.0, -2.0, -1.6) * frame as f32;
            let jumper = if frame.is_multiple_of(3) { Vec3::ZERO } else { Vec3::splat(1e6) };
            agents.set_occluded([0; 3], frame % 2 == 1);
            let sleeper = agents.scheduler().ids().last().unwrap();
            for _ in 0..20 {
                agents.set_enabled(sleeper, false).unwrap();
                agents.set_enabled(sleeper, true).unwrap();
            }
            events += agents.step(FRAME, [walker, jumper], &mut ticks).unwrap().len() as i32;
        };
        let steady = allocation_counter::measure(|| (0..1000).for_each(play));
        assert_eq!(steady.count_total, 0, "with {crowd} agents");
        assert!(events > crowd && agents.scheduler().stats().rebucketed > 20 * crowd as u64);
    }
}
