//! Peers get each chunk already padded, in their own layout and with their masks built. We start
//! from the world, and look the neighbours up ourselves. Both sides skip the chunks with no faces.

use std::rc::Rc;

use block_mesh::{
    MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility, ndshape::ConstShape3u32,
};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads_ao_safe};
use tomb_core::{CellBox, Look};
use tomb_voxel::{ChunkPos, Face, Mesh, Mesher};

use crate::{Sides, subject::Subject};

const EDGE: usize = ChunkPos::SIZE as usize;
const PADDED: u32 = EDGE as u32 + 2;

/// A block as the peers see it: an id and a flag in one byte, which suits block-mesh-bgm best. They
/// have no models, so those are empty.
#[derive(Clone, Copy, PartialEq, Eq)]
struct PeerBlock(u8);

impl PeerBlock {
    const EMPTY: Self = Self(0);
    const OPAQUE: u8 = 1 << 7;

    fn is_opaque(self) -> bool {
        self.0 >= Self::OPAQUE
    }

    fn is_translucent(self) -> bool {
        !self.is_opaque() && self != Self::EMPTY
    }
}

impl Voxel for PeerBlock {
    fn get_visibility(&self) -> VoxelVisibility {
        match *self {
            Self(Self::OPAQUE..) => VoxelVisibility::Opaque,
            Self::EMPTY => VoxelVisibility::Empty,
            _ => VoxelVisibility::Translucent,
        }
    }
}

impl MergeVoxel for PeerBlock {
    type MergeValue = u8;

    fn merge_value(&self) -> u8 {
        self.0
    }
}

fn padded(subject: &Subject, chunk: ChunkPos) -> Vec<PeerBlock> {
    let block = |cell| {
        let (id, material) = (subject.world.block_at(cell), subject.world.material_at(cell));
        assert!(id.index() < PeerBlock::OPAQUE.into(), "the ids fit under the flag");
        match material.look {
            Look::Block(_) if material.is_opaque() => {
                PeerBlock(id.index() as u8 | PeerBlock::OPAQUE)
            }
            Look::Block(_) => PeerBlock(id.index() as u8),
            _ => PeerBlock::EMPTY,
        }
    };
    subject.world.cells_of(chunk).grown([1; 3]).cells().map(block).collect()
}

/// The chunks that have faces, each with the area of its faces.
fn chunks_with_faces(
    subject: &Subject,
    mut mesh_one: impl FnMut(ChunkPos, &mut Mesh),
) -> (Vec<ChunkPos>, Vec<u64>) {
    let mut mesh = Mesh::default();
    let with_area = |&chunk: &ChunkPos| {
        mesh_one(chunk, &mut mesh);
        let quads = mesh.opaque.quads.iter().chain(&mesh.translucent.quads);
        (chunk, quads.map(|quad| u64::from(quad.size[0]) * u64::from(quad.size[1])).sum::<u64>())
    };
    let is_kept = |&(chunk, area): &(ChunkPos, u64)| {
        assert_eq!(area > 0, has_faces(&padded(subject, chunk)), "in {chunk:?}");
        area > 0
    };
    subject.chunks.iter().map(with_area).filter(is_kept).unzip()
}

fn has_faces(padded: &[PeerBlock]) -> bool {
    let all = CellBox::sized([0; 3], [PADDED as i32; 3]);
    let block = |cell| padded[all.index_of(cell).expect("the cell is in the padded chunk")];
    let mut filled = all.grown([-1; 3]).cells().filter(|&cell| block(cell) != PeerBlock::EMPTY);
    filled.any(|cell| {
        let mut beside = Face::ALL.into_iter().map(|face| block(cell + face.normal()));
        beside.any(|other| !other.is_opaque() && other != block(cell))
    })
}

/// Our side of a case, with the chunks that it meshes and the area of each one's faces.
fn ours(
    subject: &Rc<Subject>,
    mesh_one: fn(&mut Mesher, &Subject, ChunkPos, &mut Mesh),
) -> (Box<dyn FnMut() -> usize>, Vec<ChunkPos>, Vec<u64>) {
    let (subject, mut mesher, mut mesh) = (subject.clone(), Mesher::new(), Mesh::default());
    let (chunks, areas) =
        chunks_with_faces(&subject, |chunk, mesh| mesh_one(&mut mesher, &subject, chunk, mesh));
    let to_mesh = chunks.clone();
    let run = move || {
        let quads = to_mesh.iter().map(|&chunk| {
            mesh_one(&mut mesher, &subject, chunk, &mut mesh);
            mesh.opaque.quads.len()
        });
        quads.sum()
    };
    (Box::new(run), chunks, areas)
}

pub(crate) fn flat(subject: &Rc<Subject>) -> Sides {
    let (run_ours, chunks, areas) =
        ours(subject, |mesher, it, chunk, mesh| mesher.flat(&it.world, chunk, mesh));
    let prepare = |&chunk: &ChunkPos| {
        let blocks = padded(subject, chunk);
        let mask = |set: fn(PeerBlock) -> bool| -> Vec<u64> {
            let row = |row: &[PeerBlock]| {
                row.iter().rev().fold(0, |bits, &it| bits << 1 | u64::from(set(it)))
            };
            blocks.chunks(PADDED as usize).map(row).collect()
        };
        let ids: Vec<u16> = blocks.iter().map(|block| u16::from(block.0)).collect();
        (ids, mask(PeerBlock::is_opaque), mask(PeerBlock::is_translucent))
    };
    let inputs: Vec<_> = chunks.iter().map(prepare).collect();
    let mut mesher = binary_greedy_meshing::Mesher::<EDGE>::new();
    for ((ids, opaque, translucent), area) in inputs.iter().zip(areas) {
        mesher.clear();
        mesher.fast_mesh(ids, opaque, translucent);
        assert_eq!(
            mesher.quads.iter().flatten().map(|quad| quad.width() * quad.height()).sum::<u64>(),
            area
        );
    }
    let run_peer = Box::new(move || {
        let quads = inputs.iter().map(|(ids, opaque, translucent)| {
            mesher.clear();
            mesher.fast_mesh(ids, opaque, translucent);
            mesher.quads.iter().map(Vec::len).sum::<usize>()
        });
        quads.sum()
    });
    Sides::new(run_ours, run_peer)
}

/// The faces where two different translucent blocks meet, as the cascade meets the lake. We draw
/// them, and block-mesh-bgm does not.
fn faces_between_clear_blocks(padded: &[PeerBlock]) -> u64 {
    let all = CellBox::sized([0; 3], [PADDED as i32; 3]);
    let clear = |cell| all.index_of(cell).map(|it| padded[it]).filter(|it| it.is_translucent());
    let inner = all.grown([-1; 3]).cells();
    let faces = inner.flat_map(|cell| Face::ALL.map(|face| (cell, cell + face.normal())));
    faces.filter(|&(a, b)| clear(a).zip(clear(b)).is_some_and(|(a, b)| a != b)).count() as u64
}

/// A yardstick: the peer splits its quads for ambient occlusion, but emits neither that nor light.
pub(crate) fn lit(subject: &Rc<Subject>) -> Sides {
    let (run_ours, chunks, areas) =
        ours(subject, |mesher, it, chunk, mesh| mesher.lit(&it.world, &it.light, chunk, mesh));
    let inputs: Vec<_> = chunks.iter().map(|&chunk| padded(subject, chunk)).collect();
    let mesh_one = |blocks: &[PeerBlock], buffer: &mut BinaryGreedyQuadsBuffer| {
        let (shape, faces) =
            (ConstShape3u32::<PADDED, PADDED, PADDED>, &RIGHT_HANDED_Y_UP_CONFIG.faces);
        binary_greedy_quads_ao_safe(blocks, &shape, [0; 3], [PADDED - 1; 3], faces, buffer);
        buffer.quads.num_quads()
    };
    let mut buffer = BinaryGreedyQuadsBuffer::new();
    for (blocks, area) in inputs.iter().zip(areas) {
        mesh_one(blocks, &mut buffer);
        let quads = buffer.quads.groups.iter().flatten();
        let covered: u64 = quads.map(|quad| u64::from(quad.width * quad.height)).sum();
        assert_eq!(covered, area - faces_between_clear_blocks(blocks));
    }
    let run_peer =
        Box::new(move || inputs.iter().map(|blocks| mesh_one(blocks, &mut buffer)).sum());
    Sides::new(run_ours, run_peer)
}
