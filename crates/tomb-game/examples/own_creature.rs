//! A creature of your own in the tomb's bands. The bot plays, and the game is saved and loaded on
//! the way.

use std::error::Error;

use tomb_game::{tomb_core::*, tomb_plan::*, tomb_spawn::*, *};

/// It sits still until a player comes, and then leaves a gift.
#[derive(Debug)]
struct Scarab {
    gift: u32,
}

impl Creature for Scarab {
    fn tick(&mut self, turn: &mut Turn) {
        if turn.nearest_player().is_some_and(|feet| feet.distance(turn.feet()) < 2.0) {
            turn.drop_items(AMULET, self.gift);
            turn.vanish();
        }
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::new("scarab", Vec3::Z)
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.gift);
    }
}

const AMULET: Item = Item::Custom(1);

fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.kinds.push(CreatureKind::new(
        "scarab",
        [0.4; 2],
        |newborn| Box::new(Scarab { gift: 1 + newborn.serial as u32 % 3 }),
        |from| Ok(Box::new(Scarab { gift: from.take()? })),
    ));
    rules.spawns.bands = vec![Band::new(0..=u16::MAX, [Entry::new("scarab".into(), 1)], 200, 8)];
    rules
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.maze.floors) = (96, 4);
    let mut game = Game::new(Plan::new("Khepri", &settings)?, rules())?;
    let player = game.join();
    let mut bot = Bot::new(player);

    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        let input = bot.input(&game);
        let events = game.step(&[(player, input)]);
        if events.contains(&Event::ReachedBurialChamber(player)) {
            // `tomb-io` writes a snapshot to a file.
            let loaded = Game::restore(game.snapshot(), rules())?;
            assert_eq!(loaded.state_hash(), game.state_hash());
            println!("saved and loaded in the burial chamber, at step {}", game.steps());
            game = loaded;
        }
    }
    let amulets = game.player(player).map_or(0, |player| player.inventory().count(AMULET));
    println!("{:?} at step {}, with {amulets} amulets", game.outcome(), game.steps());
    assert!(game.outcome() == Some(Outcome::Won(player)) && amulets > 0);
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
