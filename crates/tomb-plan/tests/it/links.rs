//! Contract: a plan lists every opening from one floor to the next.

use std::collections::HashSet;

use proptest::prelude::*;
use tomb_core::*;
use tomb_plan::*;

use crate::{rooms::crowded, tombs::*};

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn each_link_is_open_and_each_opening_under_a_floor_is_a_link(seed: u64, number: u64) {
        let plan = Plan::new(seed, &crowded(number, 0)).unwrap();
        let (voxels, links) = (Voxels::carve(&plan), plan.links());
        let is_open = |cell: &IVec3| !voxels.kind_at(*cell).blocks_bodies();
        assert!(links.iter().all(|link| link.from < link.to && link.bounds.cells().any(|cell| is_open(&cell))));
        assert!(links.iter().any(|link| (link.kind, link.to) == (LinkKind::Door, Storey::Ground)));

        for floor in plan.floors().iter().map(|floor| floor.floor()).take(plan.floors().len() - 1) {
            let grid = plan.floors()[usize::from(floor.0)].grid();
            let ceiling = grid.cells(grid.squares()).moved([0, -2, 0]);
            // A cavern is entered on one floor only, and so may a room of your own be.
            let is_apart = |&cell: &IVec3| {
                plan.material_at(cell + IVec3::Y).name == "grate" || plan.placed_room_at(cell).is_some() || plan.features().iter().any(|feature| feature.bounds.grown([2; 3]).contains(cell))
            };
            for cell in ceiling.cells().filter(is_open).filter(|cell| !is_apart(cell)) {
                let mut down = links.iter().filter(|link| link.from == Storey::Floor(floor));
                let reach = |link: &Link| if link.kind == LinkKind::Stairs { [3, 0, 3] } else { [0; 3] };
                assert!(down.any(|link| link.bounds.grown(reach(link)).contains(cell)), "{cell}");
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn no_safe_moves_lead_from_one_floor_to_the_next_but_by_its_stairs(seed: u64, mut settings in any_settings()) {
        settings.maze.room_density = 1.0;
        [RoomKind::Atrium, RoomKind::ColossusHall].into_iter().for_each(|kind| settings.room_weights[kind] = 1000);
        let plan = Plan::new(seed, &settings).unwrap();
        let (voxels, links) = (Voxels::carve(&plan), plan.links());
        let flights: Vec<_> = links.iter().filter(|link| link.kind == LinkKind::Stairs).collect();
        let terrain = |cell| match flights.iter().any(|flight| flight.bounds.contains(cell)) {
            true => MaterialKind::Solid,
            false => voxels.kind_at(cell),
        };
        for floor in plan.floors().iter().take(3) {
            let (mut seen, mut open) = (HashSet::new(), vec![floor.grid().cells(floor.stairs_up().foot()).centre()]);
            while let Some(cell) = open.pop() {
                let under = plan.floors().get(usize::from(floor.floor().0) + 1).map(|next| next.grid().level());
                assert!(Some(cell.y) != under || plan.floor_at(cell) == Some(floor.floor()), "{cell}");
                open.extend(Body::STANDARD.safe_moves(&terrain, cell).into_iter().map(|step| step.to).filter(|&to| seen.insert(to)));
            }
        }
    }
}
