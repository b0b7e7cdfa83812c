//! Contract: every tomb passes the audit, and has its lights where its plan says.

use proptest::prelude::*;
use tomb_audit::{Brief, audit};
use tomb_core::*;
use tomb_nav::{NavGraph, PathOutcome, Pathfinder};
use tomb_plan::{Plan, Preset, Settings, VaultDesign};

use crate::tombs::*;

fn assert_playable(plan: &Plan) {
    let mut brief = Brief::new(plan.settings().monument.base_position.y, plan.markers());
    // The highest that any tomb may ask, whatever this one does.
    brief.tribute = 64;
    assert_eq!(audit(&tomb_audit::Voxels::carve(plan.blueprint()).unwrap(), &brief), []);

    for anchor in plan.wall_anchors() {
        let expected = if anchor.lit { "torch" } else { "air" };
        assert_eq!(plan.material_at(anchor.at).name, expected, "{anchor:?}");
        assert!(
            plan.material_at(anchor.at - anchor.facing.step()).is_opaque(),
            "no wall behind {anchor:?}"
        );
    }
    for brazier in plan.markers_of(MarkerKind::Brazier) {
        assert_eq!(plan.material_at(brazier.at).name, "brazier", "{brazier:?}");
        let under = plan.material_at(brazier.at - IVec3::Y);
        assert_eq!(under.kind, MaterialKind::Solid, "{brazier:?} floats");
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn any_tomb_can_be_played(seed: u64, settings in any_settings()) {
        assert_playable(&Plan::new(seed, &settings).unwrap());
    }
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn default_tombs_can_be_played(seed: u64) {
        assert_playable(&default_tomb(seed));
    }

    #[test]
    fn the_monument_can_be_climbed_and_each_floor_has_gold_on_its_route(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let (voxels, ground) = (Voxels::carve(&plan), plan.entrance().at.y);
        let on_level_ground = |cell: IVec3| if cell.y < ground { MaterialKind::Solid } else { voxels.kind_at(cell) };
        let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, voxels.region.layers(ground, voxels.region.max.y)).unwrap();
        graph.bake(&on_level_ground, u32::MAX);
        let rim = (plan.shaft().min - 1).with_y(plan.shaft().max.y);
        assert_eq!(Pathfinder::new().find(&graph, plan.entrance().at, rim, u32::MAX).outcome, PathOutcome::Reached);

        for floor in plan.floors() {
            let stairs_head = floor.grid().cells(floor.stairs_down().head());
            let band = stairs_head.grown([1, 0, 1]).moved([0, 3, 0]);
            assert!(band.cells().any(|cell| voxels.material(cell).name == "gold"), "floor {}", floor.floor());
        }
    }
}

#[test]
fn the_smallest_base_can_be_played_with_the_fewest_floors_and_the_most() {
    for (floors, river) in [(1, false), (64, true)] {
        let mut settings = without_caverns();
        settings.river.enabled = river;
        (settings.monument.base_size, settings.maze.corridor_width, settings.maze.floors) =
            (46, 2, floors);
        assert_playable(&Plan::new(1, &settings).unwrap());
    }
}

#[test]
fn the_least_room_for_caverns_can_be_played_with_one_on_every_floor() {
    for (corridor_width, base_size) in [(2, 86), (3, 91), (4, 106), (5, 105), (6, 118)] {
        let mut settings = Settings::default();
        (settings.maze.corridor_width, settings.monument.base_size) =
            (corridor_width, base_size - 1);
        assert!(settings.validate().is_err());
        (settings.monument.base_size, settings.monument.step_height) = (base_size, 1);
        (settings.maze.floors, settings.caverns.count) = (7, 6);
        assert_playable(&Plan::new(u64::from(corridor_width), &settings).unwrap());
    }
}

#[test]
fn no_design_of_vault_has_a_place_that_cannot_be_left() {
    let tiny = Preset::Tiny.settings();
    for (&design, seed) in
        VaultDesign::ALL.iter().flat_map(|design| [15_160, 19_765].map(|seed| (design, seed)))
    {
        assert_playable(
            &Plan::new(seed, &changed(&tiny, |it| it.vault.design = Some(design))).unwrap(),
        );
    }
}
