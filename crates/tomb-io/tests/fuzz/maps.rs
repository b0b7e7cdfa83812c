//! Damage to the chunks, the voxels and the scene of a `.vox` file. Its lengths stay right.

use tomb_core::Stream;

use crate::{json::EXTREMES, readers::damage_bytes, vox_writer::Vox};

type Chunk = (String, Vec<u8>);

pub(crate) fn damage(file: &mut Vec<u8>, stream: &mut Stream) -> String {
    let mut chunks = chunks_of(file);
    let [at, other] = [(); 2].map(|()| stream.below(chunks.len() as u32) as usize);
    let Some((name, _)) = chunks.get(at).cloned() else { return damage_bytes(file, stream) };
    let damage = match stream.below(12) {
        0 => return damage_bytes(file, stream),
        1 => format!("{} dropped", chunks.remove(at).0),
        2 => {
            chunks.insert(other, chunks[at].clone());
            format!("{name} repeated")
        }
        3 => format!("{name}: {}", damage_bytes(&mut chunks[at].1, stream)),
        4..=5 => {
            // Sizes, counts and ids come first.
            let words = chunks[at].1.as_chunks_mut::<4>().0;
            let index = stream.below(words.len().min(8) as u32) as usize;
            let number = *stream.pick(&EXTREMES).unwrap() as u32;
            words.get_mut(index).into_iter().for_each(|word| *word = number.to_le_bytes());
            format!("{name}: word {index} = {number}")
        }
        6..=8 => {
            let models = chunks.iter_mut().filter(|(name, it)| name == "XYZI" && it.len() >= 8);
            models.for_each(|(_, content)| repaint(content[4..].as_chunks_mut().0, stream));
            "repainted".into()
        }
        _ => {
            chunks.retain(|(name, _)| !name.starts_with('n') && name != "LAYR");
            chunks.extend(chunks_of(&scene(stream).bytes()));
            "a new scene".into()
        }
    };
    *file = chunks.iter().fold(Vox::default(), |vox, (name, it)| vox.chunk(name, it)).bytes();
    damage
}

/// As far as they can be told apart.
fn chunks_of(file: &[u8]) -> Vec<Chunk> {
    let mut rest = file.get(20..).unwrap_or_default();
    let next = || {
        let (name, length, _) = (rest.split_off(..4)?, rest.split_off(..4)?, rest.split_off(..4)?);
        let content = rest.split_off(..u32::from_le_bytes(*length.first_chunk()?) as usize)?;
        Some((String::from_utf8(name.into()).ok()?, content.into()))
    };
    std::iter::from_fn(next).collect()
}

/// Moves, recolours or rubs out a few voxels in a row.
fn repaint(voxels: &mut [[u8; 4]], stream: &mut Stream) {
    let (first, count) = (stream.below(voxels.len() as u32), 1 << stream.below(6));
    let field = *stream.pick(&[0, 1, 2, 3, 3, 3]).unwrap();
    let values = [0, 255, stream.below(20) as u8, stream.below(20) as u8];
    let value = *stream.pick(&values).unwrap();
    voxels.iter_mut().skip(first as usize).take(count).for_each(|voxel| voxel[field] = value);
}

/// Nodes that mostly lead on to later ones, and so to the first model.
fn scene(stream: &mut Stream) -> Vox {
    let (count, mut vox) = (1 << stream.below(6), Vox::default());
    for id in 0..count {
        let link = |stream: &mut Stream| match stream.below(40) {
            0 => stream.below(count + 2),
            _ => (id + 1 + stream.below(2)).min(count),
        };
        vox = if stream.chance(1, 3) {
            let width = *stream.pick(&[1, 1, 2, 3, 40]).unwrap();
            vox.group(id, &(0..width).map(|_| link(stream)).collect::<Vec<_>>())
        } else {
            let reach = *stream.pick(&[0, 0, 3, 3, 60, 900, 1_000_001]).unwrap();
            let shift = [(); 3].map(|()| stream.between(-reach, reach).to_string()).join(" ");
            let axes = stream.pick(&[4, 4, 4, 1, 1, 1, 2, 6, 8, 9]).unwrap();
            let turn = (axes | stream.below(8) << 4).to_string();
            let links = [id, link(stream), stream.below(32)];
            vox.transform_with(links, &[], &[&[("_t", &shift), ("_r", &turn)]])
        };
    }
    vox.shape(count, u32::from(stream.chance(1, 20))).layer(0, &[("_hidden", "1")])
}
