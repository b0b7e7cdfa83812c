//! Contract: every form has the footprint, the bands and the upper rooms, and what is set is built.

use proptest::prelude::*;
use tomb_core::*;
use tomb_plan::*;

use crate::tombs::*;

/// The outermost block of each layer, along a line that misses the stairs and the terrace's door.
fn flank(plan: &Plan) -> Vec<(i32, &str)> {
    let away =
        plan.feature(FeatureKind::Terrace).map_or(1, |terrace| -terrace.bounds.min.x.signum());
    let outermost = |y| {
        let row = (0..70).rev().map(|out| (out, plan.material_at([away * out, y, 6])));
        let (out, material) = row.into_iter().find(|(_, material)| !material.kind.is_empty())?;
        Some((out, material.name.as_str()))
    };
    (0..36).map_while(outermost).collect()
}

fn new_monument(form: Form, change: impl FnOnce(&mut MonumentSettings)) -> Settings {
    changed(&Settings::default(), |it| {
        (it.monument.form, it.monument.age) = (Some(form), Some(Age::New));
        change(&mut it.monument);
    })
}

#[test]
fn a_set_step_height_and_trim_spacing_are_built_exactly_in_every_form() {
    for (&form, step) in Form::ALL.iter().flat_map(|form| (1..=8).map(move |step| (form, step))) {
        let spacing = 7 + step as usize;
        let settings =
            new_monument(form, |it| (it.step_height, it.trim_spacing) = (step, spacing as u32));
        let plan = Plan::new(u64::from(step), &settings).unwrap();
        let flank = &flank(&plan)[..32];
        let mut tiers: Vec<_> = flank.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).collect();
        tiers.pop();
        assert!(tiers.iter().all(|&rise| rise == step as usize), "{form:?}: {tiers:?}");
        let gilded = (0..flank.len()).filter(|&y| flank[y].1 == "gold");
        assert!(gilded.eq((spacing - 1..flank.len()).step_by(spacing)), "{form:?}: {flank:?}");
    }
}

#[test]
fn a_set_slope_is_built_to_the_nearest_cell() {
    for (form, slope) in [Form::Stepped, Form::Smooth, Form::Steep].into_iter().zip([100, 137, 500])
    {
        let plan = Plan::new(1, &new_monument(form, |it| it.slope = slope)).unwrap();
        let flank = flank(&plan);
        for y in (2..flank.len()).filter(|&y| flank[y].0 < flank[y - 1].0) {
            let inset = flank[0].0 - flank[y].0;
            assert!((0..=1).contains(&(inset - y as i32 * 100 / slope as i32)), "{form:?} at {y}");
        }
    }
}

#[test]
fn each_age_takes_more_from_a_monument_than_the_last() {
    for &form in Form::ALL {
        let plans = [Age::New, Age::Worn, Age::Old, Age::Ruined]
            .map(|age| Plan::new(3, &new_monument(form, |it| it.age = Some(age))).unwrap());
        let voxels = plans.each_ref().map(Voxels::carve);
        let above = voxels[0].region.layers(0, voxels[0].region.max.y);
        let changes = voxels
            .each_ref()
            .map(|aged| above.cells().filter(|&cell| aged.id(cell) != voxels[0].id(cell)).count());
        assert!(changes.is_sorted_by(|a, b| a < b), "{form:?}: {changes:?}");
    }
}

#[test]
fn nine_default_tombs_in_ten_have_upper_rooms_unless_they_are_switched_off() {
    let has_them = |plan: &Plan| plan.feature(FeatureKind::UpperChamber).is_some();
    assert!((0..100).map(default_tomb).filter(has_them).count() >= 90);
    let without = changed(&Settings::default(), |it| it.monument.upper_rooms = false);
    assert!(!has_them(&Plan::new(1, &without).unwrap()));
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_monument_covers_its_base_and_its_halls(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let (voxels, base) = (Voxels::carve(&plan), settings.monument.base_position);
        let footprint = plan.parts().body.layers(base.y, base.y + 1);
        assert_eq!([footprint.size().x, footprint.size().z], [settings.monument.base_size as i32; 2]);
        assert!(footprint.cells().all(|cell| voxels.id(cell) != MaterialId::UNTOUCHED));
        assert_eq!(settings.monument.form.unwrap_or(plan.design().form), plan.design().form);

        let rooms = plan.feature(FeatureKind::UpperChamber).map(|room| room.bounds);
        for room in rooms.into_iter().chain([plan.entrance_hall()]) {
            assert!(room.grown([1; 3]).cells().all(|cell| voxels.id(cell) != MaterialId::UNTOUCHED));
        }
        for terrace in plan.markers_of(MarkerKind::Terrace) {
            let mut sky = (terrace.at.y..voxels.region.max.y).map(|y| voxels.kind_at(terrace.at.with_y(y)));
            assert!(sky.all(MaterialKind::is_empty), "{terrace:?}");
        }
    }
}
