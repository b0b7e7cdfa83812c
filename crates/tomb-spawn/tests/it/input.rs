//! Bad input.

use std::time::Duration;

use tomb_spawn::{tomb_core::*, tomb_nav::NavGraph, *};

use crate::worlds::*;

fn message<S>(
    mut settings: S,
    spoil: fn(&mut S),
    check: fn(&S) -> Result<(), SpawnError>,
) -> String {
    check(&settings).unwrap();
    spoil(&mut settings);
    check(&settings).unwrap_err().to_string()
}

#[test]
fn an_error_names_the_field_the_value_and_the_range() {
    // Contract: the defaults are valid, and a mistake can be found from its message.
    let spawn = |spoil| message(SpawnSettings::<&str>::default(), spoil, SpawnSettings::validate);
    let messages = [
        spawn(|it| it.bands[2].entries[1].width = 0),
        spawn(|it| it.max_distance = Some(3.0)),
        message(NestSettings::new(0), |it| it.swell_time *= 10, NestSettings::validate),
        message(PortalSettings::new(0), |it| it.cap = 2000, PortalSettings::validate),
        message(LandingSettings::default(), |it| it.gravity = f32::NAN, LandingSettings::validate),
        message(
            ScatterSettings::default(),
            |it| it.props.push(PropEntry::new(0, 1, [1, 33])),
            ScatterSettings::validate,
        ),
    ];
    let expected = [
        "`bands[2].entries[1].width` is 0, but must be from 1 to 8",
        "`max_distance` is 3, but must be from 12 to 256",
        "`swell_time` is 12s, but must be from 0ns to 6s",
        "`cap` is 2000, but must be from 0 to 1024",
        "`gravity` is NaN, but must be from 0.1 to 100",
        "`props[0].footprint[1]` is 33, but must be from 1 to 32",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn boxes_that_would_take_for_ever_are_refused() {
    // Contract: no call hangs.
    let settings = one_band(Entry::new(0, 1), 100, 1);
    let new = |origin, bounds| Spawner::new(1, origin, bounds, settings.clone()).unwrap_err();
    assert!(matches!(new(IVec3::ZERO, CellBox::SPACE), SpawnError::TooLarge(_)));
    assert!(matches!(new(IVec3::MAX, CellBox::EMPTY), SpawnError::OutOfSpace(_)));
    assert!(matches!(new(IVec3::ZERO, CellBox::cell(IVec3::MIN)), SpawnError::OutOfSpace(_)));
    assert!(Scatter::<u8>::new(1, CellBox::SPACE, Default::default()).is_err());
}

#[test]
fn extreme_cells_points_and_unchecked_settings_cause_no_panic() {
    // Contract: nothing overflows, and nothing appears outside space.
    let (seed, bounds) = (Seed::from(1), CellBox::new([-9; 3], [9; 3]));
    let mut graph = NavGraph::new(Body::STANDARD, [0; 3], bounds).unwrap();
    graph.bake(&plain, u32::MAX);
    let settings = one_band(Entry::new(0, 1), 100, 1);
    for real in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 0.0] {
        let players = [Vec3::splat(real), Vec3::ZERO];
        for cell in [IVec3::MIN, IVec3::MAX] {
            let finder = SpotFinder::new(1, CellBox::SPACE.min, &settings).unwrap();
            assert_eq!(finder.in_chunk(&plain, top_floor, cell), []);
            let mut spawner = Spawner::new(1, [0; 3], bounds, settings.clone()).unwrap();
            assert_eq!(spawner.search(&plain, top_floor, &players).total, 8);

            let mut nest = NestSettings::new(0);
            (nest.interval, nest.cap, nest.trigger_range) = (Duration::ZERO, u32::MAX, real);
            let scene = Scene::new(&seed, !cell, &plain, &players);
            assert_eq!(Nest::new(cell, 0).tick(Duration::MAX, &nest, &scene, 0, |_| false), []);

            let (area, props) = (CellBox::new(cell, cell), [PropEntry::new(0, 1, [3, 3])]);
            let mut scatter = Scatter::new(1, area, ScatterSettings::new(props, 2)).unwrap();
            assert!(scatter.run(&plain, |_| true, u32::MAX).is_done());
        }
        let mut rules = LandingSettings::default();
        (rules.gravity, rules.search_radius, rules.clearance) = (real, real, real);
        for feet in players {
            let state = Landing::new(feet).tick(Duration::MAX, &rules, &plain, &graph);
            assert!(matches!(state, LandingState::Navigating(_) | LandingState::Recycled(_)));
        }
    }
}
