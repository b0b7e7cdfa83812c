//! Contract: valid settings always plan, and others are refused with the limit named.

use tomb_core::{IVec3, MarkerKind};
use tomb_plan::*;

use crate::tombs::{changed, without_caverns};

fn refusal(change: impl FnOnce(&mut Settings)) -> String {
    let mut settings = Settings::default();
    change(&mut settings);
    Plan::new(1, &settings).unwrap_err().to_string()
}

#[test]
fn a_refusal_names_the_key_the_value_and_the_limit() {
    assert_eq!(
        refusal(|it| it.monument.base_size = 1025),
        "`monument.base_size` is 1025, but must be a whole number from 46 to 1024"
    );
    assert_eq!(
        refusal(|it| it.maze.floors = u32::MAX),
        "`maze.floors` is 4294967295, but must be a whole number from 1 to 64"
    );
    assert_eq!(
        refusal(|it| it.lights.torch_density = f64::NAN),
        "`lights.torch_density` is NaN, but must be a number from 0 to 1"
    );
    assert_eq!(
        refusal(|it| it.monument.base_position = IVec3::Y * -1_000_001),
        "`monument.base_position` is [0, -1000001, 0], but must be [x, y, z], whole numbers from -1000000 to 1000000"
    );
    assert_eq!(
        refusal(|it| *it = changed(&without_caverns(), |it| it.monument.base_size = 54)),
        "`monument.base_size` is 54, but must be at least 55 when `maze.corridor_width` is 3"
    );
}

#[test]
fn a_feature_with_no_room_is_refused_with_the_settings_to_change() {
    let or_else = "or set `caverns.enabled`, `lake.enabled` and `lava.enabled` to false";
    assert_eq!(
        refusal(|it| it.monument.base_size = 90),
        format!(
            "`monument.base_size` is 90, but caverns need at least 91 when `maze.corridor_width` is 3; {or_else}"
        )
    );
    assert_eq!(
        refusal(|it| it.maze.floors = 3),
        format!("`maze.floors` is 3, but must be more than `caverns.count`, which is 3; {or_else}")
    );
    assert_eq!(
        refusal(|it| it.caverns.count = 1),
        "`caverns.count` is 1, but the lake and the lava each need a cavern; raise it, or set `lake.enabled` or `lava.enabled` to false"
    );
    assert_eq!(
        refusal(|it| [it.caverns.enabled, it.lake.enabled] = [false; 2]),
        "`caverns.enabled` is false, but the lava needs a cavern; set it to true, or set `lava.enabled` to false"
    );
}

#[test]
fn a_slope_that_cannot_be_honoured_is_refused() {
    assert_eq!(
        refusal(|it| (it.monument.slope, it.monument.step_height) = (201, 2)),
        "`monument.slope` is 201, but may be at most 200 when `monument.step_height` is 2; or set one of them to \"any\""
    );
    assert_eq!(
        refusal(|it| (it.monument.slope, it.monument.base_size) = (161, 1000)),
        "`monument.slope` is 161, but may be at most 160 when `monument.base_size` is 1000"
    );
}

#[test]
fn every_preset_plans_and_each_is_larger_than_the_last() {
    let volumes: Vec<_> = Preset::ALL
        .iter()
        .map(|preset| Plan::new(1, &preset.settings()).unwrap().bounds().volume())
        .collect();
    assert!(volumes.is_sorted_by(|a, b| a < b), "{volumes:?}");
    assert_eq!(Preset::Default.settings(), Settings::default());
}

#[test]
fn a_desert_needs_ground_between_its_rifts() {
    for rift_weight in [0, 100] {
        let mut settings = Settings::default();
        let it = &mut settings.desert;
        [it.rift_weight, it.dune_weight, it.rough_weight, it.smooth_weight] =
            [rift_weight, 0, 0, 0];
        assert_eq!(
            settings.validate().unwrap_err().to_string(),
            "`desert.dune_weight`, `desert.rough_weight` and `desert.smooth_weight` are all 0, but one must be more, since rifts cannot touch; or set `desert.enabled` to false"
        );
        settings.desert.enabled = false;
        assert_eq!(Desert::around(&Plan::new(1, &settings).unwrap()), None);
    }
}

#[test]
fn the_promised_ranges_are_valid_with_all_else_at_its_default() {
    for (width, floors) in (2..=4).flat_map(|width| (4..=12).map(move |floors| (width, floors))) {
        let mut settings = Settings::default();
        (settings.maze.corridor_width, settings.maze.floors, settings.vault.tribute) =
            (width, floors, 64);
        assert_eq!(Plan::new(1, &settings).unwrap().tribute(), 64);
    }
}

#[test]
fn each_key_sets_its_own_field_and_no_other() {
    for setting in Setting::ALL {
        let value = match setting.allowed() {
            Allowed::Whole(least, most)
                if setting.get(&Settings::default()) == Value::Number(most.into()) =>
            {
                Value::Number(least.into())
            }
            Allowed::Whole(..) if setting.key().starts_with("required_rooms.") => {
                Value::Number(1.0)
            }
            Allowed::Whole(_, most) | Allowed::WholeOrAny(_, most) => Value::Number(most.into()),
            Allowed::Switch => Value::Switch(false),
            Allowed::Between(least, _) => Value::Number(f64::from(least) + 0.5),
            Allowed::Share => Value::Number(0.125),
            Allowed::Each(_) => Value::Table(vec![("bomb".into(), Value::Number(0.5))]),
            Allowed::Cell(reach) => {
                Value::List([reach, -reach, 3].map(|axis| Value::Number(axis.into())).into())
            }
            Allowed::OneOf(words) => Value::Text(words[1].into()),
            other => panic!("no sample for {other:?}"),
        };
        let mut settings = Settings::default();
        assert!(setting.set(&mut settings, Value::List(Vec::new())).is_err());
        setting.set(&mut settings, value.clone()).unwrap();
        assert_eq!(setting.get(&settings), value);
        let needs_others_changed = ["caverns.enabled", "caverns.count"].contains(&setting.key());
        assert_eq!(settings.validate().is_err(), needs_others_changed, "{}", setting.key());
        let differing = Setting::ALL
            .iter()
            .filter(|setting| setting.get(&settings) != setting.get(&Settings::default()));
        assert_eq!(differing.map(Setting::key).collect::<Vec<_>>(), [setting.key()]);
    }
}

#[test]
fn the_widest_base_plans_at_the_farthest_position() {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.monument.base_position) =
        (1024, IVec3::splat(-1_000_000));
    (settings.maze.floors, settings.caverns.count) = (3, 2);
    let plan = Plan::new(1, &settings).unwrap();
    assert_eq!(plan.bounds().size().x, 1024);
    for marker in plan.markers().iter().filter(|marker| marker.kind.is_destination()) {
        let terrain = |cell| plan.material_at(cell).kind;
        assert!(tomb_core::Body::STANDARD.footing(&terrain, marker.at).is_some(), "{marker:?}");
    }
    assert_eq!(plan.markers_of(MarkerKind::Stairs).count(), 7);
}
