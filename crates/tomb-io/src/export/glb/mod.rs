//! Binary glTF 2.0.

mod document;
mod geometry;
mod lights;
mod materials;
mod models;
mod pieces;
mod scene;

use std::io::{self, Write};

use pieces::Pieces;
use scene::Scene;
use tomb_plan::Plan;

use super::{PlanArt, too_large::Limit};

const BYTES: Limit = Limit { format: "glb", unit: "bytes", most: u32::MAX };
/// Of the file's header and those of its two chunks.
const HEADERS: u64 = 12 + 8 + 8;

/// Writes the plan as a glTF scene: textured meshes, models, colliders, lights and markers.
///
/// The point zero is the lowest corner of the cell at `monument.base_position`. Faces against the
/// untouched ground under that height are left out. Nests and other markers that were
/// [added](Plan::with_markers) to the plan get nodes too.
///
/// `progress` is told how many steps are done, and how many there are. A file of 4 GiB or more is
/// [`TooLarge`](crate::TooLarge). The textures are painted on rayon's current thread pool, on which
/// the file does not depend.
pub fn write_glb(plan: &Plan, out: impl Write, progress: impl FnMut(u64, u64)) -> io::Result<()> {
    write_within(BYTES, plan, out, progress)
}

fn write_within(
    limit: Limit,
    plan: &Plan,
    mut out: impl Write,
    mut progress: impl FnMut(u64, u64),
) -> io::Result<()> {
    let atlas = PlanArt::new(plan).atlas;
    let mut pieces = Pieces::new(plan, &atlas)?;
    let (mut done, total) = (0, 2 * pieces.chunk_count());
    let mut advance = || {
        done += 1;
        progress(done, total);
    };

    // The description comes before the vertices. So that they need not wait in memory, mesh twice.
    let mut scene = Scene::new(plan, &atlas);
    pieces.each_chunk(|pieces| {
        pieces.iter().for_each(|piece| scene.add(piece));
        advance();
        limit.check(scene.bytes()).map(drop)
    })?;
    let document = scene.finish()?;
    let (json, binary) = (document.json(), document.binary_length());
    let length = json.iter().map(|text| text.len() as u64).sum::<u64>();
    let padding = length.next_multiple_of(4) - length;
    let whole = limit.check(HEADERS + length + padding + binary)?;

    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    out.write_all(&[b"glTF", &*words(&[2, whole, (length + padding) as u32]), b"JSON"].concat())?;
    json.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    out.write_all(&[&b"   "[..padding as usize], &words(&[binary as u32]), b"BIN\0"].concat())?;
    out.write_all(document.held())?;
    pieces.each_chunk(|pieces| {
        let mut batches = pieces.iter().flat_map(pieces::Piece::batches);
        batches.try_for_each(|batch| out.write_all(&batch.bytes()))?;
        advance();
        Ok(())
    })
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
            let mut bytes = Vec::new();
            (write_within(Limit { most, ..BYTES }, &plan, &mut bytes, |_, _| {}), bytes)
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
