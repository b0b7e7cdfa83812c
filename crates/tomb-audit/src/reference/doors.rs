//! Contract: a sealed tomb has the faults of one with rock for its door and of one with air, though the
//! audit floods again only from where the door comes near.

use tomb_core::{MaterialKind::*, *};
use tomb_plan::{Plan, Settings};

use super::{Findings, damage::rounds};
use crate::{Brief, Rule, Voxels};

#[test]
fn a_door_anywhere_among_gates_and_pits() {
    let [door, rock, air] = [Door, Solid, Air].map(|kind| Material::new(kind.name(), kind));
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.maze.floors, settings.maze.corridor_width) = (86, 4, 2);
    let mut doors_that_matter = 0;
    for number in 0..rounds(24) {
        let (plan, stream) =
            (Plan::new(number, &settings).unwrap(), &mut Seed::from(number).stream("doors"));
        let unsealed = plan.blueprint().with_changed_materials(|material| {
            material.kind = if material.kind == Door { Air } else { material.kind };
        });
        let mut voxels = Voxels::carve(&unsealed).unwrap();
        let loot = Vec::from_iter(plan.markers_of(MarkerKind::Loot).map(|marker| marker.at));
        for _ in 0..6 {
            let at = *stream.pick(&loot).unwrap();
            voxels.fill(CellBox::cell(at).layers(at.y - stream.between(2, 11), at.y), &air);
        }
        // In place of a gate, or in a floor.
        let cells = match number % 3 {
            0 => CellBox::cell(*stream.pick(&loot).unwrap() - IVec3::Y).grown([1, 0, 1]),
            _ => stream.pick(plan.gates()).unwrap().bounds,
        };
        let [sealed, shut, open] = [&door, &rock, &air].map(|material| {
            voxels.fill(cells, material);
            crate::inspect(&voxels, &Brief::new(0, plan.markers())).all
        });
        let falls = |found: &Findings| -> Findings {
            let is_fall = |rule| matches!(rule, Rule::Falls | Rule::SoftLocks);
            found.iter().filter(|fault| is_fall(fault.0)).cloned().collect()
        };
        assert_eq!(falls(&sealed), &falls(&shut) | &falls(&open), "tomb {number}");
        let loot = |found: &Findings| -> Findings {
            found.iter().filter(|fault| fault.2.contains("`loot`")).cloned().collect()
        };
        assert_eq!(loot(&sealed), loot(&open), "tomb {number}");
        doors_that_matter += u32::from(falls(&shut) != falls(&open));
    }
    assert!(doors_that_matter >= 5, "{doors_that_matter}");
}
