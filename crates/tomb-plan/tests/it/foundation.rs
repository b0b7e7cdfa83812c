//! Contract: on any ground within the limits, a founded tomb is held up, open to the sky, and can
//! be played from the host's ground. Other ground is refused with the reason.

use proptest::prelude::*;
use tomb_audit::{Brief, Fault, Ground, Rule, audit};
use tomb_core::*;
use tomb_plan::*;

use crate::{hills::*, tombs::*};

fn small_tomb(seed: u64, facing: Facing) -> Plan {
    let (mut settings, mut stream) = (without_caverns(), Seed::from(seed).stream("small tomb"));
    settings.maze.corridor_width = stream.between(2, 3) as u32;
    settings.maze.floors = 1;
    settings.river.enabled = stream.chance(1, 2);
    let monument = &mut settings.monument;
    monument.base_size = 28 + 9 * settings.maze.corridor_width + stream.below(4);
    monument.step_height = stream.between(1, 8) as u32;
    monument.base_position = [(); 3].map(|()| stream.between(-900_000, 900_000)).into();
    monument.facing = facing;
    Plan::new(seed, &settings).unwrap()
}

fn base_of(plan: &Plan) -> IVec3 {
    plan.settings().monument.base_position
}

fn faults(plan: &Plan, ground: &dyn Fn(i32, i32) -> i32) -> Vec<Fault> {
    let mut brief = Brief::new(Ground::Heights(ground), plan.markers());
    brief.tribute = plan.tribute();
    audit(&tomb_audit::Voxels::carve(plan.blueprint()).unwrap(), &brief)
}

fn assert_founded(bare: &Plan, ground: &dyn Fn(i32, i32) -> i32) {
    let plan = bare.with_foundation(ground).unwrap();
    assert_eq!(faults(&plan, ground), []);

    let (before, after, base) = (Voxels::carve(bare), Voxels::carve(&plan), base_of(bare));
    let in_world = |cell: IVec3| match after.kind_at(cell) {
        MaterialKind::Untouched if cell.y < ground(cell.x, cell.z) => MaterialKind::Solid,
        kind => kind,
    };
    for cell in bare.bounds().cells() {
        let (was, under) = (before.id(cell), cell - IVec3::Y);
        if was != MaterialId::UNTOUCHED {
            assert_eq!(after.id(cell), was, "the tomb has changed at {cell}");
        }
        // Around the tomb, the world is as level ground would be: nothing hangs, shows or is buried.
        let beside = Facing::ALL.map(|way| cell + way.step()).into_iter().chain([under]);
        for next in beside.filter(|_| was != MaterialId::UNTOUCHED) {
            if before.id(next) == MaterialId::UNTOUCHED {
                assert_eq!(in_world(next).blocks_bodies(), next.y < base.y, "at {next}");
            }
        }
    }
    for column in plan.bounds().layers(base.y, base.y + 1).cells() {
        let top = (ground(column.x, column.z)..base.y).map(|y| column.with_y(y));
        let mut added = top.take_while(|&cell| before.id(cell) == MaterialId::UNTOUCHED);
        let _ = added.by_ref().find(|&cell| !in_world(cell).blocks_bodies());
        assert!(added.all(|cell| !in_world(cell).blocks_bodies()), "stone hangs over {column}");
    }

    let foot = plan.approach().unwrap().at;
    assert_eq!(foot.y, ground(foot.x, foot.z));
    assert!(walks_away(&in_world, foot, |cell| after.id(cell - IVec3::Y) == MaterialId::UNTOUCHED));
}

/// Whether a body gets 10 cells from `foot` on the host's own ground, by moves that it can undo.
fn walks_away(world: &impl Terrain, foot: IVec3, is_hosts: impl Fn(IVec3) -> bool) -> bool {
    let onward = |from| Body::STANDARD.safe_moves(world, from).into_iter().map(|step| step.to);
    let (mut seen, mut open) = (vec![foot], vec![foot]);
    while let Some(from) = open.pop() {
        if (from - foot).with_y(0).abs().max_element() >= 10 && is_hosts(from) {
            return true;
        }
        for to in onward(from).filter(|&to| onward(to).any(|back| back == from)) {
            // Not up the stair.
            if !seen.contains(&to) && (is_hosts(to) || (to - foot).abs().max_element() < 10) {
                seen.push(to);
                open.push(to);
            }
        }
    }
    false
}

proptest! {
    #![proptest_config(cases(1))]

    #[test]
    fn a_tomb_facing_any_way_can_be_played_on_any_ground(seed: u64) {
        for (number, form) in (0..).zip(Landform::ALL) {
            for facing in Facing::ALL {
                let seed = seed.wrapping_add(4 * number + facing as u64);
                println!("{form:?}, seed {seed}, facing {facing:?}");
                let bare = small_tomb(seed, facing);
                assert_founded(&bare, &hills(form, seed, base_of(&bare)));
            }
        }
    }

    #[test]
    fn a_tomb_of_any_settings_can_be_played_on_hills(seed: u64, settings in any_settings()) {
        let (bare, form) = (Plan::new(seed, &settings).unwrap(), Landform::ALL[(seed % 8) as usize]);
        assert_founded(&bare, &hills(form, seed, base_of(&bare)));
    }
}

#[test]
fn without_a_foundation_the_entrance_hangs_or_is_buried() {
    let bare = small_tomb(1, Facing::South);
    let base = base_of(&bare);
    for tilt in [-1, 1] {
        let slope = |_, z: i32| base.y + tilt * (z - base.z) / 3 + tilt * 12;
        let is_cut_off =
            |fault: &Fault| fault.rule == Rule::Routes && fault.at == bare.entrance().at;
        assert!(faults(&bare, &slope).iter().any(is_cut_off));
        assert_founded(&bare, &slope);
    }
}

#[test]
fn a_gully_that_the_plinth_dams_gets_vines_and_a_smooth_slope_none() {
    let bare = small_tomb(7, Facing::South);
    let base = base_of(&bare);
    let slope = |x: i32, _| base.y + (x - base.x).div_euclid(4);
    let gully = |x, z| slope(x, z) - if z == base.z { 14 } else { 0 };
    let vines = |plan: &Plan| plan.markers_of(MarkerKind::Vine).count();
    assert_eq!(vines(&bare.with_foundation(slope).unwrap()), vines(&bare));
    assert_founded(&bare, &gully);

    let plan = bare.with_foundation(gully).unwrap();
    let (vine, mut parts) = (materials().id("vine"), plan.parts().clone());
    let mut strokes = plan.blueprint().strokes().to_vec();
    strokes.retain(|stroke| {
        Some(stroke.material) != vine || bare.blueprint().strokes().contains(stroke)
    });
    parts.blueprint = Blueprint::new(base, materials(), strokes).unwrap();
    assert_eq!(faults(&Plan::from_parts(parts).unwrap(), &gully)[0].rule, Rule::Falls);
}

#[test]
fn level_ground_at_the_base_needs_no_stroke() {
    let bare = small_tomb(2, Facing::East);
    let level = |_, _| base_of(&bare).y;
    let plan = bare.with_foundation(level).unwrap();
    assert_eq!(plan.blueprint(), bare.blueprint());
    assert_eq!(plan.markers(), [bare.markers(), &[*plan.approach().unwrap()]].concat());
    assert_eq!(faults(&plan, &level), []);
}

#[test]
fn ground_at_the_limit_is_met_and_past_it_is_refused() {
    let bare = small_tomb(3, Facing::West);
    let base = base_of(&bare);
    for sign in [-1, 1] {
        assert_founded(&bare, &|_, _| base.y + sign * 128);
        let result = bare.with_foundation(|_, _| base.y + sign * 129);
        assert!(matches!(result, Err(FoundationError::NoApproach { .. })));
    }
    for height in [base.y - 129, base.y + 129, i32::MIN, i32::MAX] {
        let well = |x, z| if (x, z) == (base.x, base.z) { height } else { base.y };
        assert_eq!(
            bare.with_foundation(well).unwrap_err().to_string(),
            format!(
                "the ground at x {}, z {} is at height {height}, more than 128 from the base at {}",
                base.x, base.z, base.y
            )
        );
    }
}

#[test]
fn a_stair_turns_aside_from_a_slope_that_falls_as_fast_as_it_does() {
    let bare = small_tomb(4, Facing::South);
    let base = base_of(&bare);
    let scree = |_, z: i32| base.y - (z - base.z);
    assert_founded(&bare, &scree);
    assert_eq!(bare.with_foundation(scree).unwrap().approach().unwrap().facing, Facing::West);
}

#[test]
fn ground_that_cannot_be_walked_a_level_and_a_second_foundation_are_refused() {
    let bare = small_tomb(5, Facing::North);
    let base = base_of(&bare);
    let spikes = bare.with_foundation(|x, z| base.y + (x + z).rem_euclid(2) * 4).unwrap_err();
    assert!(spikes.to_string().starts_with("no stair of up to 192 cells from the forecourt at"));

    let plan = bare.with_foundation(|_, _| base.y - 5).unwrap();
    assert_eq!(plan.with_foundation(|_, _| base.y), Err(FoundationError::AlreadyFounded));

    let PlanParts { seed, settings, blueprint, .. } = bare.parts().clone();
    let level = Plan::from_parts(PlanParts::new(seed, settings, blueprint, vec![*bare.entrance()]));
    assert_eq!(level.unwrap().with_foundation(|_, _| 0), Err(FoundationError::NotATomb));
}

#[test]
fn a_foundation_is_the_same_at_any_base_position() {
    let hashes = [IVec3::ZERO, IVec3::new(-999_983, 77, 1_000_000)].map(|base| {
        let settings = changed(small_tomb(6, Facing::East).settings(), |it| {
            it.monument.base_position = base;
        });
        let plan = Plan::new(6, &settings).unwrap();
        let plan = plan.with_foundation(hills(Landform::Gullies, 6, base)).unwrap();
        tomb_voxel::voxel_hash(plan.blueprint(), plan.bounds())
    });
    assert_eq!(hashes[0], hashes[1]);
}
