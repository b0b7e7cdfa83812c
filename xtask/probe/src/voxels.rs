//! Chunks, light, lit meshes and rays, before and after a blast.

use tomb_core::{CellBox, Digest, IVec3, MarkerKind};
use tomb_plan::Plan;
use tomb_voxel::{Light, Mesh, Mesher, World};

use crate::{
    Fallible,
    report::{Report, fields},
};

pub(crate) fn report(report: &Report, plan: &Plan, world: &mut World) -> Fallible {
    let bounds = plan.bounds();
    let block = |cell| world.block_at(cell).index().into();
    report
        .list("chunks", world.chunks_in(bounds).map(|chunk| runs(world.cells_of(chunk), block)))?;

    let mut light = Light::new();
    light.build(world, bounds);
    report_looks(report, "", world, &light, bounds)?;

    let eyes = plan.markers_of(MarkerKind::Room).map(|room| world.centre_of(room.at + IVec3::Y));
    let aims = CellBox::new([-3; 3], [4; 3]);
    let rays = eyes.flat_map(|eye| aims.cells().map(move |aim| (eye, aim.as_vec3() + 0.1)));
    report.list("rays", rays.filter_map(|(eye, aim)| world.raycast(eye, aim, 99.0)).map(fields))?;

    let crater = world.crater(world.centre_of(plan.entrance().at), 5.5, u16::MAX)?;
    light.repair(world, crater);
    report.set("crater's edits", world.edits().into_iter().map(fields))?;
    report_looks(report, "crater's ", world, &light, crater.grown([15; 3]).intersection(bounds))
}

fn report_looks(
    report: &Report,
    whose: &str,
    world: &World,
    light: &Light,
    cells: CellBox,
) -> Fallible {
    let level = |cell| {
        let level = light.at(world, cell).expect("the whole tomb is lit");
        let [red, green, blue] = level.colour;
        u32::from_le_bytes([red, green, blue, level.sky])
    };
    let levels = world.chunks_in(cells).map(|chunk| runs(world.cells_of(chunk), level));
    report.list(&format!("{whose}lit chunks"), levels)?;

    let (mut mesher, mut mesh) = (Mesher::new(), Mesh::default());
    let (mut quads, mut fixtures) = (Vec::new(), Vec::new());
    for chunk in world.chunks_in(cells) {
        mesher.lit(world, light, chunk, &mut mesh);
        for (surface, is_opaque) in [(&mesh.opaque, true), (&mesh.translucent, false)] {
            for (quad, shades) in surface.quads.iter().zip(&surface.shades) {
                let mut digest = Digest::default();
                digest.number(is_opaque.into()).number(quad.material.index().into());
                for (corner, shade) in quad.corners().into_iter().zip(shades) {
                    digest.cell(chunk.offset() + corner).number(shade.to_bits().into());
                }
                quads.push(digest.finish());
            }
        }
        fixtures.extend(mesh.fixtures.iter().map(|fixture| fields((chunk, fixture))));
    }
    report.set(&format!("{whose}lit quads"), quads)?;
    report.set(&format!("{whose}fixtures"), fixtures)
}

/// Hashes a value for each cell, by where it changes, which is quicker under an emulator.
fn runs(cells: CellBox, value_at: impl Fn(IVec3) -> u32) -> u64 {
    let (mut digest, mut last) = (Digest::default(), None);
    for (place, value) in (0_u64..).zip(cells.cells().map(value_at)) {
        if last.replace(value) != Some(value) {
            digest.number(place << 32 | u64::from(value));
        }
    }
    digest.finish()
}
