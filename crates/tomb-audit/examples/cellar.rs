//! Audits a hand-made cellar, and mends each fault that is found.

use tomb_audit::{Brief, Voxels, VoxelsError, audit, tomb_core::*};

fn main() -> Result<(), VoxelsError> {
    let (rock, air) = (Material::solid("rock"), Material::new("air", MaterialKind::Air));
    let water = Material::new("water", MaterialKind::Water);
    let bounds = CellBox::new([0, -8, 0], [20, 1, 9]);
    let mut voxels = Voxels::from_fn(bounds, |cell| if cell.y < 0 { &rock } else { &air })?;
    voxels.fill(CellBox::new([10, -5, 2], [18, -1, 7]), &air);
    let basin = CellBox::cell([16, -5, 3]);
    voxels.fill(basin, &water);

    let markers = [Marker::new(MarkerKind::Room, [13, -5, 4], Facing::East, Floor(0))];
    let report = |voxels: &Voxels, when: &str| {
        let faults = audit(voxels, &Brief::new(0, &markers));
        println!("{when}: {} faults", faults.len());
        for fault in &faults {
            println!("  rule {} at {}: {}", fault.rule.number(), fault.at, fault.detail);
        }
        faults.len()
    };
    let at_first = report(&voxels, "as dug");

    for step in 1..=5 {
        voxels.fill(CellBox::new([4 + step, -step, 4], [5 + step, 0, 5]), &air);
    }
    let with_stairs = report(&voxels, "with stairs");

    voxels.fill(basin, &air);
    voxels.fill(basin.moved(IVec3::NEG_Y), &water);
    let at_last = report(&voxels, "with the basin sunk into the floor");
    assert!(at_first > with_stairs && with_stairs > 0 && at_last == 0);
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
