//! Binary glTF 2.0.

mod document;
mod level;
mod lights;
mod materials;
mod meshes;
mod nodes;
mod palette;

use std::io::{self, Write};

use nodes::Nodes;
use rayon::prelude::*;
use tomb_plan::Plan;
use tomb_scene::{LightMode, TombScene};
use tomb_voxel::Mesher;

use super::too_large::Limit;

const BYTES: Limit = Limit { format: "glb", unit: "bytes", most: u32::MAX };
/// Of the file's header and those of its two chunks.
const HEADERS: u64 = 12 + 8 + 8;
/// Chunks that are meshed between two checks of the size.
const CHUNKS_AT_ONCE: usize = 256;

/// Writes the plan as a glTF level: meshes with baked light, colliders with ramps, a navmesh,
/// volumes, objects and markers.
///
/// The point zero is the lowest corner of the cell at `monument.base_position`. Faces against the
/// untouched ground under that height are left out. Nests and other markers that were
/// [added](Plan::with_markers) to the plan get nodes too.
///
/// `progress` is told how many steps are done, and how many there are. A file of 4 GiB or more is
/// [`TooLarge`](crate::TooLarge). The work is done on rayon's current thread pool, on which the file
/// does not depend.
pub fn write_glb(plan: &Plan, out: impl Write, progress: impl FnMut(u64, u64)) -> io::Result<()> {
    write_glb_with(plan, LightMode::Baked, out, progress)
}

/// Like [`write_glb`]. With [`LightMode::RealTime`], every flame and patch of lava has a point light,
/// and the materials take that light.
pub fn write_glb_with(
    plan: &Plan,
    lighting: LightMode,
    out: impl Write,
    progress: impl FnMut(u64, u64),
) -> io::Result<()> {
    write_within(BYTES, plan, lighting, out, progress)
}

fn write_within(
    limit: Limit,
    plan: &Plan,
    lighting: LightMode,
    mut out: impl Write,
    mut progress: impl FnMut(u64, u64),
) -> io::Result<()> {
    let scene = TombScene::new(plan, lighting).map_err(io::Error::other)?;
    let (chunks, mut nodes) = (scene.chunks(), Nodes::new(&scene, lighting));
    let total = chunks.len().div_ceil(CHUNKS_AT_ONCE) as u64 + 1;
    let walk = || {
        let (navmesh, mut mesher) = (scene.navmesh(), Mesher::new());
        (navmesh, Vec::from_iter(chunks.iter().map(|&chunk| scene.collider(chunk, &mut mesher))))
    };
    let mut walked = None;
    for (done, chunks) in (1..).zip(chunks.chunks(CHUNKS_AT_ONCE)) {
        let mesh = |mesher: &mut _, &chunk| scene.mesh(chunk, mesher);
        // The walk graph takes one thread and much memory, so it waits until the meshes nearly all fit.
        let (meshes, ()) = rayon::join(
            || chunks.par_iter().map_init(Mesher::new, mesh).collect::<Vec<_>>(),
            || walked = (done + 1 == total).then(walk),
        );
        chunks.iter().zip(meshes).for_each(|(&chunk, mesh)| nodes.add_chunk(chunk, mesh));
        limit.check(nodes.document.binary_length())?;
        progress(done, total);
    }
    let (navmesh, colliders) = walked.unwrap_or_default();
    chunks.iter().zip(colliders).for_each(|(&chunk, it)| nodes.add_collider(chunk, &it));
    let document = nodes.finish(&navmesh)?;

    let (json, binary) = (document.json(), document.binary_length());
    let length = json.iter().map(|text| text.len() as u64).sum::<u64>();
    let padding = length.next_multiple_of(4) - length;
    let whole = limit.check(HEADERS + length + padding + binary)?;
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    out.write_all(&[b"glTF", &*words(&[2, whole, (length + padding) as u32]), b"JSON"].concat())?;
    json.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    out.write_all(&[&b"   "[..padding as usize], &words(&[binary as u32]), b"BIN\0"].concat())?;
    document.binary().iter().try_for_each(|bytes| out.write_all(bytes))?;
    progress(total, total);
    Ok(())
}

#[cfg(test)]
mod tests {
    use tomb_core::{IVec3, Material, Materials};
    use tomb_plan::{Level, PlayerSpawn};

    use super::*;
    use crate::TooLarge;

    #[test]
    fn a_file_over_the_limit_is_refused_before_its_first_byte() {
        let mut materials = Materials::new();
        let stone = materials.add(Material::solid("stone")).unwrap();
        let mut level = Level::from_voxels(&materials, [(IVec3::ZERO, stone)]).unwrap();
        level.player_spawns.push(PlayerSpawn::new([0, 1, 0]));
        let plan = Plan::from_level(1, &Default::default(), &level).unwrap();
        let write = |most| {
            let (limit, mut bytes) = (Limit { most, ..BYTES }, Vec::new());
            (write_within(limit, &plan, LightMode::Baked, &mut bytes, |_, _| {}), bytes)
        };
        let whole = write(u32::MAX).1;
        assert_eq!(write(whole.len() as u32).1, whole);
        for most in [100, whole.len() as u32 - 1] {
            let (result, bytes) = write(most);
            assert_eq!(result.unwrap_err().downcast::<TooLarge>().unwrap().limit, u64::from(most));
            assert!(bytes.is_empty());
        }
    }
}
