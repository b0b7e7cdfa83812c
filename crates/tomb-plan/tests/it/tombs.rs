//! Random tombs, and their voxels in a plain array.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use tomb_core::*;
use tomb_plan::*;

/// `cases` tombs, the same ones each time. `TOMB_SWEEP=50` tries fifty times as many.
pub(crate) fn cases(cases: u32) -> Config {
    let times = std::env::var("TOMB_SWEEP").map_or(1, |times| times.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    Config {
        cases: cases * times,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    }
}

/// Valid settings up to 192 across and 12 floors, often at the ends of their ranges.
pub(crate) fn any_settings() -> impl Strategy<Value = Settings> {
    any::<u64>().prop_map(random_settings)
}

/// Draws every setting, and then follows the errors' advice until they are valid.
pub(crate) fn random_settings(number: u64) -> Settings {
    let (mut settings, stream) = (Settings::default(), &mut Seed::from(number).stream("settings"));
    for setting in Setting::ALL {
        let mut between = |least: i32, most: i32| match stream.below(6) {
            0 => least,
            1 => most,
            _ => stream.between(least, most),
        };
        let number = |whole: i32| Value::Number(whole.into());
        let value = match (setting.key(), setting.allowed()) {
            ("monument.base_size", _) => number(between(46, 192)),
            ("monument.slope" | "monument.step_height" | "monument.trim_spacing", _)
                if between(0, 1) == 0 =>
            {
                continue;
            }
            (key, _) if key.starts_with("required_rooms.") => {
                number(between(1, 3) * i32::from(between(0, 99) % 12 == 5))
            }
            ("monument.trim_spacing" | "lights.torch_spacing", _) => number(between(2, 30)),
            ("maze.floors", _) => number(between(1, 12)),
            ("caverns.count", _) => number(between(1, 11)),
            ("desert.tiles", _) => number(between(3, 6)),
            ("desert.tile_size", _) => number(between(48, 72)),
            (_, Allowed::Whole(least, most) | Allowed::WholeOrAny(least, most)) => {
                number(between(least, most))
            }
            (_, Allowed::Between(least, most)) => {
                Value::Number(f64::from(between(10 * least, 10 * most)) / 10.0)
            }
            (_, Allowed::Share) => Value::Number(f64::from(between(0, 1000)) / 1000.0),
            (_, Allowed::Switch) => Value::Switch(stream.chance(3, 4)),
            (_, Allowed::Cell(reach)) => {
                Value::List([(); 3].map(|()| number(between(-reach, reach))).into())
            }
            (_, Allowed::OneOf(words)) => Value::Text((*stream.pick(words).unwrap()).into()),
            (_, Allowed::Each(_)) => Value::Table(vec![("coins".into(), number(between(0, 1000)))]),
            (key, _) => panic!("no way to draw `{key}`"),
        };
        setting.set(&mut settings, value).unwrap();
    }
    while let Err(error) = settings.validate() {
        match error {
            SettingsError::BaseTooSmall { least, .. }
            | SettingsError::BaseTooSmallForCaverns { least, .. } => {
                settings.monument.base_size = least
            }
            SettingsError::TooFewFloors { floors: 1, .. } => settings.caverns.enabled = false,
            SettingsError::TooFewFloors { floors, .. } => settings.caverns.count = floors - 1,
            SettingsError::TooFewCaverns { lake: true, lava, .. }
                if !lava || stream.chance(1, 2) =>
            {
                settings.lake.enabled = false
            }
            SettingsError::TooFewCaverns { .. } => settings.lava.enabled = false,
            SettingsError::TooSteep { step_height, .. } => {
                settings.monument.slope = 100 * step_height
            }
            SettingsError::TooManyRequiredRooms { key, fitting, .. } => Setting::find(key)
                .unwrap()
                .set(&mut settings, Value::Number(fitting.into()))
                .unwrap(),
            SettingsError::NoDesertGround { .. } => settings.desert.dune_weight = 1,
            other => panic!("{other}"),
        }
    }
    settings
}

pub(crate) fn changed(settings: &Settings, change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = settings.clone();
    change(&mut settings);
    settings
}

pub(crate) fn without_caverns() -> Settings {
    changed(&Settings::default(), |it| {
        [it.caverns.enabled, it.lake.enabled, it.lava.enabled] = [false; 3]
    })
}

pub(crate) fn default_tomb(seed: u64) -> Plan {
    Plan::new(seed, &Settings::default()).unwrap()
}

pub(crate) struct Voxels<'a> {
    plan: &'a Plan,
    /// The plan's bounds and some of the land around them.
    pub(crate) region: CellBox,
    ids: Vec<MaterialId>,
}

impl<'a> Voxels<'a> {
    pub(crate) fn carve(plan: &'a Plan) -> Self {
        let region = plan.bounds().grown([3; 3]);
        let [x, _, z] = region.size().to_array().map(|cells| cells as usize);
        let mut ids = vec![MaterialId::UNTOUCHED; region.volume() as usize];
        tomb_voxel::carve(plan.blueprint(), region, &mut ids, [1, x * z, x], |id| id).unwrap();
        Self { plan, region, ids }
    }

    pub(crate) fn id(&self, cell: IVec3) -> MaterialId {
        self.region.index_of(cell).map_or(MaterialId::UNTOUCHED, |index| self.ids[index])
    }

    pub(crate) fn material(&self, cell: IVec3) -> &'a Material {
        &self.plan.blueprint().materials()[self.id(cell)]
    }
}

impl Terrain for Voxels<'_> {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.material(cell).kind
    }
}
