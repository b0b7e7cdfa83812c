//! Contract: every feature that is switched on is there, where the plan says, and does its job.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use tomb_core::*;
use tomb_nav::{NavGraph, PathOutcome, Pathfinder};
use tomb_plan::*;
use tomb_voxel::World;

use crate::tombs::*;

fn bounds_of(plan: &Plan, kind: FeatureKind) -> CellBox {
    plan.feature(kind).unwrap_or_else(|| panic!("no {kind:?}")).bounds
}

fn count(voxels: &Voxels, cells: CellBox, name: &str) -> usize {
    cells.cells().filter(|&cell| voxels.material(cell).name == name).count()
}

/// The moves of a way that keeps within `region`, if there is one.
fn way(
    terrain: &impl Terrain,
    body: Body,
    region: CellBox,
    [from, to]: [IVec3; 2],
) -> Option<Vec<MoveKind>> {
    let mut graph = NavGraph::new(body, region.min, region).unwrap();
    graph.bake(terrain, u32::MAX);
    let path = Pathfinder::new().find(&graph, from, to, u32::MAX);
    (path.outcome == PathOutcome::Reached)
        .then(|| path.waypoints.iter().map(|waypoint| waypoint.kind).collect())
}

/// The doorway into a floor's cavern, and the head of the stairs behind it.
fn across(plan: &Plan, floor: Floor) -> [IVec3; 2] {
    let layout = &plan.floors()[usize::from(floor.0)];
    let doorway = plan.markers_of(MarkerKind::Cavern).find(|marker| marker.floor == floor).unwrap();
    [doorway.at, layout.grid().cells(layout.stairs_down().head()).centre()]
}

fn assert_complete(plan: &Plan) {
    let (settings, voxels) = (plan.settings(), &Voxels::carve(plan));
    let (lake, river) = (&settings.lake, settings.river.enabled);
    let caverns = if settings.caverns.enabled { settings.caverns.count as usize } else { 0 };
    let [cascade, bridge] = [lake.cascade, lake.bridge].map(|on| usize::from(on && lake.enabled));
    let sealed = usize::from(river && settings.vault.sealed);
    use FeatureKind::*;
    for (kind, wanted, material, marker) in [
        (Cavern, caverns, "brazier", MarkerKind::Cavern),
        (Lake, lake.enabled.into(), "water", MarkerKind::Lake),
        (Cascade, cascade, "cascade", MarkerKind::Cascade),
        (PlankBridge, bridge, "planks", MarkerKind::PlankBridge),
        (Lava, settings.lava.enabled.into(), "lava", MarkerKind::Lava),
        (Gateway, river.into(), "air", MarkerKind::Gateway),
        (Grotto, river.into(), "brazier", MarkerKind::River),
        (River, river.into(), "water", MarkerKind::River),
        (StoneBridge, river.into(), "limestone", MarkerKind::StoneBridge),
        (VaultDoor, sealed, "offering_door", MarkerKind::VaultDoor),
        (Vault, river.into(), "gold", MarkerKind::Vault),
    ] {
        let features: Vec<_> =
            plan.features().iter().filter(|feature| feature.kind == kind).collect();
        assert_eq!(features.len(), wanted, "{kind:?}");
        for feature in features {
            assert!(count(voxels, feature.bounds, material) > 0, "{feature:?}");
            assert!(
                plan.markers_of(marker).any(|marker| marker.floor == feature.floor),
                "{feature:?}"
            );
        }
    }
    // These materials are nowhere but in their feature's box.
    for (kind, name) in
        [(Cascade, "spray"), (PlankBridge, "planks"), (Lava, "lava"), (VaultDoor, "offering_door")]
    {
        let cells = plan.feature(kind).map_or(CellBox::EMPTY, |feature| {
            feature.bounds.grown([i32::from(kind == Cascade); 3])
        });
        assert_eq!(count(voxels, voxels.region, name), count(voxels, cells, name), "{name}");
    }
    assert_eq!(plan.vault_door().is_some(), sealed == 1);
    let door = plan.vault_door().unwrap_or(CellBox::EMPTY);
    assert!(door.cells().all(|cell| voxels.kind_at(cell) == MaterialKind::Door));

    assert_eq!(plan.markers_of(MarkerKind::Vine).count() > 0, settings.vines.enabled);
    for vine in plan.markers_of(MarkerKind::Vine) {
        let upward = (0..).map(|up| voxels.kind_at(vine.at + IVec3::Y * up));
        let mut above = upward.enumerate().skip_while(|&(_, kind)| kind == MaterialKind::Climbable);
        assert!(
            matches!(above.next(), Some((1.., MaterialKind::Solid))),
            "{vine:?} hangs from nothing"
        );
    }
    if let Some(foot) = plan.markers_of(MarkerKind::Cascade).next() {
        let sheet = bounds_of(plan, Cascade);
        assert_eq!(count(voxels, sheet, "cascade") as u64, sheet.volume());
        for cell in sheet.layers(sheet.min.y, sheet.max.y - 1).cells() {
            let behind = voxels.kind_at(cell - foot.facing.step());
            assert_eq!(behind, MaterialKind::Solid, "no wall at {cell}");
            assert_eq!(voxels.kind_at(cell.with_y(sheet.min.y - 1)), MaterialKind::Water);
        }
    }
    if river {
        // From the bridge, the water leads to both ends of the grotto.
        let (water, grotto) = (bounds_of(plan, River), bounds_of(plan, Grotto));
        let along = plan.entrance().facing.turned(1).step().abs();
        assert!(water.size().dot(along) >= grotto.size().dot(along) - 4);
        assert!(water.size().dot(along) >= settings.monument.base_size.min(188) as i32 - 14);
        let on_axis = settings.monument.base_position * along;
        for kind in [Gateway, StoneBridge, Vault] {
            let cells = bounds_of(plan, kind);
            assert!(cells.contains(cells.min * (1 - along) + on_axis), "{kind:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn each_switch_puts_its_feature_in_the_tomb_or_leaves_it_out(seed: u64, settings in any_settings()) {
        assert_complete(&Plan::new(seed, &settings).unwrap());
    }

    #[test]
    fn the_descent_leads_through_each_cavern_on_foot_but_for_the_lake(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let (voxels, mut walker) = (&Voxels::carve(&plan), Body::STANDARD);
        (walker.leap, walker.swims, walker.climbs) = (0, false, false);
        for cavern in plan.features().iter().filter(|feature| feature.kind == FeatureKind::Cavern) {
            let layout = &plan.floors()[usize::from(cavern.floor.0)];
            let before_head = layout.route()[layout.route().len() - 2];
            assert_eq!(layout.kind(before_head), Some(SquareKind::Cavern));
            assert_eq!(layout.exits(layout.stairs_down().head()).count(), 2);

            let (region, ends) = (cavern.bounds.grown([12, 2, 12]), across(&plan, cavern.floor));
            let has = |kind| plan.feature(kind).is_some_and(|feature| feature.floor == cavern.floor);
            if has(FeatureKind::PlankBridge) {
                let mut no_climber = Body::STANDARD;
                no_climber.climbs = false;
                assert!(way(voxels, no_climber, region, ends).unwrap().contains(&MoveKind::Leap));
                // Whoever misses lands in water, and swims back to the doorway with no vine.
                let [brink, beyond] = plan.markers_of(MarkerKind::PlankBridge).collect::<Vec<_>>()[..] else { panic!() };
                let (splash, footing) = no_climber.fall(voxels, brink.at + brink.facing.step(), 20);
                assert!(footing.unwrap().water);
                no_climber.leap = 0;
                assert!(way(voxels, no_climber, region, [splash, ends[0]]).is_some());
                assert!(way(voxels, no_climber, cavern.bounds.grown([1; 3]), [ends[0], beyond.at]).is_none());
            } else if !has(FeatureKind::Lake) {
                assert!(way(voxels, walker, region, ends).is_some(), "{cavern:?}");
            }
        }
    }
}

#[test]
fn every_default_tomb_has_every_feature_and_seeds_differ_in_where() {
    let plans: Vec<_> = (0..12).map(default_tomb).collect();
    for plan in &plans {
        assert_complete(plan);
        let voxels = &Voxels::carve(plan);
        for cave in plan
            .features()
            .iter()
            .filter(|feature| matches!(feature.kind, FeatureKind::Cavern | FeatureKind::Grotto))
        {
            let is_hot = cave.floor == plan.feature(FeatureKind::Lava).unwrap().floor;
            assert!(count(voxels, cave.bounds, "stalactite") > 10, "{cave:?}");
            assert_eq!(count(voxels, cave.bounds, "vine") == 0, is_hot, "{cave:?}");
            let beds = ["siltstone", "slate", "gneiss", "chalk", "ironstone", "shale"];
            assert!(beds.iter().filter(|bed| count(voxels, cave.bounds, bed) > 0).count() >= 2);
        }
        assert_eq!(
            plan.material_at(bounds_of(plan, FeatureKind::Vault).min.with_z(-65)).name,
            "untouched"
        );
        let lowest =
            plan.features().iter().rfind(|feature| feature.kind == FeatureKind::Cavern).unwrap();
        assert!(lowest.bounds.encloses(bounds_of(plan, FeatureKind::Lava)));
        assert!(count(voxels, plan.burial_chamber(), "vine") > 0);
        let is_climbed =
            |vine: &&Marker| Body::STANDARD.footing(voxels, vine.at).is_some_and(|it| it.ground);
        assert!(plan.markers_of(MarkerKind::Vine).filter(is_climbed).count() > 20);
    }
    for (kind, least) in [
        (FeatureKind::Lake, 10),
        (FeatureKind::Lava, 10),
        (FeatureKind::River, 8),
        (FeatureKind::Vault, 6),
    ] {
        let places: HashSet<_> = plans.iter().map(|plan| bounds_of(plan, kind)).collect();
        assert!(places.len() >= least, "{kind:?} has {} places", places.len());
    }
}

#[test]
fn neither_pickaxe_nor_blast_opens_a_sealed_vault() {
    for sealed in [true, false] {
        let plan =
            Plan::new(7, &changed(&Settings::default(), |it| it.vault.sealed = sealed)).unwrap();
        let (vault, mut world) = (bounds_of(&plan, FeatureKind::Vault), World::new([0; 3]));
        world.add_generator(plan.blueprint().clone()).unwrap();
        vault.grown([3; 3]).cells().for_each(|cell| _ = world.damage(cell, u16::MAX));
        world.crater(world.centre_of(vault.centre()), 16.0, u16::MAX).unwrap();
        let shell = vault.grown([2; 3]).cells().filter(|&cell| !vault.grown([1; 3]).contains(cell));
        let standing: BTreeSet<_> = shell.map(|cell| world.kind_at(cell).blocks_bodies()).collect();
        assert_eq!(standing, BTreeSet::from([sealed]));
    }
}
