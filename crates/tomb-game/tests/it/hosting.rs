//! Contract: a host's own land, traps and creatures are as much a part of the game as ours.

use std::time::Duration;

use tomb_audit::{Brief, Ground, Voxels, audit};
use tomb_combat::{Cause, CombatEvent, MeleeSettings, TrapSettings};
use tomb_core::*;
use tomb_game::*;
use tomb_plan::{FoundationError, Plan};

use crate::rig::*;

fn height(column: IVec3) -> i32 {
    column.x / 9 - column.z / 7
}

fn hills(material: Material) -> Blueprint {
    let mut materials = Materials::new();
    let area = CellBox::new([-90, -30, -90], [90, 30, 90]);
    let hills = Stroke::height_field(area, height, materials.add(material).unwrap()).unwrap();
    Blueprint::new([0; 3], materials, vec![hills]).unwrap()
}

fn on_hills() -> Plan {
    Plan::new(2, &small()).unwrap().with_ground(&hills(Material::solid("turf"))).unwrap()
}

fn harm(rig: &Rig) -> Vec<u32> {
    let amount = |event: &Event| match *event {
        Event::Combat(CombatEvent::Damaged { tag: Actor::Player(_), amount, .. }) => Some(amount),
        _ => None,
    };
    rig.events.iter().filter_map(amount).collect()
}

#[test]
fn own_land_is_in_the_world_the_graph_and_the_save() {
    let rig = Rig::with_rules(on_hills(), Rules::peaceful());
    let foot = rig.game.plan().approach().unwrap();
    let start = foot.at - 10 * foot.facing.step();
    assert_eq!(rig.player().feet(), soles(&rig.game, start.with_y(height(start))));

    let loaded = Game::restore(rig.game.snapshot(), Rules::peaceful()).unwrap();
    for game in [&rig.game, &loaded] {
        // On a hill, and in a valley that the level sand would have filled.
        for column in [IVec3::new(80, 0, -80), IVec3::new(-80, 0, 80)] {
            let cell = column.with_y(height(column));
            assert_eq!(game.world().material_at(cell - IVec3::Y).name, "turf");
            assert!(game.graph().is_walkable(cell), "at {cell}");
        }
    }
}

#[test]
fn a_founded_tomb_is_played_on_its_hosts_hills_and_can_be_won() {
    let mut settings = small();
    settings.desert.enabled = true;
    let hills = |x, z| height(IVec3::new(x, 0, z)) - 9;
    let plan = Plan::new(2, &settings).unwrap().with_foundation(hills).unwrap();
    let (foot, bounds) = (*plan.approach().unwrap(), plan.bounds());
    let Rig { mut game, id, .. } = Rig::with_rules(plan, Rules::peaceful());
    let start = foot.at - 10 * foot.facing.step();
    assert_eq!(game.players()[0].feet(), soles(&game, start.with_y(hills(start.x, start.z))));
    for IVec3 { x, z, .. } in [bounds.min - 9, bounds.max + 9] {
        assert!(game.graph().is_walkable([x, hills(x, z), z]));
    }
    let mut bot = Bot::new(id);
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        game.step(&[(id, bot.input(&game))]);
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(id)));
}

#[test]
fn piles_fall_to_the_floor_of_a_valley() {
    let plan = Plan::new(2, &small()).unwrap().with_foundation(|_, _| -9).unwrap();
    let corner = plan.bounds().min.as_vec3() - 5.5;
    let Rig { mut game, .. } = Rig::with_rules(plan, Rules::peaceful());
    let stack = pieces::Stack { item: Item::Pickaxe, count: 1 };
    game.piles_mut().add(stack, corner.with_y(3.0), Default::default());
    (0..180).for_each(|_| _ = game.step(&[]));
    assert_eq!(game.piles().iter().next().unwrap().point, corner.with_y(-9.0));
}

#[test]
fn a_canopy_is_no_ground_and_the_roof_of_a_cave_is() {
    for is_sky_painted in [false, true] {
        let mut materials = Materials::new();
        let [turf, leaves] =
            ["turf", "leaves"].map(|it| materials.add(Material::solid(it)).unwrap());
        let layers =
            |bottom, top, id| Stroke::cuboid(CellBox::new([-90, bottom, -90], [90, top, 90]), id);
        let mut strokes = Vec::from_iter(is_sky_painted.then(|| layers(-30, 30, MaterialId::AIR)));
        strokes.extend([
            layers(-30, -11, turf),
            layers(-20, -16, MaterialId::AIR),
            layers(0, 2, leaves),
        ]);
        let land = Blueprint::new([0; 3], materials, strokes).unwrap();
        let plan = Plan::new(2, &small()).unwrap().with_ground(&land).unwrap();
        let Rig { mut game, id, .. } = Rig::with_rules(plan, Rules::peaceful());
        assert_eq!(game.players()[0].feet().y, -11.0);
        // The leaves hang just where the stair and the terrace are.
        let mut bot = Bot::new(id);
        while game.players()[0].floor().is_none() {
            game.step(&[(id, bot.input(&game))]);
            assert!(game.steps() < 3600 && game.world().edits().is_empty());
        }
    }
}

#[test]
fn a_founded_tomb_whose_plan_lacks_its_hills_starts_players_at_the_entrance() {
    let mut parts =
        Plan::new(2, &small()).unwrap().with_foundation(|_, _| -9).unwrap().parts().clone();
    parts.host_ground = None;
    let rig = Rig::with_rules(Plan::from_parts(parts).unwrap(), Rules::peaceful());
    assert_eq!(rig.player().feet(), soles(&rig.game, rig.game.plan().entrance().at));
}

#[test]
fn a_plan_with_own_land_passes_the_audit_in_level_ground() {
    let plan = on_hills();
    let mut brief = Brief::new(Ground::Level(0), plan.markers());
    brief.tribute = plan.tribute();
    assert_eq!(audit(&Voxels::carve(plan.blueprint()).unwrap(), &brief), []);
}

#[test]
fn the_bot_wins_from_the_foot_of_the_stair() {
    let mut rig = Rig::with_rules(on_hills(), Rules::peaceful());
    let mut bot = Bot::new(rig.id);
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        let input = bot.input(&rig.game);
        rig.hold(1, |it| *it = input);
    }
    assert_eq!(rig.game.outcome(), Some(Outcome::Won(rig.id)));
}

#[test]
fn land_cannot_redefine_a_material_of_the_tomb() {
    let refusal = Plan::new(2, &small()).unwrap().with_ground(&hills(Material::solid("granite")));
    assert_eq!(refusal, Err(FoundationError::Material(MaterialError::NameTaken("granite".into()))));
}

#[test]
fn a_trap_placed_by_hand_needs_a_wall_shoots_is_saved_and_goes_with_its_block() {
    let mut rig = Rig::in_yard(&["#....", "#...@"]);
    let (wall, settings) = (YARD + IVec3::Y, TrapSettings::default());
    for at in [wall, wall + IVec3::X * 2, IVec3::MIN] {
        assert_eq!(rig.game.add_trap(at, Facing::East, &settings), Err(GameError::NoWall(at)));
    }
    let traps = [Facing::East, Facing::West]
        .map(|facing| rig.game.add_trap(wall + facing.step(), facing, &settings).unwrap());
    rig.game = Game::restore(rig.game.snapshot(), Rules::default()).unwrap();
    rig.hold(300, |_| {});
    assert_eq!(harm(&rig).first(), Some(&settings.bolt.damage));

    rig.game.world_mut().destroy(wall).unwrap();
    rig.hold(1, |_| {});
    assert!(traps.iter().all(|&trap| rig.game.combat().trap(trap).is_none()));
}

#[derive(Debug)]
struct Biter(Chaser);

impl Creature for Biter {
    fn tick(&mut self, turn: &mut Turn) {
        let (prey, mut bite) = (turn.nearest_player().unwrap(), MeleeSettings::new(3, 1.5));
        (bite.hurts, bite.cooldown) = (Actor::PLAYERS, Duration::from_secs(1));
        if prey.distance(turn.feet()) > 1.2 {
            self.0.chase(turn, 4.0);
        } else {
            turn.strike(prey + Vec3::Y, &bite).unwrap();
        }
    }

    fn hit_points(&self) -> Option<u32> {
        Some(5)
    }

    fn appearance(&self) -> Appearance<'_> {
        self.0.appearance("biter")
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.0);
    }
}

#[test]
fn an_own_creature_chases_over_own_land_and_bites_once_in_each_cooldown() {
    let mut rules = Rules::peaceful();
    rules.kinds.push(CreatureKind::new(
        "biter",
        [0.6, 1.0],
        |newborn| Box::new(Biter(Chaser::falling(newborn))),
        |from| Ok(Box::new(Biter(from.take()?))),
    ));
    let mut rig = Rig::with_rules(on_hills(), rules.clone());
    let biter = rig.game.spawn("biter", rig.player().feet() + Vec3::new(9.0, 4.0, 12.0)).unwrap();
    assert_eq!(CreatureId::from_bits(biter.to_bits()), Some(biter));
    assert_eq!(PlayerId::from_bits(rig.id.to_bits()), rig.id);

    rig.hold(100, |_| {});
    let mut loaded = Game::restore(rig.game.snapshot(), rules).unwrap();
    while harm(&rig).is_empty() {
        assert!(rig.game.steps() < 900, "it never came");
        rig.hold(1, |_| {});
    }
    rig.hold(150, |_| {});
    assert_eq!(harm(&rig), [3; 3]);

    while loaded.steps() < rig.game.steps() {
        loaded.step(&[(rig.id, Input::default())]);
    }
    assert_eq!(loaded.state_hash(), rig.game.state_hash());
}

/// Loses a hit point in each tick, and leaves gold.
#[derive(Debug)]
struct Miser;

impl Creature for Miser {
    fn tick(&mut self, turn: &mut Turn) {
        if turn.is_defeated() {
            turn.drop_items(turn.gold(), 7);
        } else if let Some(body) = turn.body() {
            turn.combat_mut().damage(body, 1, Cause::Fall, None).unwrap();
        }
    }

    fn hit_points(&self) -> Option<u32> {
        Some(3)
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::new("miser", Vec3::X)
    }

    fn save(&self, _: &mut Writer) {}
}

#[test]
fn an_own_creature_reaches_its_body_and_leaves_the_gold_that_the_door_takes() {
    let mut rules = Rules::peaceful();
    let kind = CreatureKind::new("miser", [0.6, 1.0], |_| Box::new(Miser), |_| Ok(Box::new(Miser)));
    rules.kinds.push(kind);
    let mut rig = Rig::with_rules(on_hills(), rules);
    let miser = rig.game.spawn("miser", rig.player().feet() + Vec3::new(6.0, 2.0, 0.0)).unwrap();
    rig.hold(30, |_| {});
    assert!(rig.game.creature(miser).is_none() && harm(&rig).is_empty());
    let piles = rig.game.piles().iter().map(|pile| (pile.stack.item, pile.stack.count));
    assert_eq!(piles.collect::<Vec<_>>(), [(rig.game.gold(), 7)]);
}
