//! `tomb-agents` and `tomb-combat` in a game with no voxels: an archer holds a hill against a crowd
//! of wolves. Only the few wolves near the hill tick in every frame.
//!
//! Run it with `cargo run --package tomb-combat --example arena`.

use std::{error::Error, time::Duration};

use tomb_agents::{Agent, AgentId, Agents, Turn};
use tomb_combat::{
    BodyId, BodySettings, BodyShape, BoltSettings, Combat, CombatEvent, MeleeSettings, NoWalls,
    Vec3,
};

const FRAME: Duration = Duration::from_millis(20);
const HUNTERS: u32 = 1;
const BEASTS: u32 = 2;

/// Each body's tag leads back to its agent. The archer has none.
type Fights = Combat<Option<AgentId>>;

struct Wolf {
    body: Option<BodyId>,
}

impl Agent for Wolf {
    type Context<'a> = Fights;

    fn tick(&mut self, turn: &mut Turn<Self>, fights: &mut Fights) {
        let Some(body) = self.body else { return };
        // A far wolf ticks seldom and with a long delta, so it runs just as fast as a near one.
        let stride = (4.0 * turn.delta().as_secs_f32()).min(turn.position().length() - 1.0);
        let feet = turn.position().move_towards(Vec3::ZERO, stride.max(0.0));
        turn.move_to(feet).expect("it stays on the plain");
        fights.move_body(body, feet).expect("a fallen wolf is removed before its next turn");
        if turn.is_near() {
            let mut bite = MeleeSettings::new(4, 1.2);
            (bite.cooldown, bite.hurts) = (Duration::from_secs(1), HUNTERS);
            fights.strike(body, feet + Vec3::Y * 0.6, -feet, &bite, &NoWalls).expect("it is alive");
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut wolves, mut fights) = (Agents::default(), Fights::new());
    let archer = fights.add_body(Vec3::ZERO, &BodySettings::default(), None)?;
    let mut beast = BodySettings::new(BodyShape::cuboid([0.8, 0.9, 0.8]), 30);
    beast.teams = BEASTS;
    for n in 0..2000_u16 {
        let (angle, distance) = (f32::from(n) * 2.4, 30.0 + 2.0 * f32::from(n));
        let feet = Vec3::new(libm::cosf(angle), 0.0, libm::sinf(angle)) * distance;
        let id = wolves.add(Wolf { body: None }, feet)?;
        let body = fights.add_body(feet, &beast, Some(id))?;
        wolves.get_mut(id).expect("it was just added").body = Some(body);
    }

    let (mut arrow, mut pelts) = (BoltSettings::new(15, 40.0), 0);
    arrow.hurts = BEASTS;
    for frame in 0.. {
        wolves.step(FRAME, [Vec3::ZERO], &mut fights)?;
        if frame % 15 == 0 {
            let places = wolves.scheduler().ids().filter_map(|id| wolves.scheduler().position(id));
            let nearest = places.min_by(|a, b| a.length().total_cmp(&b.length()));
            fights.fire(Vec3::Y * 0.6, nearest.unwrap_or(Vec3::X), &arrow, Some(archer))?;
        }
        for event in fights.step(FRAME, &NoWalls)? {
            if let CombatEvent::Defeated { tag: Some(wolf), .. } = *event {
                wolves.remove(wolf)?;
                pelts += 1;
            }
        }
        if fights.body(archer).is_none() {
            break;
        }
    }
    let (seconds, crowd) = (fights.time().as_secs(), wolves.scheduler().stats());
    println!("The archer fell after {seconds} s, with {pelts} pelts.");
    println!("{} wolves were near, and {} were taking turns far off.", crowd.near, crowd.far);
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
