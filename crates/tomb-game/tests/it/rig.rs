//! A game with one player, and a place to build obstacles in.

use tomb_core::*;
use tomb_game::*;
use tomb_plan::{Plan, Settings};

/// Open sand, well clear of the tomb. Points and cells agree here, as the base is at zero.
pub(crate) const YARD: IVec3 = IVec3::new(200, 0, 0);

pub(crate) struct Rig {
    pub(crate) game: Game,
    pub(crate) id: PlayerId,
    pub(crate) events: Vec<Event>,
}

impl Rig {
    pub(crate) fn new(seed: u64, settings: &Settings) -> Self {
        let mut game = Game::new(Plan::new(seed, settings).unwrap());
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

    pub(crate) fn hold(&mut self, steps: u32, set: impl FnOnce(&mut Input)) {
        let mut input = Input::default();
        set(&mut input);
        for _ in 0..steps {
            self.events.extend(self.game.step(&[(self.id, input)]));
        }
    }
}

pub(crate) fn small() -> Settings {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.maze.floors) = (60, 2);
    settings
}
