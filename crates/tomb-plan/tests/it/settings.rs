//! Contract: valid settings always plan, and others are refused with the limit named.

use tomb_core::{IVec3, MarkerKind};
use tomb_plan::*;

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
        refusal(|it| it.monument.base_size = 54),
        "`monument.base_size` is 54, but must be at least 55 when `maze.corridor_width` is 3"
    );
}

#[test]
fn each_key_sets_its_own_field_and_no_other() {
    for setting in Setting::ALL {
        let value = match setting.allowed() {
            Allowed::Whole(_, most) => Value::Number(most.into()),
            Allowed::Share => Value::Number(0.125),
            Allowed::Cell(reach) => {
                Value::List([reach, -reach, 3].map(|axis| Value::Number(axis.into())).into())
            }
            Allowed::OneOf(words) => Value::Text(words[0].into()),
            other => panic!("no sample for {other:?}"),
        };
        let mut settings = Settings::default();
        assert!(setting.set(&mut settings, Value::Switch(true)).is_err());
        setting.set(&mut settings, value.clone()).unwrap();
        assert_eq!((setting.get(&settings), settings.validate()), (value, Ok(())));
        let differing =
            Setting::ALL.iter().filter(|it| it.get(&settings) != it.get(&Settings::default()));
        assert_eq!(differing.map(Setting::key).collect::<Vec<_>>(), [setting.key()]);
    }
}

#[test]
fn the_widest_base_plans_at_the_farthest_position() {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.monument.base_position) =
        (1024, IVec3::splat(-1_000_000));
    settings.maze.floors = 2;
    let plan = Plan::new(1, &settings).unwrap();
    assert_eq!(plan.bounds().size().x, 1024);
    for marker in plan.markers().iter().filter(|marker| marker.kind.is_destination()) {
        let terrain = |cell| plan.material_at(cell).kind;
        assert!(tomb_core::Body::STANDARD.footing(&terrain, marker.at).is_some(), "{marker:?}");
    }
    assert_eq!(plan.markers_of(MarkerKind::Stairs).count(), 3);
}
