//! Contract: a theme changes only looks, and all that stores a tomb keeps its theme.

use std::sync::Arc;

use tomb_art::BuiltIn;
use tomb_core::{Look, Material, Pattern, Theme};
use tomb_game::{Bot, Doing, Game, Loader, Outcome, Rules};
use tomb_io::{plan_from_bytes, read_theme};
use tomb_plan::{Plan, Preset, Settings};

use crate::{plan_file::fixture, uses::written};

fn themes() -> [Arc<Theme>; 3] {
    ["jungle".into(), "ice".into(), fixture("theme/dusk.toml")]
        .map(|name| read_theme(name).unwrap())
}

fn plan(seed: u64, theme: &Arc<Theme>) -> Plan {
    let mut settings = Preset::Small.settings();
    (settings.theme, settings.desert.tiles) = (theme.clone(), 3);
    Plan::new(seed, &settings).unwrap()
}

fn game(theme: &Arc<Theme>) -> Game {
    let mut game = Game::new(plan(1, theme), Rules::default()).unwrap();
    game.join();
    game
}

#[test]
fn egypt_as_a_file_says_what_the_planner_does_for_each_visible_material() {
    let egypt = tomb_art::completed(&Theme::default());
    let ours = tomb_plan::materials();
    assert_eq!(ours.changed(|material| egypt.apply(material)), ours);
    let visible = ours.iter().filter(|(_, material)| material.look != Look::Invisible);
    let mut names: Vec<_> = visible.map(|(_, material)| &material.name).collect();
    names.sort();
    assert_eq!(names, Vec::from_iter(egypt.materials.keys()));
    for &ours in BuiltIn::ALL {
        assert_eq!(tomb_io::theme_from_text("printed", ours.toml()), Ok(ours.theme()));
    }
}

#[test]
fn a_tomb_is_the_same_in_every_theme_but_for_its_looks() {
    let rules = |plan: &Plan| -> Vec<_> {
        let rule = |(_, it): (_, &Material)| {
            (it.name.clone(), it.kind, it.hardness, it.role, it.is_opaque())
        };
        plan.blueprint().materials().iter().map(rule).collect()
    };
    for (seed, theme) in (0..).zip(themes()) {
        let (usual, themed) = (plan(seed, &Arc::default()), plan(seed, &theme));
        assert_eq!(rules(&themed), rules(&usual));
        assert!(themed.blueprint().strokes() == usual.blueprint().strokes());
        assert!(themed.markers() == usual.markers() && themed.floors() == usual.floors());
        assert!(themed.blueprint().materials() != usual.blueprint().materials());
        assert!(usual.with_theme(theme).unwrap() == themed);
        for other in themes().into_iter().chain([Arc::default()]) {
            assert!(themed.with_theme(other.clone()).unwrap() == plan(seed, &other));
        }
    }
}

#[test]
fn plan_files_and_saves_hold_the_theme_and_no_path() {
    for theme in themes() {
        let game = game(&theme);
        let file = written(game.plan());
        assert!(plan_from_bytes("plan", &file).unwrap() == *game.plan());
        let text = String::from_utf8(file).unwrap();
        assert!([".png", ".vox", ".toml", "fixtures"].iter().all(|word| !text.contains(word)));

        let mut save = Vec::new();
        tomb_io::write_save(&game.snapshot(), &mut save).unwrap();
        let loaded = tomb_io::save_from_bytes("save", &save).unwrap();
        assert!(loaded == game.snapshot());
        assert_eq!(
            Game::restore(loaded, Rules::default()).unwrap().state_hash(),
            game.state_hash()
        );
    }
}

#[test]
fn files_of_the_first_release_open_as_egypt_and_take_another_theme() {
    let (plan, save) = (
        tomb_io::read_plan(fixture("plan-v1.json")).unwrap(),
        tomb_io::read_save(fixture("save-v1.save")).unwrap(),
    );
    let ice = BuiltIn::Ice.theme();
    assert_eq!(
        [&plan, &save.plan].map(|it| BuiltIn::of(&it.settings().theme)),
        [Some(BuiltIn::Egypt); 2]
    );
    let frozen = plan.with_theme(ice.clone()).unwrap();
    assert!(frozen.with_theme(Theme::default()).unwrap() == plan);
    let game = Loader::resume_in(save, Rules::default(), ice).unwrap().finish();
    let materials = game.world().materials();
    assert_eq!(materials[materials.id("sand").unwrap()].colour, [0xee, 0xf4, 0xfc]);
}

#[test]
fn a_game_goes_on_in_another_theme_as_if_it_had_begun_in_it() {
    let mut usual = game(&Arc::default());
    let (id, mut bot) = (usual.players()[0].id(), Bot::new(usual.players()[0].id()));
    while usual.world().edits().is_empty() {
        usual.step(&[(id, bot.input(&usual))]);
    }
    for theme in themes() {
        let resumed = Loader::resume_in(usual.snapshot(), Rules::default(), theme.clone());
        let (mut resumed, fresh) = (resumed.unwrap().finish(), game(&theme));
        assert!(resumed.props() == fresh.props() && resumed.props() != usual.props());
        for (_, material) in fresh.world().materials().iter() {
            let materials = resumed.world().materials();
            assert_eq!(materials[materials.id(&material.name).unwrap()], *material);
        }
        assert_eq!(
            (resumed.steps(), resumed.players()[0].feet()),
            (usual.steps(), usual.players()[0].feet())
        );
        assert_eq!(
            resumed.players()[0].inventory().count(resumed.gold()),
            usual.players()[0].inventory().count(usual.gold())
        );
        assert_eq!(resumed.world().edits().len(), usual.world().edits().len());
        resumed.step(&[]);
    }
}

#[test]
fn the_bot_wins_through_the_props_of_each_theme() {
    for theme in themes() {
        let mut game = Game::new(plan(2, &theme), Rules::peaceful()).unwrap();
        let id = game.join();
        let mut bot = Bot::new(id);
        while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
            game.step(&[(id, bot.input(&game))]);
        }
        assert_eq!(game.outcome(), Some(Outcome::Won(id)));
    }
}

#[test]
fn a_hosts_ground_gets_portals_and_the_themes_props_but_none_on_the_works() {
    let mut settings = Settings::default();
    settings.theme = BuiltIn::Jungle.theme();
    let hills = |x: i32, z: i32| x / 14 - z / 11;
    let land = tomb_core::CellBox::new([-240, -40, -240], [240, 40, 240]);
    let mut materials = tomb_core::Materials::new();
    let turf = materials.add(Material::solid("turf")).unwrap();
    let stroke = tomb_core::Stroke::height_field(land, |at| hills(at.x, at.z), turf).unwrap();
    let ground = tomb_core::Blueprint::new([0; 3], materials, vec![stroke]).unwrap();
    let plan = Plan::new(3, &settings).unwrap().with_ground(&ground).unwrap();
    let game = Game::new(plan.clone(), Rules::default()).unwrap();

    let trees = game.props().iter().filter(|prop| prop.kind.name().starts_with("jungle:"));
    assert!(trees.count() > 100 && game.creatures().any(|creature| creature.kind == "portal"));
    for prop in game.props() {
        assert_eq!(plan.material_at(prop.at - tomb_core::IVec3::Y).name, "turf", "{prop:?}");
        assert!(game.land_bounds().contains(prop.at));
    }
}

#[test]
fn a_games_own_materials_reach_the_plan_and_its_exports() {
    let plan = plan(0, &Arc::default());
    let materials = plan.blueprint().materials();
    let green = materials[materials.id("sandstone").unwrap()]
        .clone()
        .with_pattern(Pattern::Moss, [1, 222, 3]);
    let mut file = Vec::new();
    tomb_io::write_vox(&plan.with_materials(&[green]), &mut file, |_, _| {}).unwrap();
    let palette = dot_vox::load_bytes(&file).unwrap().palette;
    assert!(palette.iter().any(|it| [it.r, it.g, it.b] == [1, 222, 3]));
}
