//! The passes over a chunk: its opaque blocks, each translucent material, and then its models.

use std::ops::BitOr;

use tomb_core::{IVec3, Look, MaterialId, Orientation, glam::ivec3};

use super::{
    Corner, Fixture, Mesh, Surface,
    cover::Coverer,
    faces::Blocks,
    facing::{facing_of, support_of},
    shade::Shader,
    slices::occupied,
};
use crate::{
    Face,
    chunk::{Chunk, EDGE, NO_CELLS, Rows, bits, layers, layers_mut, zip_rows},
    cpu::Cpu,
    surroundings::Surroundings,
};

pub(super) struct Passes {
    coverer: Coverer,
    /// The filled cells that no pass has taken yet, and a bit for each layer that may have some.
    left: Rows,
    layers_left: u32,
    /// Room for a translucent material's [`Blocks`]. Layers that play no part are stale.
    own: Rows,
    hiding: Rows,
    beyond: Rows,
}

fn opaque_blocks(around: &Surroundings, face: Face) -> Blocks<'_> {
    let [own, beyond] = [IVec3::ZERO, face.normal()].map(|step| around.chunk(step).opaque());
    Blocks { own, layers: u32::MAX, hiding: own, beyond }
}

/// Marks the cells in some layers that hide a translucent material's faces.
fn find_hiding(chunk: &Chunk, index: usize, wanted: u32, out: &mut Rows) {
    for y in bits(wanted).map(|y| y as usize) {
        layers_mut(out)[y] =
            zip_rows(&chunk.layer_of(index, y), &layers(chunk.opaque())[y], u32::bitor);
    }
}

/// Marks the cells that stop a body in the chunk that is `step` from the middle.
fn find_solid(around: &Surroundings, step: IVec3, out: &mut Rows) {
    let chunk = around.chunk(step);
    *out = NO_CELLS;
    for (index, block) in chunk.palette().iter().enumerate() {
        if around.materials()[block.id].kind.blocks_bodies() {
            for (y, layer) in layers_mut(out).iter_mut().enumerate() {
                *layer = zip_rows(layer, &chunk.layer_of(index, y), u32::bitor);
            }
        }
    }
}

impl Passes {
    pub(super) fn new(cpu: Cpu) -> Self {
        let [left, own, hiding, beyond] = [NO_CELLS; 4];
        Self { coverer: Coverer::new(cpu), left, layers_left: 0, own, hiding, beyond }
    }

    /// False for the commonest chunks: all empty, or all rock inside more rock.
    pub(super) fn shows_anything(&mut self, around: &Surroundings) -> bool {
        let chunk = around.chunk(IVec3::ZERO);
        let block = chunk.palette()[0];
        let shows = |face| self.coverer.any_show(face, opaque_blocks(around, face));
        !chunk.is_uniform()
            || around.materials()[block.id].look != Look::Invisible
                && (!block.is_opaque() || Face::ALL.into_iter().any(shows))
    }

    pub(super) fn mesh(
        &mut self,
        around: &Surroundings,
        mut shader: Option<&mut Shader>,
        mesh: &mut Mesh,
    ) {
        let chunk = around.chunk(IVec3::ZERO);
        self.coverer.forget_chunk();
        if chunk.palette().iter().any(|block| block.is_opaque()) {
            for face in Face::ALL {
                let blocks = opaque_blocks(around, face);
                self.coverer.cover(face, chunk, blocks, shader.as_deref_mut(), &mut mesh.opaque);
            }
        }
        self.find_left(chunk);
        // By id, because the palette's order depends on the chunk's history.
        let (mut last, materials) = (MaterialId::UNTOUCHED, around.materials());
        let clear = || chunk.palette().iter().enumerate().filter(|(_, block)| !block.is_opaque());
        let is_block = |id: MaterialId| matches!(materials[id].look, Look::Block(_));
        let blocks =
            || clear().map(|(index, block)| (block.id, index)).filter(|block| is_block(block.0));
        while let Some((id, index)) = blocks().filter(|&(id, _)| id > last).min() {
            last = id;
            self.translucent(around, index, shader.as_deref_mut(), mesh);
        }
        self.fixtures(around, shader.as_deref(), mesh);
    }

    pub(super) fn collider(&mut self, around: &Surroundings, out: &mut Surface) {
        self.coverer.forget_chunk();
        find_solid(around, IVec3::ZERO, &mut self.own);
        for face in Face::ALL {
            find_solid(around, face.normal(), &mut self.beyond);
            let (own, beyond) = (&self.own, &self.beyond);
            let blocks = Blocks { own, layers: u32::MAX, hiding: own, beyond };
            self.coverer.cover(face, around.chunk(IVec3::ZERO), blocks, None, out);
        }
    }

    fn find_left(&mut self, chunk: &Chunk) {
        let (filled, opaque) = (layers(chunk.filled()), layers(chunk.opaque()));
        self.layers_left = 0;
        for (y, left) in layers_mut(&mut self.left).iter_mut().enumerate() {
            *left = zip_rows(&filled[y], &opaque[y], |filled, opaque| filled & !opaque);
            self.layers_left |= u32::from(occupied(left) != 0) << y;
        }
    }

    /// Meshes the material at this place in the palette.
    fn translucent(
        &mut self,
        around: &Surroundings,
        index: usize,
        mut shader: Option<&mut Shader>,
        mesh: &mut Mesh,
    ) {
        let (chunk, mut with_own) = (around.chunk(IVec3::ZERO), 0);
        self.hiding = *chunk.opaque();
        // A mist can be drawn as blocks and yet fill no cell.
        let is_filled = !around.materials()[chunk.palette()[index].id].kind.is_empty();
        for y in bits(if is_filled { self.layers_left } else { u32::MAX }).map(|y| y as usize) {
            let own = chunk.layer_of(index, y);
            let [hiding, left] =
                [&mut self.hiding, &mut self.left].map(|rows| &mut layers_mut(rows)[y]);
            (*hiding, *left) =
                (zip_rows(hiding, &own, u32::bitor), zip_rows(left, &own, |left, own| left & !own));
            layers_mut(&mut self.own)[y] = own;
            with_own |= u32::from(occupied(&own) != 0) << y;
        }
        for face in Face::ALL {
            let next = around.chunk(face.normal());
            let beyond = next.index_of(chunk.palette()[index].id).map_or(next.opaque(), |index| {
                let touched = match face {
                    Face::Down => 1 << (EDGE - 1),
                    Face::Up => 1,
                    _ => with_own,
                };
                find_hiding(next, index, touched, &mut self.beyond);
                &self.beyond
            });
            let blocks = Blocks { own: &self.own, layers: with_own, hiding: &self.hiding, beyond };
            self.coverer.cover(face, chunk, blocks, shader.as_deref_mut(), &mut mesh.translucent);
        }
    }

    /// Adds those of the cells left that hold a model.
    fn fixtures(&self, around: &Surroundings, shader: Option<&Shader>, mesh: &mut Mesh) {
        for y in bits(self.layers_left) {
            let layer = &layers(&self.left)[y as usize];
            for z in bits(occupied(layer)) {
                for cell in bits(layer[z as usize]).map(|x| ivec3(x, y, z)) {
                    let material = around.chunk(IVec3::ZERO).get(cell);
                    if let Look::Model(model) = around.materials()[material].look {
                        let facing = facing_of(around, cell, model.orientation());
                        let support = (model.orientation() == Orientation::Mounted)
                            .then(|| support_of(around, cell, facing));
                        mesh.fixtures.push(Fixture {
                            cell: cell.to_array().map(|axis| axis as u8),
                            material,
                            facing,
                            support: support.unwrap_or(Face::Down),
                            shade: shader.map_or(Corner::default(), |shader| shader.in_cell(cell)),
                        });
                    }
                }
            }
        }
    }
}
