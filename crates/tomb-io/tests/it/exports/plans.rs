//! What the tests export.

use tomb_art::{Atlas, Variant};
use tomb_core::{
    Blueprint, CellBox, Facing, Floor, IVec3, Look, Marker, MarkerKind, Material, MaterialId,
    MaterialKind as Kind, Materials, Model, Pattern, Stroke,
};
use tomb_plan::{Level, Plan, PlayerSpawn, Settings};

use crate::plan_file::fixture;

/// It would end a string in JSON or NBT, or be an instruction to Godot.
pub(super) const AWKWARD: &str = "a \"quoted\\\" \u{1}\n../line é€ $noimp-col";

/// Far enough that a float cannot tell halves of a cell from quarters.
fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.monument.base_position = IVec3::new(-999_987, -41, 1_000_000);
    settings
}

/// The smallest tomb that has every feature, and a nest.
pub(super) fn tomb() -> Plan {
    let mut settings = settings();
    (settings.monument.base_size, settings.monument.facing) = (87, Facing::West);
    (settings.maze.floors, settings.maze.corridor_width) = (4, 2);
    let plan = Plan::new(AWKWARD, &settings).unwrap();
    let nest = Marker::new(MarkerKind::Nest, plan.entrance().at, Facing::North, Floor(3));
    plan.with_markers([nest])
}

/// The same in each other built-in theme, and in one with files of its own.
pub(super) fn themed_tombs() -> [Plan; 3] {
    let plan = tomb();
    ["jungle".into(), "ice".into(), fixture("theme/dusk.toml")]
        .map(|name| plan.with_theme(tomb_io::read_theme(name).unwrap()).unwrap())
}

/// What each cell of a plan is drawn as.
pub(super) struct Art(pub(super) Atlas, IVec3);

impl Art {
    pub(super) fn of(plan: &Plan) -> Self {
        let settings = plan.settings();
        Self(
            Atlas::new(plan.blueprint().materials(), &settings.theme),
            settings.monument.base_position,
        )
    }

    /// With its index.
    pub(super) fn variant(&self, material: &Material, cell: IVec3) -> (usize, &Variant) {
        let id = self.0.materials().id(&material.name).unwrap();
        let index = self.0.variant_at(id, cell - self.1);
        (index, &self.0.variants(id)[index])
    }
}

/// The strokes have to start at zero. The player stands on the ground beside them.
pub(super) fn level(materials: Materials, strokes: Vec<Stroke>) -> Plan {
    let mut level = Level::new(Blueprint::new(IVec3::ZERO, materials, strokes).unwrap());
    level.player_spawns.push(PlayerSpawn::new([-1, 0, -1]));
    Plan::from_level(AWKWARD, &settings(), &level).unwrap()
}

/// Every material of ours and many of a user's: each on a floor, under a ceiling and in the air.
/// Then torches, vines and chests between every choice of walls.
pub(super) fn sampler() -> Plan {
    let mut materials = tomb_plan::materials();
    let mut unseen = Material::solid("my:unseen");
    unseen.look = Look::Invisible;
    let mut own = vec![
        unseen,
        Material::solid(AWKWARD).with_pattern(Pattern::Tiles, [200, 0, 0]),
        Material::new(format!("{AWKWARD}2"), Kind::Decor).with_model(Model::Torch, [0; 3]),
        Material::solid("my:blue").with_pattern(Pattern::Plain, [30, 40, 170]),
        Material::solid("my:lamp").with_emission([200, 9, 9]),
        Material::new("my:gate", Kind::Door).with_model(Model::Statue, [9; 3]),
        Material::new("my:rope", Kind::Climbable),
        Material::new("my:oil", Kind::Water).with_opacity(200),
        Material::new("my:slag", Kind::Lava),
    ];
    for (n, shade) in (0..).zip(CellBox::new([0; 3], [4; 3]).cells()) {
        let colour = shade.to_array().map(|channel| 20 + 70 * channel as u8);
        let solid =
            |name| Material::solid(format!("{name}{n}")).with_pattern(Pattern::Plain, colour);
        let mut veil = solid("my:veil");
        veil.kind = Kind::Decor;
        own.extend([solid("my:glass").with_opacity(100), [solid("my:paint"), veil][n % 2].clone()]);
    }
    own.into_iter().for_each(|material| assert!(materials.add(material).is_ok()));

    let id = |name| materials.id(name).unwrap();
    let mut strokes = Vec::new();
    let mut put =
        |cell: IVec3, id: MaterialId| strokes.push(Stroke::cuboid(CellBox::cell(cell), id));
    for (n, (material, _)) in (0..).zip(materials.iter().skip(1)) {
        let foot = IVec3::new(n % 16 * 3, 0, n / 16 * 3);
        [0, 5].into_iter().for_each(|y| put(foot.with_y(y), id("rock")));
        [1, 4, 7].into_iter().for_each(|y| put(foot.with_y(y), material));
    }
    for walls in 0..16 {
        for (row, name) in (0..).zip(["torch", "vine", "chest", "arrow_slit"]) {
            let cell = IVec3::new(1 + 4 * walls, 3, 44 + 4 * row);
            put(cell, id(name));
            put(cell - IVec3::Y, id(name));
            let walled = Facing::ALL.into_iter().filter(|&way| walls >> way as i32 & 1 == 1);
            walled.for_each(|way| put(cell + way.step(), id("rock")));
        }
    }
    level(materials, strokes)
}

/// A small tomb across a ravine, with a plinth, a cutting and vines.
pub(super) fn founded() -> Plan {
    let mut settings = settings();
    (settings.monument.base_size, settings.maze.corridor_width, settings.maze.floors) = (46, 2, 1);
    [settings.caverns.enabled, settings.lake.enabled, settings.lava.enabled] = [false; 3];
    let base = settings.monument.base_position;
    let ground = |x: i32, z: i32| match (z - base.z).abs() {
        0..3 => base.y - 20,
        _ => base.y + (x - base.x) / 4 - 3,
    };
    Plan::new(AWKWARD, &settings).unwrap().with_foundation(ground).unwrap()
}

/// What another program is to take a cell for: untouched cells under the base are the ground, unless
/// the tomb stands on hills.
pub(super) fn is_ground(plan: &Plan, cell: IVec3) -> bool {
    cell.y < plan.settings().monument.base_position.y
        && plan.markers_of(MarkerKind::Approach).next().is_none()
        && plan.material_at(cell).kind == Kind::Untouched
}
