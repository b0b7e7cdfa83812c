//! A player that is a program.

mod digging;
mod dodge;
mod doing;
mod fight;
mod goal;
mod hunt;
mod intent;
mod mining;
mod route;
mod scene;
mod search;
mod tasks;
mod travel;
mod waypoints;

pub use doing::Doing;
use fight::Fight;
use intent::{Hands, Intent};
use scene::Scene;
use tasks::Tasks;

use crate::{Game, Gaze, Input, Objective, PlayerId};

/// Percent of its hit points under which it drinks or starts a rest, and at which it ends one.
const WEAK: u32 = 50;
const RESTED: u32 = 75;
/// Steps after which it gives up, if it has come no deeper and got no more gold: ten minutes.
const PATIENCE: u32 = 600 * Game::STEPS_PER_SECOND;

/// Plays one player to the treasure, through the same [`Input`] as a person. It never flies, and
/// never asks for a new try.
///
/// It can take over at any step of a game, so it is no part of a save.
///
/// ```
/// use tomb_game::{tomb_plan::*, *};
///
/// let mut game = Game::new(Plan::new(7, &Settings::default())?, Rules::peaceful())?;
/// let player = game.join();
/// let mut bot = Bot::new(player);
/// while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
///     let input = bot.input(&game);
///     game.step(&[(player, input)]);
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Won(player)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Bot {
    player: PlayerId,
    doing: Doing,
    tasks: Tasks,
    fight: Fight,
    /// How far the gaze turned in the last step.
    turning: Gaze,
    is_resting: bool,
    /// Whether it was in the middle of a leap or a fall.
    is_committed: bool,
    /// The most waypoints passed and the most gold held, and the steps since either rose.
    best: (usize, u32),
    idle: u32,
    /// The game's count when it was last asked.
    last_step: u64,
}

impl Bot {
    /// A bot for a player who has joined, wherever they are and whatever they hold.
    pub fn new(player: PlayerId) -> Self {
        Self {
            player,
            doing: Doing::Thinking,
            tasks: Tasks::default(),
            fight: Fight::default(),
            turning: Gaze::default(),
            is_resting: false,
            is_committed: false,
            best: (0, 0),
            idle: 0,
            last_step: 0,
        }
    }

    /// What to do in the next step. Call it once before each.
    ///
    /// If the game has gone back, or on by more than a second, the bot starts afresh from where the
    /// player is. So it outlasts a load, a new tomb and a spell in other hands.
    pub fn input(&mut self, game: &Game) -> Input {
        if game.steps().wrapping_sub(self.last_step) > Game::STEPS_PER_SECOND.into() {
            *self = Self::new(self.player);
        }
        self.last_step = game.steps();
        let player = game.player(self.player).filter(|player| !player.is_defeated());
        // Gates are among its waypoints.
        let objective = player.map(|it| game.quest.objective(it.inventory().count(game.gold())));
        let objective = objective.filter(|&objective| objective != Objective::Roam);
        let Some((player, objective)) = player.zip(objective) else {
            *self = Self { doing: Doing::Done, ..Self::new(self.player) };
            return Input::default();
        };
        let scene = Scene { game, world: game.world(), player };
        if self.doing == Doing::Stuck || self.has_lost_patience(scene) {
            self.doing = Doing::Stuck;
            return Input::default();
        }

        let calm = if self.rests(scene) {
            Intent::still(Doing::Resting)
        } else {
            self.tasks.next(scene, objective)
        };
        let mut intent = dodge::react(scene, self.fight.react(scene, calm));
        if let Some(draught) = scene.carried().find(|&it| health(scene) < WEAK && scene.heals(it)) {
            intent.hands = Hands::Use(draught);
        }
        if intent.way != calm.way {
            self.tasks.travel.excuse();
        }
        self.doing = if calm.doing == Doing::Stuck { Doing::Stuck } else { intent.doing };
        self.is_committed = intent.is_committed;
        intent.input(scene, &mut self.turning)
    }

    /// What it chose to do in its last [`input`](Self::input). It always comes to [`Doing::Done`] or
    /// [`Doing::Stuck`] in the end.
    pub fn doing(&self) -> Doing {
        self.doing
    }

    fn has_lost_patience(&mut self, scene: Scene) -> bool {
        let gold = scene.player.inventory().count(scene.game.gold());
        let gold = gold.min(scene.game.plan().tribute());
        let best = (self.best.0.max(self.tasks.passed), self.best.1.max(gold));
        self.idle = if std::mem::replace(&mut self.best, best) == best { self.idle + 1 } else { 0 };
        self.idle > PATIENCE
    }

    fn rests(&mut self, scene: Scene) -> bool {
        let enough = if self.is_resting { RESTED } else { WEAK };
        self.is_resting = health(scene) < enough
            && scene.game.rules().vitals.healing > 0
            && !self.tasks.hunt.is_on();
        self.is_resting
            && !self.is_committed
            && scene.player.is_grounded()
            && scene.foothold().is_some()
    }
}

/// In percent.
fn health(Scene { player, .. }: Scene) -> u32 {
    (u64::from(player.hit_points()) * 100 / u64::from(player.max_hit_points())) as u32
}
