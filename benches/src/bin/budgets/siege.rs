//! The default tomb, overrun: the bot fights its way down through 1,000 creatures and 500 traps.

use tomb_core::{Facing, IVec3, MarkerKind, Stream, Terrain, Vec3};
use tomb_game::{
    Bot, CreatureState, Game, Input, PlayerId, Rules,
    tomb_combat::{Cause, TrapSettings},
};
use tomb_plan::{Plan, Settings};

pub(crate) const CREATURES: usize = 1000;
pub(crate) const TRAPS: usize = 500;
/// Metres within which a creature ticks in every step, and an added trap fires.
pub(crate) const NEAR: f32 = 40.0;
/// How many start on the player's floor and within 20 m.
const HORDE: usize = 150;
/// Steps from one more there to the next, even if none is lost.
const REINFORCE_EVERY: u64 = 12;
const ANYWHERE: [f32; 2] = [f32::INFINITY; 2];
/// Drawn from evenly.
const KINDS: [&str; 8] = ["blob", "blob", "blob", "blob", "blob", "stalker", "stalker", "nest"];

pub(crate) struct Siege {
    pub(crate) game: Game,
    player: PlayerId,
    bot: Bot,
    /// Where a body can stand in the maze.
    ground: Vec<IVec3>,
    stream: Stream,
}

impl Siege {
    pub(crate) fn new() -> Self {
        let plan = Plan::new(7, &Settings::default()).expect("the defaults are valid");
        let (stream, maze) = (plan.seed().stream("siege"), plan.bounds());
        let mut game = Game::new(plan, Rules::default()).expect("the defaults are valid");
        let is_dry = |&cell: &IVec3| game.world().kind_at(cell).is_empty();
        let ground = maze.layers(maze.min.y, -2).cells();
        let ground = ground.filter(|&cell| game.graph().is_walkable(cell)).filter(is_dry).collect();

        // On the third floor, with creatures above and below.
        let player = game.join();
        let mut rooms = game.plan().markers_of(MarkerKind::Room);
        let start = *rooms.find(|room| room.floor.0 == 2).expect("each floor has rooms");
        drop(rooms);
        game.teleport(player, game.graph().point_of(start.at), start.facing.into());
        let body = game.players()[0].body();
        let mut hardy = game.combat().body(body).expect("the player is there").settings;
        hardy.max_hit_points = 1_000_000;
        game.combat_mut().configure_body(body, &hardy).expect("that is in range");
        Self { game, player, bot: Bot::new(player), ground, stream }
    }

    /// Replaces what has been lost, and returns the bot's input for the next step.
    pub(crate) fn prepare(&mut self) -> [(PlayerId, Input); 1] {
        let body = self.game.players()[0].body();
        self.game.combat_mut().revive(body).expect("the player is there");
        // The last of the first lot, and all later ones, come where they keep the player busy.
        let alive = self.creatures().count();
        let is_reinforced = self.game.steps().is_multiple_of(REINFORCE_EVERY);
        for number in alive..CREATURES.max(alive + usize::from(is_reinforced)) {
            let kind = *self.stream.pick(&KINDS).expect("there are kinds");
            self.spawn(kind, if number < CREATURES - HORDE { ANYWHERE } else { [20.0, 5.0] });
        }
        while self.game.combat().traps().len() < TRAPS {
            self.add_trap();
        }
        [(self.player, self.bot.input(&self.game))]
    }

    /// Defeats new blobs, scattered around the player. They explode in the next step.
    pub(crate) fn doom_blobs(&mut self, count: usize) {
        for _ in 0..count {
            let body = self.spawn("blob", [32.0; 2]).body.expect("blobs can be hit");
            self.game.combat_mut().damage(body, 1000, Cause::Blast, None).expect("it is alive");
        }
    }

    /// Those that can be hit and are not defeated, which leaves out the portals.
    pub(crate) fn creatures(&self) -> impl Iterator<Item = CreatureState<'_>> {
        let body = |creature: &CreatureState| self.game.combat().body(creature.body?);
        self.game
            .creatures()
            .filter(move |creature| body(creature).is_some_and(|body| !body.is_defeated()))
    }

    pub(crate) fn feet(&self) -> Vec3 {
        self.game.players()[0].feet()
    }

    /// At least 6 m from the player, and at most `farthest` in all and `highest` up or down.
    fn spawn(&mut self, kind: &str, [farthest, highest]: [f32; 2]) -> CreatureState<'_> {
        let feet = loop {
            let (cell, graph) = (self.any_ground(), self.game.graph());
            let feet = graph.point_of(cell);
            let way = feet - self.feet();
            if (6.0..farthest).contains(&way.length())
                && way.y.abs() < highest
                && graph.is_walkable(cell)
            {
                break feet;
            }
        };
        let id = self.game.spawn(kind, feet).expect("it is one of ours");
        self.game.creature(id).expect("it was just made")
    }

    /// In a wall, if the cell that it draws has one, and aimed across open floor.
    fn add_trap(&mut self) {
        let (cell, world) = (self.any_ground() + IVec3::Y, self.game.world());
        let is_wall = |cell| world.kind_at(cell).blocks_bodies();
        let mut ways = Facing::ALL.into_iter().map(Facing::step);
        if let Some(out) = ways.find(|&out| is_wall(cell - out) && !is_wall(cell + out)) {
            let slit = world.centre_of(cell) - out.as_vec3() / 2.0;
            let mut trap = TrapSettings::default();
            (trap.trigger_range, trap.bolt.hurts) = (NEAR, tomb_game::Actor::PLAYERS);
            self.game.combat_mut().add_trap(slit, out.as_vec3(), &trap).expect("it is in range");
        }
    }

    fn any_ground(&mut self) -> IVec3 {
        *self.stream.pick(&self.ground).expect("the maze has floors")
    }
}
