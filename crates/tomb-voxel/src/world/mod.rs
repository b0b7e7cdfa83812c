pub(crate) mod edit;
mod revert;
pub(crate) mod sweep;
mod terrain;

use std::{collections::BTreeMap, fmt, sync::Arc};

use edit::WorldEvent;
use hashbrown::HashMap;
use tomb_core::{CellBox, IVec3, Material, MaterialError, MaterialId, Materials, Vec3};

use crate::{
    ChunkPos, Generator,
    chunk::{Block, Chunk},
    generator::Stack,
    space::{local, middle_part},
};

/// An identity that only its clones share. It tells stale work from current without a counter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Token(Arc<()>);

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Token {
    pub(crate) fn has_clones(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// Blocks: a stack of generators, and the edits made on top of them.
///
/// Cells are in world space. Points are relative to the [origin](Self::origin), so that a world far
/// from zero loses no precision.
///
/// Every read gives the same answer whether or not its chunk is loaded. Loading only makes it fast.
pub struct World {
    pub(crate) stack: Arc<Stack>,
    /// Replaced whenever the generators change.
    pub(crate) epoch: Token,
    /// The materials that the user added, which outlive the generators.
    own_materials: Vec<MaterialId>,
    pub(crate) bounds: CellBox,
    pub(crate) chunks: HashMap<ChunkPos, Arc<Chunk>>,
    /// Stands for every chunk outside the bounds.
    void: Arc<Chunk>,
    /// Each edited chunk's changed local cells.
    pub(crate) edits: HashMap<ChunkPos, BTreeMap<[i32; 3], MaterialId>>,
    /// The damage that standing blocks have taken.
    pub(crate) wear: BTreeMap<[i32; 3], u16>,
    pub(crate) events: Vec<WorldEvent>,
    /// How many times a cell has been written, and the relative cell that was last.
    pub(crate) writes: u64,
    pub(crate) last_written: IVec3,
}

impl World {
    /// The most chunks that one [`load`](Self::load) carves for each generator. The largest tomb has
    /// fewer.
    pub const MAX_LOAD: u64 = 1 << 17;

    /// An empty world. An origin outside [`CellBox::SPACE`] is moved to its edge.
    pub fn new(origin: impl Into<IVec3>) -> Self {
        Self::with_materials(origin.into(), Materials::new(), Vec::new())
    }

    fn with_materials(origin: IVec3, materials: Materials, own_materials: Vec<MaterialId>) -> Self {
        Self {
            stack: Arc::new(Stack::new(origin, materials)),
            epoch: Token::default(),
            own_materials,
            bounds: CellBox::EMPTY,
            chunks: HashMap::new(),
            void: Arc::new(Chunk::uniform(Block::default())),
            edits: HashMap::new(),
            wear: BTreeMap::new(),
            events: Vec::new(),
            writes: 0,
            last_written: IVec3::ZERO,
        }
    }

    /// Adds a material of your own. Added before a generator, it overrides that generator's
    /// material of the same name.
    pub fn add_material(&mut self, material: Material) -> Result<MaterialId, MaterialError> {
        let id = Arc::make_mut(&mut self.stack).materials.add(material)?;
        self.own_materials.push(id);
        Ok(id)
    }

    /// Puts a generator on top of the stack, where it paints over the earlier ones. Edits stay.
    ///
    /// Where it names a material that the world has, the world's is used.
    pub fn add_generator(
        &mut self,
        generator: impl Generator + 'static,
    ) -> Result<(), MaterialError> {
        self.add_shared(Arc::new(generator))
    }

    fn add_shared(&mut self, generator: Arc<dyn Generator>) -> Result<(), MaterialError> {
        let bounds = generator.bounds().intersection(CellBox::SPACE);
        let mut stack = Stack::clone(&self.stack);
        stack.push(generator)?;
        self.stack = Arc::new(stack);
        self.epoch = Token::default();
        self.bounds = self.bounds.union(bounds);
        self.retain_loaded(|cells| !cells.meets(bounds));
        self.events.push(WorldEvent::PlanReady { bounds });
        Ok(())
    }

    /// Starts afresh with other generators. No block, edit, damage or event remains, and each
    /// [`Light`](crate::Light) and [`Streamer`](crate::Streamer) forgets the old world by itself.
    ///
    /// Material ids stay valid. On an error the world is as it was.
    pub fn regenerate(
        &mut self,
        origin: impl Into<IVec3>,
        generators: impl IntoIterator<Item = Arc<dyn Generator>>,
    ) -> Result<(), MaterialError> {
        let generators: Vec<_> = generators.into_iter().collect();
        let mut materials = Materials::new();
        for (id, old) in self.materials().iter() {
            let tables = generators.iter().map(|generator| generator.materials());
            let mut redefined = tables.filter_map(|table| table.get(table.id(&old.name)?));
            let new = redefined.next().filter(|_| !self.own_materials.contains(&id));
            materials.add(new.unwrap_or(old).clone())?;
        }
        let mut world = Self::with_materials(origin.into(), materials, self.own_materials.clone());
        generators.into_iter().try_for_each(|generator| world.add_shared(generator))?;
        *self = world;
        Ok(())
    }

    /// The cell whose lowest corner is the point zero.
    #[inline]
    pub fn origin(&self) -> IVec3 {
        self.stack.origin
    }

    /// The table that this world's ids belong to.
    #[inline]
    pub fn materials(&self) -> &Materials {
        &self.stack.materials
    }

    /// A box outside which every cell is untouched.
    pub fn bounds(&self) -> CellBox {
        self.bounds
    }

    /// The cell that holds a point. An axis that is too large saturates, and a NaN counts as zero.
    pub fn cell_at(&self, point: impl Into<Vec3>) -> IVec3 {
        point.into().floor().as_ivec3().saturating_add(self.origin())
    }

    /// The point at the middle of a cell.
    pub fn centre_of(&self, cell: impl Into<IVec3>) -> Vec3 {
        cell.into().saturating_sub(self.origin()).as_vec3() + 0.5
    }

    /// The chunk that holds a cell; for a cell outside [`CellBox::SPACE`], the nearest chunk.
    pub fn chunk_of(&self, cell: impl Into<IVec3>) -> ChunkPos {
        let cell = cell.into().clamp(CellBox::SPACE.min, CellBox::SPACE.max - 1);
        ChunkPos::holding(cell - self.origin())
    }

    /// The chunks that a box meets within [`CellBox::SPACE`].
    pub fn chunks_in(&self, cells: CellBox) -> impl Iterator<Item = ChunkPos> + use<> {
        ChunkPos::meeting(self.relative(cells))
    }

    /// The cells of a chunk.
    #[inline]
    pub fn cells_of(&self, chunk: ChunkPos) -> CellBox {
        chunk.cells().moved(self.origin())
    }

    /// The block in a cell.
    pub fn block_at(&self, cell: impl Into<IVec3>) -> MaterialId {
        let cell = cell.into();
        if !self.bounds.contains(cell) {
            return MaterialId::UNTOUCHED;
        }
        let relative = cell - self.origin();
        let position = ChunkPos::holding(relative);
        if let Some(chunk) = self.chunks.get(&position) {
            return chunk.get(local(relative));
        }
        let edits = self.edits.get(&position);
        let edit = edits.and_then(|edits| edits.get(&local(relative).to_array()).copied());
        edit.unwrap_or_else(|| self.generated_at(cell))
    }

    /// The block that the generators put in a cell.
    fn generated_at(&self, cell: IVec3) -> MaterialId {
        let mut painted = MaterialId::UNTOUCHED;
        self.stack.paint(CellBox::cell(cell), |_, block| painted = block.id);
        painted
    }

    /// What a cell is made of.
    pub fn material_at(&self, cell: impl Into<IVec3>) -> &Material {
        &self.materials()[self.block_at(cell)]
    }

    /// Carves, here and now, the chunks within the world's bounds that a box meets.
    ///
    /// If those are more than [`MAX_LOAD`](Self::MAX_LOAD), it takes only the part in each
    /// generator's bounds, and if that is still too many, the middle of that part.
    pub fn load(&mut self, cells: CellBox) {
        let cells = cells.intersection(self.bounds);
        let fits = |cells| self.count_chunks(cells) <= Self::MAX_LOAD;
        if fits(cells) {
            return self.load_all(cells);
        }
        let parts = self.stack.generators().map(|generator| cells.intersection(generator.bounds()));
        let parts: Vec<_> = parts.map(|part| middle_part(part, fits)).collect();
        parts.into_iter().for_each(|part| self.load_all(part));
    }

    fn load_all(&mut self, cells: CellBox) {
        for position in self.chunks_in(cells) {
            if !self.is_loaded(position) {
                self.insert(position, self.stack.carve(position));
            }
        }
    }

    /// Unloads each chunk for whose cells `keep` says no. Its edits are kept.
    pub fn retain_loaded(&mut self, mut keep: impl FnMut(CellBox) -> bool) {
        let origin = self.origin();
        self.chunks.retain(|position, _| keep(position.cells().moved(origin)));
    }

    /// Whether a chunk is in memory.
    pub fn is_loaded(&self, chunk: ChunkPos) -> bool {
        self.chunks.contains_key(&chunk)
    }

    /// The bytes that the loaded chunks' blocks take.
    pub fn memory(&self) -> usize {
        self.chunks.values().map(|chunk| chunk.memory()).sum()
    }

    /// What has happened since [`clear_events`](Self::clear_events), in order.
    pub fn events(&self) -> &[WorldEvent] {
        &self.events
    }

    /// Forgets the events and keeps their room. Call it once you have read them.
    pub fn clear_events(&mut self) {
        self.events.clear();
    }

    pub(crate) fn count_chunks(&self, cells: CellBox) -> u64 {
        ChunkPos::range(self.relative(cells)).volume()
    }

    /// The part of a box that lies in space, counted from the origin.
    pub(crate) fn relative(&self, cells: CellBox) -> CellBox {
        cells.intersection(CellBox::SPACE).moved(-self.origin())
    }

    /// The chunk, if it need not be carved: it is loaded, or outside the bounds.
    #[inline]
    pub(crate) fn ready(&self, position: ChunkPos) -> Option<&Arc<Chunk>> {
        let void = || (!self.cells_of(position).meets(self.bounds)).then_some(&self.void);
        self.chunks.get(&position).or_else(void)
    }

    /// The loaded chunk, or one carved for the occasion.
    pub(crate) fn chunk(&self, position: ChunkPos) -> Arc<Chunk> {
        let loaded = self.ready(position).cloned();
        loaded.unwrap_or_else(|| self.edited(position, self.stack.carve(position)))
    }

    /// Takes in a freshly carved chunk, unless one is loaded already.
    pub(crate) fn insert(&mut self, position: ChunkPos, carved: Chunk) {
        if !self.is_loaded(position) {
            self.chunks.insert(position, self.edited(position, carved));
        }
    }

    fn edited(&self, position: ChunkPos, mut carved: Chunk) -> Arc<Chunk> {
        for (&cell, &id) in self.edits.get(&position).into_iter().flatten() {
            carved.set(cell.into(), self.stack.block(id));
        }
        Arc::new(carved)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("origin", &self.origin())
            .field("bounds", &self.bounds)
            .field("loaded_chunks", &self.chunks.len())
            .finish_non_exhaustive()
    }
}
