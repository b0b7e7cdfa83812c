//! Contract: a search gives just the seeds whose whole plans meet its conditions.

use proptest::prelude::*;
use tomb_core::Seed;
use tomb_plan::*;

use crate::{rooms::crowded, tombs::*};

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn every_measure_and_operator_agrees_with_the_whole_plan(seed: u32, number: u64) {
        let (settings, seeds) = (crowded(number, 0), u64::from(seed)..u64::from(seed) + 6);
        let all: Vec<_> = seeds.clone().map(|seed| Plan::new(seed, &settings).unwrap().measures()).collect();
        let stream = &mut Seed::from(number).stream("operators");
        for (index, (name, wanted)) in all[0].iter().enumerate() {
            let choice = if matches!(wanted, Value::Number(_)) { 6 } else { 2 };
            let operator = ["=", "!=", "<", "<=", ">", ">="][stream.below(choice) as usize];
            let meets = |found: &Value| match (operator, found, wanted) {
                ("=", ..) => found == wanted,
                ("!=", ..) => found != wanted,
                (_, Value::Number(a), Value::Number(b)) => operator.contains(if a < b { '<' } else if a > b { '>' } else { '=' }),
                _ => false,
            };
            let expected = seeds.clone().zip(&all).filter(|(_, measures)| meets(&measures[index].1));
            let search = Search::new(&settings, [format!("{name}{operator}{wanted}"), "route_length>0".into()]).unwrap();
            assert!(search.find(seeds.clone()).eq(expected.map(|(seed, _)| seed)), "{name}{operator}{wanted}");
        }
    }
}

#[test]
fn a_condition_is_read_as_it_is_typed_or_refused_with_the_cause() {
    let search = |condition: &str| Search::new(&Settings::default(), [condition]);
    let found = |condition| search(condition).unwrap().find(0..40).collect::<Vec<u64>>();
    assert_eq!(found(" Monument.Form == 'Bent' "), found("monument.form=bent"));
    assert_eq!(found("rooms.statue-gallery >= 5.0"), found("rooms.statue_gallery>4"));
    for (condition, message) in [
        ("rout_length>3", "unknown measure `rout_length`; the nearest is `route_length`"),
        ("crypts>3", "the nearest is `rooms.crypt`"),
        ("form=bent", "the nearest is `monument.form`"),
        ("rooms", "`rooms` is no condition"),
        ("rooms=>3", "the measure takes a number"),
        ("rooms>nan", "the measure takes a number"),
        ("monument.form=bend", "takes = or != and one of stepped, smooth, bent,"),
        ("monument.form>bent", "takes = or !="),
    ] {
        let error = search(condition).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
