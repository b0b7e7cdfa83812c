//! A game with one player, and a place to build obstacles in.

use tomb_core::*;
use tomb_game::*;
use tomb_plan::{Allowed, Level, Plan, PlayerSpawn, Settings, Value};

/// Open sand, well clear of the tomb. Points and cells agree here, as the base is at zero.
pub(crate) const YARD: IVec3 = IVec3::new(200, 0, 0);

pub(crate) struct Rig {
    pub(crate) game: Game,
    pub(crate) id: PlayerId,
    pub(crate) events: Vec<Event>,
}

impl Rig {
    /// A game with its traps, but no spawner.
    pub(crate) fn new(seed: u64, settings: &Settings) -> Self {
        let mut rules = Rules::default();
        (rules.spawns.bands, rules.portals.cap) = (Vec::new(), 0);
        Self::with_rules(Plan::new(seed, settings).unwrap(), rules)
    }

    /// Visits the needs of each gate and then the gate, and puts the player back.
    pub(crate) fn open_gates(&mut self) {
        let (feet, gaze) = (self.player().feet(), self.player().gaze());
        for gate in self.game.plan().gates().to_vec() {
            gate.needs.iter().chain([&gate.front()]).for_each(|&cell| self.visit(cell));
        }
        assert!(self.game.gates().all(|gate| gate.is_open));
        self.game.teleport(self.id, feet, gaze);
        self.hold(1, |_| {});
        self.events.clear();
    }

    pub(crate) fn visit(&mut self, cell: IVec3) {
        self.game.teleport(self.id, soles(&self.game, cell), Gaze::default());
        self.hold(2, |_| {});
    }

    pub(crate) fn with_rules(plan: Plan, rules: Rules) -> Self {
        let mut game = Game::new(plan, rules).unwrap();
        Self { id: game.join(), game, events: Vec::new() }
    }

    /// Builds a side view that runs east, three cells deep, and stands the player at its `@`.
    pub(crate) fn in_yard(rows: &[&str]) -> Self {
        let mut rig = Self::new(1, &small());
        for (y, row) in (0..).zip(rows.iter().rev()) {
            for (x, sign) in (0..).zip(row.chars()) {
                let cell = YARD + IVec3::new(x, y, 0);
                match sign {
                    '#' => (-1..=1).for_each(|z| rig.place(cell + IVec3::Z * z, "sandstone")),
                    '@' => assert!(rig.game.teleport(
                        rig.id,
                        cell.as_vec3() + Vec3::new(0.5, 0.0, 0.5),
                        Facing::East.into()
                    )),
                    _ => {}
                }
            }
        }
        rig.hold(2, |_| {});
        rig.events.clear();
        rig
    }

    /// Sets rules by key, with numbers.
    pub(crate) fn retune(&mut self, changes: &[(&str, f64)]) {
        self.game.retune(tuned(self.game.rules().clone(), changes)).unwrap();
    }

    pub(crate) fn place(&mut self, cell: IVec3, name: &str) {
        let material = self.game.world().materials().id(name).unwrap();
        self.game.world_mut().place(cell, material).unwrap();
    }

    pub(crate) fn player(&self) -> &Player {
        self.game.player(self.id).unwrap()
    }

    /// The cell of the feet, counted from the yard.
    pub(crate) fn in_view(&self) -> [i32; 2] {
        (self.game.world().cell_at(self.player().feet()) - YARD).truncate().into()
    }

    /// Heads for a point as a careful player would. Returns whether they came to rest there.
    pub(crate) fn steer_to(&mut self, target: Vec3, kind: MoveKind) -> bool {
        let start = self.player().feet();
        let mut must_jump = kind == MoveKind::Leap;
        for _ in 0..200 + 30 * start.distance(target) as u32 {
            let (player, gap) = (self.player(), target + Vec3::Y * 0.03 - self.player().feet());
            let is_held = player.is_swimming() || player.is_climbing();
            if gap.length() < 0.06
                && player.velocity().length() < 0.3
                && (player.is_grounded() || is_held)
            {
                return true;
            }
            // Aiming at where the body will coast to brakes it in time.
            let coasting =
                player.velocity() * if player.is_grounded() || is_held { 0.06 } else { 0.2 };
            let lead = (gap - coasting) * 4.0;
            let jump = must_jump && player.feet().distance(start) > 0.55;
            must_jump &= !jump;
            // Over a drop, the body has to let go of its ledge before it goes down.
            let up = if gap.with_y(0.0).length() < 0.15 { lead.y } else { 0.0 };
            self.hold(1, |input| {
                (input.gaze, input.forward) = (Some(Gaze::along(lead)), lead.with_y(0.0).length());
                (input.up, input.jump) = (up, jump);
            });
        }
        false
    }

    /// Stands a player on the first marker of a kind, looking its way.
    pub(crate) fn stand_at(&mut self, id: PlayerId, kind: MarkerKind) {
        let marker = *self.game.plan().markers_of(kind).next().unwrap();
        assert!(self.game.teleport(id, soles(&self.game, marker.at), marker.facing.into()));
    }

    pub(crate) fn block(&self, name: &str) -> Item {
        Item::Block(self.game.world().materials().id(name).unwrap())
    }

    pub(crate) fn give(&mut self, id: PlayerId, name: &str, count: u32) {
        let item = self.block(name);
        assert_eq!(self.game.inventory_mut(id).unwrap().add(item, count), 0);
    }

    /// How many of a block a player carries.
    pub(crate) fn carried(&self, id: PlayerId, name: &str) -> u32 {
        self.game.player(id).unwrap().inventory().count(self.block(name))
    }

    pub(crate) fn longest_fall(&self) -> f32 {
        let falls = self
            .events
            .iter()
            .map(|event| if let Event::Landed { fall, .. } = event { *fall } else { 0.0 });
        falls.fold(0.0, f32::max)
    }

    pub(crate) fn hold(&mut self, steps: u32, set: impl FnOnce(&mut Input)) {
        let mut input = Input::default();
        set(&mut input);
        for _ in 0..steps {
            self.events.extend(self.game.step(&[(self.id, input)]));
        }
    }
}

pub(crate) fn soles(game: &Game, cell: IVec3) -> Vec3 {
    game.world().centre_of(cell) - Vec3::Y * 0.5
}

pub(crate) fn tuned(mut rules: Rules, changes: &[(&str, f64)]) -> Rules {
    changes.iter().for_each(|&(key, number)| rules.set(key, Value::Number(number)).unwrap());
    rules
}

/// The slowest player that the rules allow, the usual one, and the fastest.
pub(crate) fn speeds() -> [Vec<(&'static str, f64)>; 3] {
    let keys = [
        "player.walk_speed",
        "player.run_speed",
        "player.swim_speed",
        "player.climb_speed",
        "player.jump_speed",
    ];
    let end = |which: usize| {
        Vec::from(keys.map(|key| match Rules::default().rule(key).unwrap().allowed {
            Allowed::Real(least, most) => (key, [least, most][which]),
            other => panic!("{key} takes {other}"),
        }))
    };
    [end(0), Vec::new(), end(1)]
}

pub(crate) fn small() -> Settings {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.maze.floors) = (60, 2);
    [settings.caverns.enabled, settings.lake.enabled, settings.lava.enabled] = [false; 3];
    settings.desert.enabled = false;
    settings
}

/// A level of granite walls on the sand, seen from above, with the player at `@`. Returns it, and
/// the place of the soles at `*`.
pub(crate) fn walled(rows: &[&str], rules: Rules) -> (Rig, Vec3) {
    let signs = (0..).zip(rows).flat_map(|(z, row)| {
        (0..).zip(row.chars()).map(move |(x, sign)| (IVec3::new(x, 0, z), sign))
    });
    let find = |wanted| signs.clone().find(|&(_, sign)| sign == wanted).unwrap().0;
    let granite = tomb_plan::materials().id("granite").unwrap();
    let posts = signs.clone().filter(|sign| sign.1 == '#');
    let walls = posts.flat_map(|(at, _)| (0..4).map(move |y| (at.with_y(y), granite)));
    let mut level = Level::from_voxels(&tomb_plan::materials(), walls).unwrap();
    level.player_spawns.push(PlayerSpawn::new(find('@')));
    let rig = Rig::with_rules(Plan::from_level(1, &Settings::default(), &level).unwrap(), rules);
    let place = rig.player().feet() + (find('*') - find('@')).as_vec3();
    (rig, place)
}
