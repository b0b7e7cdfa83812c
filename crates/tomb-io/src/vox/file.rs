//! The models, palette, nodes and layers of a file, each checked on its own.

use std::collections::{BTreeMap, BTreeSet};

use dot_vox::{DEFAULT_PALETTE, Dict, SceneNode};

use super::{
    chunks::{self, Chunk},
    model::{MAX_MODEL_SIZE, Model},
    node::{Node, Pose},
    packed::Unpacker,
};

/// Hundreds of times what a large scene has.
const MAX_CHUNKS: usize = 1 << 18;
/// The most bytes in a chunk that is not voxels. dot_vox can take 16 times as much to hold one.
const MAX_RECORD: usize = 1 << 20;

pub(super) struct VoxFile {
    pub(super) models: Vec<Model>,
    pub(super) nodes: BTreeMap<u32, Node>,
    pub(super) hidden_layers: BTreeSet<u32>,
    pub(super) colours: [[u8; 3]; 256],
    pub(super) slots: [u8; 256],
}

impl VoxFile {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let mut file = Self {
            models: Vec::new(),
            nodes: BTreeMap::new(),
            hidden_layers: BTreeSet::new(),
            colours: [[0; 3]; 256],
            slots: std::array::from_fn(|index| index as u8),
        };
        file.set_palette(&DEFAULT_PALETTE);
        let (mut size, mut unpacker) = (None, Unpacker::default());
        for (index, chunk) in chunks::split(bytes)?.enumerate() {
            if index == MAX_CHUNKS {
                return Err(format!("the file has more than {MAX_CHUNKS} chunks"));
            }
            let chunk = chunk?;
            let added = match chunk.name {
                b"SIZE" => {
                    size = Some(chunk);
                    Some(())
                }
                b"XYZI" => size.and_then(|size| file.add_model(size, chunk)),
                b"TDCZ" => unpacker.model(chunk.content)?.map(|model| file.models.push(model)),
                b"RGBA" | b"IMAP" | b"LAYR" | b"nTRN" | b"nGRP" | b"nSHP" => file.add_record(chunk),
                // Cameras, render settings and the like.
                _ => Some(()),
            };
            let name = chunk.name.escape_ascii();
            added.ok_or_else(|| format!("chunk {} ({name}) is damaged", index + 1))?;
        }
        Ok(file)
    }

    fn add_model(&mut self, size: Chunk, voxels: Chunk) -> Option<()> {
        let size = Chunk { content: size.content.get(..12)?, ..size };
        let mut model = chunks::decode(&[size, voxels])?.models.pop()?;
        // dot_vox takes slot 0, which is no voxel, for slot 1.
        let mut slots = voxels.content.iter().skip(7).step_by(4);
        model.voxels.retain(|_| slots.next() != Some(&0));
        let size = [model.size.x, model.size.y, model.size.z];
        size.iter().all(|&side| side <= MAX_MODEL_SIZE).then(|| {
            let size = size.map(|side| side as i32).into();
            self.models.push(Model { size, voxels: model.voxels });
        })
    }

    fn add_record(&mut self, chunk: Chunk) -> Option<()> {
        if chunk.content.len() > MAX_RECORD {
            return None;
        }
        match chunk.name {
            b"RGBA" if chunk.content.len().is_multiple_of(4) => {
                self.set_palette(&chunks::decode(&[chunk])?.palette);
            }
            b"RGBA" => return None,
            b"IMAP" => self.slots[1..].copy_from_slice(chunk.content.get(..255)?),
            b"LAYR" => {
                let (id, data) = chunks::decode_numbered(chunk)?;
                self.hidden_layers.extend(data.layers.first()?.hidden().then_some(id));
            }
            _ => {
                let (id, mut data) = chunks::decode_numbered(chunk)?;
                let is_new = self.nodes.insert(id, node_of(data.scenes.pop()?)?).is_none();
                return is_new.then_some(());
            }
        }
        Some(())
    }

    /// A short palette leaves the other slots as they were.
    fn set_palette(&mut self, palette: &[dot_vox::Color]) {
        for (slot, colour) in self.colours[1..].iter_mut().zip(palette) {
            *slot = [colour.r, colour.g, colour.b];
        }
    }
}

/// Keeps only the first frame of an animation. Frames are not always stored in order.
fn node_of(node: SceneNode) -> Option<Node> {
    let is_hidden =
        |attributes: &Dict| attributes.get("_hidden").is_some_and(|attribute| attribute == "1");
    Some(match node {
        SceneNode::Transform { attributes, .. }
        | SceneNode::Group { attributes, .. }
        | SceneNode::Shape { attributes, .. }
            if is_hidden(&attributes) =>
        {
            Node::Nothing
        }
        SceneNode::Transform { frames, child, layer_id, .. } => {
            let first = frames.iter().min_by_key(|frame| frame.frame_index());
            let pose = first.map_or(Some(Pose::IDENTITY), |frame| Pose::of(&frame.attributes))?;
            Node::Transform { pose, layer: layer_id, child }
        }
        SceneNode::Group { children, .. } => Node::Group(children),
        SceneNode::Shape { models, .. } => {
            let first = models.iter().min_by_key(|model| model.frame_index());
            first.map_or(Node::Nothing, |model| Node::Shape(model.model_id as usize))
        }
    })
}
