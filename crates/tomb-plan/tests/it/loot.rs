//! Contract: every chest holds loot from the tables, and more of it deep down and off the route.

use proptest::prelude::*;
use tomb_core::*;
use tomb_plan::*;

use crate::tombs::*;

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn each_container_is_listed_and_marked_and_each_room_has_one(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let (voxels, all) = (Voxels::carve(&plan), plan.containers());
        let is_container = |cell| ContainerKind::ALL.iter().any(|kind| voxels.material(cell).name == kind.material());
        assert_eq!(plan.bounds().cells().filter(|&cell| is_container(cell)).count(), all.len());
        assert_eq!(plan.markers_of(MarkerKind::Loot).count(), all.len());
        for (container, marker) in all.iter().zip(plan.markers_of(MarkerKind::Loot)) {
            assert_eq!(voxels.material(container.at).name, container.kind.material());
            assert_eq!((marker.at, marker.at + marker.facing.step()), (container.front, container.at.with_y(marker.at.y)));
        }
        for floor in plan.floors() {
            let mut rooms = floor.rooms()[1..].iter().map(|room| floor.room_bounds(room));
            assert!(rooms.all(|room| all.iter().any(|it| room.contains(it.at))));
        }
    }
}

#[test]
fn the_tables_and_each_bonus_say_how_much_there_is() {
    let with_bonuses = |[depth, distance, gate]: [f64; 3]| {
        let mut settings = Settings::default();
        let loot = &mut settings.loot;
        (loot.depth_bonus, loot.distance_bonus, loot.gate_bonus) = (depth, distance, gate);
        loot.chest = [("mygame:gem".into(), 60.0)].into();
        loot.urn.clear();
        let plan = Plan::new(7, &settings).unwrap();
        assert!(
            plan.containers()
                .iter()
                .all(|it| it.items.is_empty() == (it.kind == ContainerKind::Urn))
        );
        let chests = plan.containers().iter().filter(|it| it.kind == ContainerKind::Chest);
        Vec::from_iter(chests.map(|chest| {
            let floor = &plan.floors()[usize::from(chest.floor.0)];
            let square = floor
                .grid()
                .square_at(chest.front)
                .filter(|_| chest.front.y == floor.grid().level());
            let is_on_route = square.is_none_or(|square| floor.route().contains(&square));
            (
                chest.items[0].1,
                u32::from(chest.floor.0),
                is_on_route,
                square.and_then(|it| floor.kind(it)),
            )
        }))
    };
    assert!(with_bonuses([0.0; 3]).iter().all(|it| it.0 == 60));
    assert!(
        with_bonuses([2.0, 0.0, 0.0]).iter().all(|&(count, floor, ..)| count == 60 + 24 * floor)
    );
    assert!(
        with_bonuses([0.0, 0.0, 3.0])
            .iter()
            .all(|it| it.0 == if it.3 == Some(SquareKind::Closet) { 240 } else { 60 })
    );
    let by_distance = with_bonuses([0.0, 1.0, 0.0]);
    assert!(
        by_distance
            .iter()
            .all(|&(count, _, is_on_route, _)| (count == 60) == is_on_route && count <= 120)
    );
    assert!(by_distance.iter().any(|it| it.0 == 120));
}
