//! Covers the faces that show in one direction with quads.

use super::{
    Quad, Surface,
    faces::{Blocks, Faces},
    indices::Indices,
    merge::{Row, Slice},
    seams::Seams,
    shade::Shader,
    slices::{Order, occupied},
};
use crate::{
    Face,
    chunk::{Chunk, bits},
    cpu::Cpu,
};

/// The working memory for covering faces.
pub(super) struct Coverer {
    cpu: Cpu,
    faces: Faces,
    seams: Seams,
    /// Only for lit meshes.
    indices: Indices,
    /// Whether `seams` and `indices` are those of the chunk at hand.
    knows_chunk: bool,
}

impl Coverer {
    pub(super) fn new(cpu: Cpu) -> Self {
        let (faces, seams, indices) = (Faces::NONE, Seams::NONE, Indices::NONE);
        Self { cpu, faces, seams, indices, knows_chunk: false }
    }

    pub(super) fn forget_chunk(&mut self) {
        self.knows_chunk = false;
    }

    pub(super) fn any_show(&mut self, face: Face, blocks: Blocks) -> bool {
        self.faces.find(face, blocks)
    }

    pub(super) fn cover(
        &mut self,
        face: Face,
        chunk: &Chunk,
        blocks: Blocks,
        shader: Option<&mut Shader>,
        out: &mut Surface,
    ) {
        // Each direction has its own copy of the loops, in which all strides are constants.
        let cover = match face {
            Face::West => Self::cover_toward::<0>,
            Face::East => Self::cover_toward::<1>,
            Face::Down => Self::cover_toward::<2>,
            Face::Up => Self::cover_toward::<3>,
            Face::North => Self::cover_toward::<4>,
            Face::South => Self::cover_toward::<5>,
        };
        cover(self, chunk, blocks, shader, out);
    }

    fn cover_toward<const FACE: usize>(
        &mut self,
        chunk: &Chunk,
        blocks: Blocks,
        shader: Option<&mut Shader>,
        out: &mut Surface,
    ) {
        if !self.cpu.run(
            #[inline(always)]
            || self.faces.find(Face::ALL[FACE], blocks),
        ) {
            return;
        }
        self.study(chunk, shader.is_some());
        match shader {
            Some(shader) => self.cpu.run(
                #[inline(always)]
                || self.lit(Face::ALL[FACE], chunk, shader, out),
            ),
            None => self.cpu.run(
                #[inline(always)]
                || self.flat(Face::ALL[FACE], chunk, out),
            ),
        }
    }

    fn study(&mut self, chunk: &Chunk, is_lit: bool) {
        if !std::mem::replace(&mut self.knows_chunk, true) {
            self.cpu.run(
                #[inline(always)]
                || {
                    self.seams.find(chunk);
                    if is_lit {
                        self.indices.gather(chunk);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn flat(&self, face: Face, chunk: &Chunk, out: &mut Surface) {
        let mut slice = Slice::EMPTY;
        for depth in bits(occupied(&self.faces.occupied)).map(|depth| depth as usize) {
            for v in bits(self.faces.occupied[depth]).map(|v| v as usize) {
                slice.insert(v, self.row(face, depth, v));
            }
            slice.merge(
                #[inline(always)]
                |[u, v], size| {
                    let cell = Order::of(face).cell(depth, u, v).map(|axis| axis as u8);
                    let material = chunk.get(cell.map(i32::from).into());
                    out.quads.push(Quad { cell, face, size, material });
                },
            );
        }
    }

    #[inline(always)]
    fn lit(&self, face: Face, chunk: &Chunk, shader: &mut Shader, out: &mut Surface) {
        let mut slice = Slice::EMPTY;
        for depth in bits(occupied(&self.faces.occupied)).map(|depth| depth as usize) {
            for v in bits(self.faces.occupied[depth]).map(|v| v as usize) {
                let mut row = self.row(face, depth, v);
                shader.shade(face, depth, v, &mut row);
                slice.insert(v, row);
            }
            slice.merge_loners_first(
                #[inline(always)]
                |[u, v], size| {
                    let cell = Order::of(face).cell(depth, u, v).map(|axis| axis as u8);
                    let material = self.indices.get(chunk, cell);
                    out.quads.push(Quad { cell, face, size, material });
                    out.shades.push(shader.corners([u, v]));
                },
            );
        }
    }

    #[inline(always)]
    fn row(&self, face: Face, depth: usize, v: usize) -> Row {
        let order = Order::of(face);
        let ([seams_u, seams_v], at) = (self.seams.in_order(order), order.row(depth, v));
        Row { faces: self.faces.rows[at], joins_u: !seams_u[at], joins_v: !seams_v[at] }
    }
}
