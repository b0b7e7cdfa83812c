use std::sync::Arc;

use tomb_core::{Blueprint, CellBox, IVec3, Material, MaterialError, MaterialId, Materials};

use crate::{
    ChunkPos,
    chunk::{Block, Chunk, builder::ChunkBuilder},
    cpu::Cpu,
};

/// Something that paints part of a world: a tomb's [`Blueprint`], or your own terrain.
///
/// What it paints in a cell must not depend on the region that it is asked for, or on what it was
/// asked before. Workers call it from several threads.
pub trait Generator: Send + Sync {
    /// The box outside which it paints nothing. It is asked only for regions inside.
    fn bounds(&self) -> CellBox;

    /// The table that its ids belong to. A world matches these with its own by name.
    fn materials(&self) -> &Materials;

    /// Paints the cells of [`Canvas::region`].
    fn paint(&self, canvas: &mut Canvas);

    /// A layer at and above which it paints nothing in the columns of `columns`.
    ///
    /// Daylight starts there, and falls until it meets an opaque block. Too high an answer only
    /// costs time, as long as it is within [`Light::SKY_DEPTH`](crate::Light::SKY_DEPTH).
    fn sky_height(&self, columns: CellBox) -> i32;
}

impl Generator for Blueprint {
    fn bounds(&self) -> CellBox {
        self.bounds()
    }

    fn materials(&self) -> &Materials {
        self.materials()
    }

    fn paint(&self, canvas: &mut Canvas) {
        // A blueprint's runs need no clipping, and most are so short that a call for each would
        // cost more than the painting.
        match &mut canvas.sink {
            Sink::Boxes(paint) => self.runs(canvas.region, paint),
            Sink::ChunkBuilder(brush) => brush.builder.cpu.run(
                #[inline(always)]
                || {
                    self.runs(
                        canvas.region,
                        #[inline(always)]
                        |run, id| brush.fill(run, id),
                    )
                },
            ),
        }
    }

    fn sky_height(&self, columns: CellBox) -> i32 {
        self.top(columns).unwrap_or(i32::MIN)
    }
}

/// What a [`Generator`] paints on. Cells are in world space.
pub struct Canvas<'a> {
    region: CellBox,
    sink: Sink<'a>,
}

/// Takes boxes that lie in a canvas's region and are not empty.
pub(crate) enum Sink<'a> {
    Boxes(&'a mut dyn FnMut(CellBox, MaterialId)),
    ChunkBuilder(Brush<'a>),
}

/// Paints one generator's materials on an builder.
pub(crate) struct Brush<'a> {
    builder: &'a mut ChunkBuilder,
    /// The world's block for each of the generator's ids.
    blocks: &'a [Block],
}

impl Brush<'_> {
    #[inline(always)]
    fn fill(&mut self, cells: CellBox, id: MaterialId) {
        if let Some(&block) = self.blocks.get(usize::from(id.index())) {
            self.builder.fill(cells, block);
        }
    }
}

impl Canvas<'_> {
    /// Has a generator paint `region` into `sink`.
    pub(crate) fn run(generator: &(impl Generator + ?Sized), region: CellBox, sink: Sink) {
        let region = region.intersection(generator.bounds()).intersection(CellBox::SPACE);
        if !region.is_empty() {
            generator.paint(&mut Canvas { region, sink });
        }
    }

    /// The cells to paint.
    pub fn region(&self) -> CellBox {
        self.region
    }

    /// Paints a box, over whatever is there. The part outside the region is ignored, and so is
    /// `untouched` or an id that the generator's table lacks.
    #[inline]
    pub fn fill(&mut self, cells: CellBox, material: MaterialId) {
        let cells = cells.intersection(self.region);
        if !cells.is_empty() && material != MaterialId::UNTOUCHED {
            match &mut self.sink {
                Sink::Boxes(paint) => paint(cells, material),
                Sink::ChunkBuilder(brush) => brush.fill(cells, material),
            }
        }
    }
}

#[derive(Clone)]
struct Layer {
    generator: Arc<dyn Generator>,
    /// The world's block for each of the generator's ids.
    blocks: Vec<Block>,
}

/// A world before any edit: all that a worker needs to carve it.
#[derive(Clone)]
pub(crate) struct Stack {
    pub(crate) origin: IVec3,
    pub(crate) materials: Materials,
    layers: Vec<Layer>,
}

impl Stack {
    pub(crate) fn new(origin: IVec3, materials: Materials) -> Self {
        let origin = origin.clamp(CellBox::SPACE.min, CellBox::SPACE.max - 1);
        Self { origin, materials, layers: Vec::new() }
    }

    pub(crate) fn push(&mut self, generator: Arc<dyn Generator>) -> Result<(), MaterialError> {
        let adopt = |(_, material): (_, &Material)| {
            let known = self.materials.id(&material.name);
            let id = known.map_or_else(|| self.materials.add(material.clone()), Ok)?;
            Ok(self.block(id))
        };
        let blocks = generator.materials().iter().map(adopt).collect::<Result<_, _>>()?;
        self.layers.push(Layer { generator, blocks });
        Ok(())
    }

    pub(crate) fn block(&self, id: MaterialId) -> Block {
        Block::new(id, &self.materials[id])
    }

    pub(crate) fn generators(&self) -> impl Iterator<Item = &dyn Generator> {
        self.layers.iter().map(|layer| &*layer.generator)
    }

    pub(crate) fn paint(&self, region: CellBox, mut paint: impl FnMut(CellBox, Block)) {
        for Layer { generator, blocks } in &self.layers {
            let fill = &mut |cells, id: MaterialId| {
                if let Some(&block) = blocks.get(usize::from(id.index())) {
                    paint(cells, block);
                }
            };
            Canvas::run(&**generator, region, Sink::Boxes(fill));
        }
    }

    pub(crate) fn carve(&self, position: ChunkPos) -> Chunk {
        let region = position.cells().moved(self.origin);
        let mut builder = ChunkBuilder::new(Cpu::detect(), region.min);
        for Layer { generator, blocks } in &self.layers {
            let brush = Brush { builder: &mut builder, blocks };
            Canvas::run(&**generator, region, Sink::ChunkBuilder(brush));
        }
        builder.finish()
    }
}
