//! Contract: a tomb has the gates that its settings ask for, and what the plan says of them holds in its
//! voxels.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;
use tomb_core::*;
use tomb_plan::*;

use crate::{random_rooms::Draft, tombs::*};

fn count(plan: &Plan, kind: GateKind) -> u32 {
    plan.gates().iter().filter(|gate| gate.kind == kind).count() as u32
}

#[test]
fn default_tombs_have_a_chain_of_six_short_cuts_secrets_and_every_cycle_between_them() {
    let mut cycles = BTreeMap::new();
    for plan in (0..100 * u64::from(cases(1).cases)).map(default_tomb) {
        let counts = GateKind::ALL.iter().map(|&kind| count(&plan, kind));
        assert!(counts.eq([4, 4, 5, 4]) && plan.solution().count() == 6, "seed {}", plan.seed());
        let chain = Vec::from_iter(plan.solution().filter_map(|(_, gate)| gate.cycle));
        *cycles.entry(chain).or_insert(0) += 1;
        let doors = plan.gates().iter().filter_map(|gate| gate.sign);
        assert!(doors.eq(Sign::ALL.iter().copied()));
    }
    assert!(cycles.len() > 80 && BTreeSet::from_iter(cycles.keys().flatten()).len() == 5);
}

#[test]
fn most_locks_are_seen_before_their_needs_and_most_needs_are_guarded() {
    let [mut needs, mut on_the_band, mut guarded] = [0; 3];
    for plan in (0..30).map(default_tomb) {
        for (_, gate) in plan
            .solution()
            .filter(|it| (it.1.cycle, it.1.sign.is_some()) != (Some(Cycle::Cage), true))
        {
            let floor = &plan.floors()[usize::from(gate.floor.0)];
            for &need in &gate.needs {
                let square = floor.grid().square_at(need).unwrap();
                let place = floor
                    .rooms()
                    .iter()
                    .map(|room| room.squares)
                    .find(|it| it.contains(square))
                    .unwrap_or(square.into());
                let around = floor.grid().cells(place).grown([3; 3]);
                needs += 1;
                on_the_band += u32::from(floor.route().iter().any(|&it| place.contains(it)));
                guarded += u32::from(
                    plan.markers_of(MarkerKind::Trap).any(|trap| around.contains(trap.at)),
                );
            }
        }
    }
    assert!(
        100 * on_the_band < 5 * needs && 100 * guarded > 90 * needs,
        "{on_the_band} and {guarded} of {needs}"
    );
}

#[test]
fn with_gates_off_there_is_no_block_marker_or_grate_of_one() {
    let plan = Plan::new(7, &changed(&Settings::default(), |it| it.gates.enabled = false)).unwrap();
    assert!(plan.gates().is_empty() && plan.zones().iter().all(|zone| zone.stage == 0));
    assert!(plan.markers().iter().all(|marker| !marker.kind.is_need()));
    let voxels = Voxels::carve(&plan);
    assert!(plan.bounds().cells().all(|cell| voxels.kind_at(cell) != MaterialKind::Gate));
    assert!(
        plan.shaft().cells().all(|cell| voxels.material(cell).name != "grate")
            && plan.vault_door().is_some()
    );
}

fn crypt() -> Draft {
    Draft::new([7, 4, 7], 1)
        .with_doorway(CellBox::new([2, 0, 6], [4, 3, 7]))
        .with(CellBox::cell([1, 0, 1]), "coffin")
        .with_marker(MarkerKind::Loot, [2, 0, 1])
        .with_marker(MarkerKind::Key, [4, 0, 2])
        .with_marker(MarkerKind::Lever, [4, 0, 4])
}

#[test]
fn a_users_room_holds_a_key_a_lever_and_loot() {
    let (mut room, mut used) = (crypt().room("crypt"), 0);
    (room.weight, room.least, room.floors) = (0, 1, 0..=1);
    let settings = changed(&Settings::default(), |it| it.rooms = vec![room]);
    for plan in (0..20).map(|seed| Plan::new(seed, &settings).unwrap()) {
        let bounds = plan.placed_rooms()[0].bounds;
        let [container] =
            Vec::from_iter(plan.containers().iter().filter(|it| bounds.contains(it.at)))[..]
        else {
            panic!()
        };
        assert!(plan.material_at(container.at).name == "coffin" && !container.items.is_empty());
        used += plan
            .gates()
            .iter()
            .flat_map(|gate| &gate.needs)
            .filter(|&&need| bounds.contains(need))
            .count();
        let voxels = tomb_audit::Voxels::carve(plan.blueprint()).unwrap();
        assert_eq!(tomb_audit::audit(&voxels, &tomb_audit::Brief::new(0, plan.markers())), []);
    }
    assert!(used >= 36, "{used} of 40");

    for (draft, fault) in [
        (crypt().with(CellBox::cell([1, 0, 1]), "urn"), CellFault::NoContainer),
        (crypt().with(CellBox::cell([4, 0, 2]), "coins"), CellFault::NoFloor(MarkerKind::Key)),
        (crypt().with(CellBox::cell([5, 0, 5]), "bars"), CellFault::Gate),
    ] {
        assert!(
            matches!(draft.room("crypt").validate(), Err(RoomError::Cell { fault: found, .. }) if found == fault)
        );
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_stages_and_the_zones_are_those_of_a_walk_through_the_voxels(seed: u64, mut settings in any_settings()) {
        (settings.gates.enabled, settings.maze.floors) = (true, settings.maze.floors.min(settings.caverns.count + 2));
        prop_assume!(settings.validate().is_ok());
        let (plan, wanted) = (Plan::new(seed, &settings).unwrap(), &settings.gates);
        let most = [wanted.key_doors, wanted.lever_gates, wanted.barred_doors, wanted.secret_walls];
        assert!(GateKind::ALL.iter().zip(most).all(|(&kind, most)| count(&plan, kind) <= most));
        let possible = wanted.depth.min(wanted.key_doors + wanted.lever_gates);
        assert!((possible.min(settings.maze.floors)..=possible).contains(&(plan.solution().count() as u32)));

        let voxels = Voxels::carve(&plan);
        let blocks = plan.bounds().cells().filter(|&cell| voxels.kind_at(cell) == MaterialKind::Gate);
        assert_eq!(blocks.count() as u64, plan.gates().iter().map(|gate| gate.bounds.volume()).sum::<u64>());
        let (zones, start) = (plan.zones(), &plan.floors()[0]);
        let mut reached = HashSet::from([start.grid().cells(start.stairs_up().foot()).centre()]);
        for stage in 0..=plan.solution().count() as u32 {
            // No optional gate is needed for anything.
            let terrain = |cell| match voxels.kind_at(cell) {
                MaterialKind::Gate if plan.solution().any(|(_, it)| it.stage < stage && it.bounds.contains(cell)) => MaterialKind::Air,
                MaterialKind::Untouched => MaterialKind::Solid,
                kind => kind,
            };
            let mut open = Vec::from_iter(reached.iter().copied());
            while let Some(cell) = open.pop() {
                open.extend(Body::STANDARD.safe_moves(&terrain, cell).into_iter().map(|step| step.to).filter(|&to| reached.insert(to)));
            }
            for gate in plan.gates() {
                assert_eq!(gate.needs.iter().all(|need| reached.contains(need)), gate.stage <= stage, "{gate:?}");
                assert!(gate.needs.iter().all(|&need| voxels.material(need - IVec3::Y).hardness.is_none()));
                assert!(gate.stage > stage || reached.contains(&gate.front()), "{gate:?}");
            }
            for zone in &zones {
                let floor = &plan.floors()[usize::from(zone.floor.0)];
                for &square in zone.squares.iter().filter(|&&it| floor.kind(it) == Some(SquareKind::Corridor)) {
                    assert_eq!(reached.contains(&floor.grid().cells(square).centre()), zone.stage <= stage);
                }
            }
        }
    }
}
