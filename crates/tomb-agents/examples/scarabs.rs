//! Ten thousand scarabs on a plain, and a player who walks across it. Those far away tick seldom,
//! and lose no time by it.

use std::time::Duration;

use tomb_agents::{Agent, AgentError, Agents, Turn, Vec3};

const FRAME: Duration = Duration::from_millis(20);

struct Scarab {
    age: Duration,
}

/// What every tick may read and change.
struct Plain {
    player: Vec3,
    ticks: u64,
    trodden_on: u32,
}

impl Agent for Scarab {
    type Context<'a> = Plain;

    fn tick(&mut self, turn: &mut Turn<Self>, plain: &mut Plain) {
        self.age += turn.delta();
        plain.ticks += 1;
        let away = turn.position() - plain.player;
        if away.length() < 1.0 {
            plain.trodden_on += u32::from(turn.remove(turn.id()).is_ok());
        } else if turn.is_near() {
            let flight = away.normalize() * 0.2 * turn.delta().as_secs_f32();
            turn.move_to(turn.position() + flight).expect("the plain is small");
        }
    }
}

fn main() -> Result<(), AgentError> {
    let mut scarabs = Agents::default();
    for n in 0..10_000 {
        let place = Vec3::new((n % 100) as f32, 0.0, (n / 100) as f32) * 10.0;
        scarabs.add(Scarab { age: Duration::ZERO }, place)?;
    }

    let (mut plain, frames) = (Plain { player: Vec3::Z * 500.0, ticks: 0, trodden_on: 0 }, 500);
    for _ in 0..frames {
        plain.player.x += 6.0 * FRAME.as_secs_f32();
        scarabs.step(FRAME, [plain.player], &mut plain)?;
    }
    let stats = scarabs.scheduler().stats();
    println!("{} near, {} far, {} trodden on", stats.near, stats.far, plain.trodden_on);
    println!("{} ticks a frame for {} scarabs", plain.ticks / u64::from(frames), scarabs.len());

    for (id, scarab) in scarabs.iter() {
        let owed = scarabs.scheduler().status(id).map_or(Duration::ZERO, |status| status.owed);
        assert_eq!(scarab.age + owed, FRAME * frames);
    }
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
