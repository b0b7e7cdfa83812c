//! Contract: a bare map is seated, and its player started, so that it can be played.

use std::fs;

use tomb_audit::{Brief, Voxels, audit};
use tomb_core::{CellBox, IVec3};
use tomb_plan::{Level, Plan, Settings};

use crate::{plan_file::fixture, vox_writer::Vox};

/// Boxes in the editor's space, which are filled and hollowed by turns.
fn map(boxes: &[([i32; 3], [i32; 3])]) -> Vec<u8> {
    let boxes: Vec<_> = boxes.iter().map(|&(min, max)| CellBox::new(min, max)).collect();
    let all = boxes.iter().copied().fold(CellBox::cell([0; 3]), CellBox::union);
    let is_filled = |&cell: &IVec3| {
        boxes.iter().rposition(|cuboid| cuboid.contains(cell)).is_some_and(|it| it % 2 == 0)
    };
    let filled = all.cells().filter(is_filled);
    let voxels: Vec<_> = filled.map(|cell| [cell.x as u8, cell.y as u8, cell.z as u8, 1]).collect();
    Vox::default().model(all.max.as_uvec3().into(), &voxels).bytes()
}

/// Its plan, which passes the audit both from its start and from outside.
fn playable(level: &Level) -> Plan {
    let plan = Plan::from_level(1, &Settings::default(), level).unwrap();
    for start in [Some(plan.entrance().at), None] {
        let mut brief = Brief::new(0, plan.markers());
        brief.start = start;
        assert_eq!(audit(&Voxels::carve(plan.blueprint()).unwrap(), &brief), []);
    }
    assert_eq!(Plan::from_parts(plan.parts().clone()).as_ref(), Ok(&plan));
    plan
}

fn bare(boxes: &[([i32; 3], [i32; 3])]) -> Plan {
    playable(&tomb_io::level_from_vox("bare.vox", &map(boxes)).unwrap())
}

const NOTHING: ([i32; 3], [i32; 3]) = ([0; 3], [0; 3]);

#[test]
fn the_start_is_not_sealed_in_or_on_a_roof() {
    let closet = bare(&[
        ([0; 3], [40, 40, 1]),
        NOTHING,
        ([14, 14, 1], [27, 27, 6]),
        ([15, 15, 1], [26, 26, 5]),
    ]);
    let start = closet.entrance().at;
    assert!(start.y == 1 && (7..10).contains(&start.abs().max_element()), "{start}");

    let tower = bare(&[([0; 3], [8, 8, 20])]);
    assert_eq!((tower.entrance().at.y, tower.bounds().min.y), (0, 0));
    assert!(!tower.bounds().contains(tower.entrance().at));
}

#[test]
fn a_thick_base_is_sunk_until_it_is_a_step() {
    for thickness in [1, 2, 7] {
        let plan = bare(&[([0; 3], [16, 16, thickness])]);
        assert_eq!([plan.bounds().min.y, plan.bounds().max.y], [1 - thickness, 1]);
        assert_eq!(plan.entrance().at, IVec3::Y);
    }
    // The floor is a step above a rim, which the ground has to meet.
    let stepped = bare(&[
        ([0; 3], [30, 30, 4]),
        NOTHING,
        ([1, 1, 4], [29, 29, 5]),
        NOTHING,
        ([2, 2, 5], [28, 28, 6]),
    ]);
    assert_eq!(stepped.entrance().at.with_y(0), IVec3::ZERO);
}

#[test]
fn the_ground_fills_a_notch_in_a_sunk_base_and_not_its_cellar() {
    let (notch, cellar) = (([0, 0, 0], [3, 3, 5]), ([8, 8, 0], [12, 12, 3]));
    let plan = bare(&[([0; 3], [20, 20, 5]), notch, NOTHING, cellar]);
    let column = |x: i32, z: i32| [-5, -4, -2, -1].map(|y| plan.material_at([x, y, z]).kind.name());
    assert_eq!(column(-9, 8), ["untouched"; 4]);
    assert_eq!(column(0, 0), ["solid", "air", "air", "solid"]);
}

#[test]
fn a_level_file_says_how_deep_its_map_sits() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("base.vox"), map(&[([0; 3], [16, 16, 3])])).unwrap();
    let lowest = |rest: &str| {
        let file = folder.path().join("level.toml");
        fs::write(&file, format!("map = 'base.vox'\n{rest}")).unwrap();
        let level = tomb_io::read_level(file).unwrap();
        let plan = Plan::from_level(1, &Settings::default(), &level).unwrap();
        assert!(rest.contains("spawns") || playable(&level) == plan);
        plan.bounds().min.y
    };
    let spawn = "players.spawns = [[3, 3, 2]]";
    let files = ["", "depth = 0", "depth = 3", spawn, &format!("depth = 2\n{spawn}")];
    assert_eq!(files.map(lowest), [-2, 0, -3, 0, -2]);

    let court = playable(&tomb_io::read_level(fixture("level-v2.toml")).unwrap());
    assert_eq!(court.bounds().min.y, -1);
}
