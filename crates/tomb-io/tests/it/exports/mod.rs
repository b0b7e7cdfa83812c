//! Contract: readers that others wrote find the plan in each export.

mod glb;
mod plans;
mod readers;
mod scene;
mod schem;
mod vox;

use std::io::{self, Write};

use tomb_core::{CellBox, IVec3, Material, Materials, Stroke};
use tomb_io::TooLarge;
use tomb_plan::Plan;

type Export = fn(&Plan, &mut dyn Write, &mut dyn FnMut(u64, u64)) -> io::Result<()>;

const GLB: Export = |plan, out, progress| tomb_io::write_glb(plan, out, progress);
const SCHEM: Export = |plan, out, progress| tomb_io::write_schem(plan, out, progress);
const VOX: Export = |plan, out, progress| tomb_io::write_vox(plan, out, progress);

/// The file, made with progress that only rises, and ends at its total.
fn exported(export: Export, plan: &Plan) -> Vec<u8> {
    let (mut bytes, mut steps) = (Vec::new(), Vec::new());
    export(plan, &mut bytes, &mut |done, total| steps.push([done, total])).unwrap();
    let [done, total] = *steps.last().unwrap();
    assert!(steps.len() > 1 && steps.is_sorted() && steps.iter().all(|step| step[1] == total));
    assert_eq!(done, total);
    bytes
}

fn refusal(export: Export, plan: &Plan) -> TooLarge {
    let mut bytes = Vec::new();
    let error = export(plan, &mut bytes, &mut |_, _| {}).unwrap_err();
    assert!(bytes.is_empty() && error.kind() == io::ErrorKind::InvalidInput);
    error.downcast().unwrap()
}

#[test]
fn a_full_disk_is_an_error_wherever_it_strikes() {
    let mut materials = Materials::new();
    let stone = materials.add(Material::solid("stone")).unwrap();
    let plan = plans::level(materials, vec![Stroke::cuboid(CellBox::cell(IVec3::ZERO), stone)]);
    for export in [GLB, SCHEM, VOX] {
        let length = exported(export, &plan).len();
        for room in [0, length / 2, length - 1] {
            let error = export(&plan, &mut &mut vec![0; room][..], &mut |_, _| {}).unwrap_err();
            assert_eq!(error.kind(), io::ErrorKind::WriteZero);
        }
    }
}
