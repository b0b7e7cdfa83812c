//! The bytes of a file's chunks.

use tomb_core::IVec3;

/// In place of a layer, and in a field that is reserved.
const NONE: u32 = u32::MAX;

pub(super) fn numbers(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub(super) fn dictionary(pairs: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = numbers(&[pairs.len() as u32]);
    for text in pairs.iter().flat_map(|&(key, value)| [key, value]) {
        bytes.extend(numbers(&[text.len() as u32]));
        bytes.extend(text.as_bytes());
    }
    bytes
}

/// A chunk with no children.
pub(super) fn chunk(name: &[u8; 4], content: &[Vec<u8>]) -> Vec<u8> {
    let content = content.concat();
    [name, &*numbers(&[content.len() as u32, 0]), &content].concat()
}

/// All that comes before the main chunk's children, which take this many bytes.
pub(super) fn file_head(children: u32) -> Vec<u8> {
    [b"VOX ", &*numbers(&[150]), b"MAIN", &numbers(&[0, children])].concat()
}

/// All of a model but its voxels.
pub(super) fn model_head(size: IVec3, voxels: u32) -> Vec<u8> {
    let size = chunk(b"SIZE", &[numbers(&size.as_uvec3().to_array())]);
    [&*size, b"XYZI", &numbers(&[4 + 4 * voxels, 0, voxels])].concat()
}

/// One group on one layer, with an object for each model. `middles` are their places.
pub(super) fn scene(middles: impl ExactSizeIterator<Item = IVec3>) -> Vec<u8> {
    let head = |id: u32| [numbers(&[id]), dictionary(&[])].concat();
    // Each has one frame, and the next node for its child.
    let transform = |id: u32, layer: u32, frame: &[(&str, &str)]| {
        chunk(b"nTRN", &[head(id), numbers(&[id + 1, NONE, layer, 1]), dictionary(frame)])
    };
    let count = middles.len() as u32;
    let objects: Vec<_> = (0..count).map(|model| 2 + 2 * model).collect();
    let mut bytes = transform(0, NONE, &[]);
    bytes.extend(chunk(b"nGRP", &[head(1), numbers(&[count]), numbers(&objects)]));
    for ((model, id), IVec3 { x, y, z }) in (0..).zip(objects).zip(middles) {
        bytes.extend(transform(id, 0, &[("_t", &format!("{x} {y} {z}"))]));
        bytes.extend(chunk(b"nSHP", &[head(id + 1), numbers(&[1, model]), dictionary(&[])]));
    }
    bytes.extend(chunk(b"LAYR", &[head(0), numbers(&[NONE])]));
    bytes
}
