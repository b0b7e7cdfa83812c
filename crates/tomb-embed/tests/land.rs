//! Contract: a plan with its land has the blocks that its game shows.

use tomb_embed::{
    tomb_core::{CellBox, IVec3, MaterialKind},
    tomb_game::{Game, Rules, with_land},
    tomb_io::{self, SettingsReader},
    tomb_plan::{Plan, Preset, Settings},
    tomb_scene::{LightMode, TombScene},
};

fn tiny(toml: &str) -> Settings {
    let reader = SettingsReader::starting_from(Preset::Tiny.settings());
    reader.text("test", toml).unwrap().finish().unwrap()
}

fn check(plan: Plan) {
    let (landed, game) =
        (with_land(&plan).unwrap(), Game::new(plan.clone(), Rules::default()).unwrap());
    let (world, bounds) = (game.world(), landed.bounds());
    assert!(bounds.encloses(game.land_bounds()) && bounds.encloses(plan.bounds().grown([8, 0, 8])));
    let mut own = plan.blueprint().materials().iter();
    assert!(own.all(|(id, material)| landed.blueprint().materials()[id] == *material));
    for column in bounds.layers(0, 1).cells().step_by(7) {
        let mut has_ground = false;
        for cell in CellBox::cell(column).layers(bounds.min.y, bounds.max.y).cells() {
            let (ours, theirs) = (landed.material_at(cell), world.material_at(cell));
            has_ground |= ours.kind.blocks_bodies();
            // Only deep rock is left out, and none of it is open to the air.
            let is_buried = || {
                let around = CellBox::cell(cell).grown([1; 3]).cells();
                let mut open = around.filter(|&it| world.material_at(it).kind.is_empty());
                ours.kind == MaterialKind::Untouched && open.all(|it| plan.bounds().contains(it))
            };
            assert!(ours.name == theirs.name || is_buried(), "{cell}: {}", theirs.name);
        }
        assert!(has_ground, "{column}");
    }
}

#[test]
fn with_a_desert_and_without() {
    for toml in [
        "",
        "theme = 'jungle'",
        "desert.enabled = false",
        "monument.base_position = [900, 40, -70]",
    ] {
        check(Plan::new(3, &tiny(toml)).unwrap());
    }
}

#[test]
fn around_a_level() {
    let level = tomb_io::read_level("../../fixtures/temple-court.toml").unwrap();
    check(Plan::from_level(1, &Settings::default(), &level).unwrap());
}

#[test]
fn the_navmesh_reaches_out_over_the_land_only_if_that_is_there() {
    let plan = Plan::new(3, &tiny("")).unwrap();
    let [alone, landed] = [plan.clone(), with_land(&plan).unwrap()].map(|it| {
        let navmesh = TombScene::new(&it, LightMode::Baked).unwrap().navmesh();
        let points = navmesh.regions.iter().flat_map(|region| &region.triangles.positions);
        let cells = points.map(|point| IVec3::from(point.map(|axis| axis.floor() as i32)));
        cells.filter(|&cell| !plan.bounds().contains(cell)).count()
    });
    assert!(alone == 0 && landed > 100);
}
