//! A creature that does the worst that it can with one number.

use tomb_combat::BlastSettings;

use super::*;

#[derive(Debug)]
struct Imp {
    real: f32,
    hit_points: Option<u32>,
}

impl Creature for Imp {
    fn tick(&mut self, turn: &mut Turn) {
        let (point, start) = (Vec3::splat(self.real), turn.feet());
        let is_seen = turn.can_see(point);
        assert!(point.is_finite() || !is_seen, "{point}");
        assert!(FAR_CELLS.iter().all(|&cell| !turn.is_occupied(cell)));
        assert!(turn.slide(point).moved.is_finite());
        turn.move_to(start);
        turn.move_to(point.abs());
        for kind in ["portal", "nest", "blob", "stalker", ""] {
            turn.release(kind, point, Facing::North);
        }
        turn.drop_items(Item::Custom(0), u32::MAX);
        assert!(turn.nearest_player().is_some());
        if self.hit_points == Some(u32::MAX) {
            turn.explode(&BlastSettings::new(u32::MAX, self.real), self.real, u16::MAX);
        }
    }

    fn hit_points(&self) -> Option<u32> {
        self.hit_points
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::new("", Vec3::splat(self.real))
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.real).put(&self.hit_points);
        out.put(&Vec3::splat(self.real)).put(&IVec3::splat(self.real as i32));
    }
}

/// Its place says which number it has, and how many hit points.
fn imp() -> CreatureKind {
    let create = |newborn: &Newborn| {
        assert!(newborn.feet.abs().max_element() <= 1e6 && newborn.feet.is_finite());
        let real = reals().nth(newborn.feet.x as usize).unwrap();
        let hit_points = [None, Some(1), Some(u32::MAX), Some(0)][newborn.feet.z as usize];
        Box::new(Imp { real, hit_points }) as _
    };
    let load = |from: &mut Reader| {
        let imp = Imp { real: from.take()?, hit_points: from.take()? };
        from.take::<(Vec3, IVec3)>().map(|_| Box::new(imp) as _)
    };
    let mut kind = CreatureKind::new("imp", [0.5; 2], create, load);
    kind.active_range = 1000.0;
    kind
}

fn game() -> Game {
    let mut rules = Rules::peaceful();
    rules.kinds.push(imp());
    let mut game = Game::new(plan(), rules).unwrap();
    game.join();
    game
}

#[test]
fn it_spoils_neither_the_game_nor_a_save() {
    let mut game = game();
    for (x, _) in (0_u8..).zip(reals()) {
        for z in [0.0, 1.0, 2.0, 3.0] {
            assert_eq!(game.spawn("imp", [x.into(), 90.0, z]).is_ok(), z < 3.0);
        }
    }
    for _ in 0..3 {
        game.step(&[]);
        for it in game.creatures() {
            assert!(it.feet.abs().max_element() <= 1e6 && it.velocity.is_finite(), "{it:?}");
            let body = it.body.and_then(|body| game.combat().body(body));
            assert!(body.is_none_or(|body| body.position == it.feet));
        }
    }
    // Those whose number is not finite, or is small, and that did not explode.
    assert_eq!(game.creatures().filter(|creature| creature.kind == "imp").count(), 6 * 2);
    assert_loads(&game);
}

#[test]
fn no_kind_is_made_beyond_a_thousand_kilometres_and_each_lives_at_that_edge() {
    let mut game = game();
    for kind in ["imp", "portal", "nest", "blob", "kamikaze", "stalker"] {
        for real in NOT_FINITE.into_iter().chain(HUGE) {
            assert!(game.spawn(kind, [0.0, real, 0.0]).is_err(), "a {kind} at {real}");
        }
        for edge in [1e6, -1e6].into_iter().filter(|_| kind != "imp") {
            game.spawn(kind, Vec3::splat(edge)).unwrap();
        }
    }
    (0..20).for_each(|_| _ = game.step(&[]));
    assert_loads(&game);
}
