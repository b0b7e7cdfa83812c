//! Where things belong: a pure function of the seed, the bands and the terrain.

use tomb_core::{CellBox, Digest, Facing, Floor, IVec3, MaterialKind, Seed, Terrain, Vec3};

use crate::{
    Band, SpawnError, SpawnSettings,
    band::{DENSITY_SCALE, is_open},
    draw,
    grid::{CHUNK_SIZE, Grid},
    scene::soles,
    window::Window,
};

/// A box is read this many chunks a side at a time, so that few cells are read twice.
const BATCH: i32 = 4;

/// A place where something belongs. No two share a cell, so `at` identifies one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot<K> {
    /// What belongs here.
    pub kind: K,
    /// The cell of its feet: the lowest of its body on each axis.
    pub at: IVec3,
    /// The middle of its soles, relative to the origin.
    pub point: Vec3,
    /// The way that it faces.
    pub facing: Facing,
    /// The floor that it is on.
    pub floor: Floor,
}

/// A spot that names its entry by number, so that it can be saved whatever the kind is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub(crate) body: CellBox,
    pub(crate) band: u16,
    pub(crate) entry: u16,
    pub(crate) facing: Facing,
    pub(crate) floor: Floor,
}

/// Finds spots. It has no state: the same terrain gives the same spots, in any order of asking.
///
/// A spot has [solid](MaterialKind::Solid) floor under all of its body, [air](MaterialKind::Air)
/// in it, and air or decor for the body one cell to each of four sides. Untouched cells are not air.
///
/// `floor_of` says which floor a cell is on, or `None` where nothing may spawn.
#[derive(Clone, Debug)]
pub struct SpotFinder<K> {
    pub(crate) seed: Seed,
    pub(crate) grid: Grid,
    pub(crate) bands: Vec<Band<K>>,
    tallest: i32,
}

impl<K: Clone> SpotFinder<K> {
    /// A finder with chunks counted from `origin`. If the origin and the terrain move together, the
    /// spots move with them.
    pub fn new(
        seed: impl Into<Seed>,
        origin: impl Into<IVec3>,
        settings: &SpawnSettings<K>,
    ) -> Result<Self, SpawnError> {
        let origin = origin.into();
        settings.validate()?;
        if !CellBox::SPACE.contains(origin) {
            return Err(SpawnError::OutOfSpace(CellBox::cell(origin)));
        }
        let bands = settings.bands.clone();
        let heights = bands.iter().flat_map(|band| &band.entries).map(|entry| entry.height);
        let tallest = heights.max().unwrap_or(1).into();
        Ok(Self { seed: seed.into(), grid: Grid { origin }, bands, tallest })
    }

    /// The spots of one chunk of [`CHUNK_SIZE`] cells a side.
    pub fn in_chunk(
        &self,
        terrain: &impl Terrain,
        floor_of: impl Fn(IVec3) -> Option<Floor>,
        chunk: impl Into<IVec3>,
    ) -> Vec<Spot<K>> {
        let chunks = CellBox::cell(chunk);
        let claims = self.claims_in(terrain, &floor_of, chunks, &mut Window::default());
        claims.iter().map(|claim| self.spot(claim)).collect()
    }

    /// The spots whose `at` is in a box, in the order of [`CellBox::cells`].
    pub fn in_box(
        &self,
        terrain: &impl Terrain,
        floor_of: impl Fn(IVec3) -> Option<Floor>,
        cells: CellBox,
    ) -> Result<Vec<Spot<K>>, SpawnError> {
        let chunks = self.grid.checked_chunks_in(cells)?;
        let (mut window, mut spots) = (Window::default(), Vec::new());
        for batch in CellBox::new(IVec3::ZERO, (chunks.size() + BATCH - 1) / BATCH).cells() {
            let batch = CellBox::sized(chunks.min + batch * BATCH, [BATCH; 3]).intersection(chunks);
            let claims = self.claims_in(terrain, &floor_of, batch, &mut window);
            let inside = claims.iter().filter(|claim| cells.contains(claim.body.min));
            spots.extend(inside.map(|claim| self.spot(claim)));
        }
        spots.sort_unstable_by_key(|spot| [spot.at.y, spot.at.z, spot.at.x]);
        Ok(spots)
    }

    pub(crate) fn spot(&self, claim: &Claim) -> Spot<K> {
        let Claim { body, band, entry, facing, floor } = *claim;
        let kind = self.bands[usize::from(band)].entries[usize::from(entry)].kind.clone();
        Spot { kind, at: body.min, point: soles(self.grid.origin, body), facing, floor }
    }

    pub(crate) fn claims_in(
        &self,
        terrain: &impl Terrain,
        floor_of: &impl Fn(IVec3) -> Option<Floor>,
        chunks: CellBox,
        window: &mut Window,
    ) -> Vec<Claim> {
        let cells = self.grid.cells_of(chunks);
        if cells.is_empty() {
            return Vec::new();
        }
        let needed = cells.grown([1, 0, 1]).layers(cells.min.y - 1, cells.max.y + self.tallest - 1);
        window.load(terrain, needed);
        chunks.cells().flat_map(|chunk| self.claims_of(window, floor_of, chunk)).collect()
    }

    fn claims_of(
        &self,
        window: &Window,
        floor_of: &impl Fn(IVec3) -> Option<Floor>,
        chunk: IVec3,
    ) -> Vec<Claim> {
        let cells = self.grid.cells_of(CellBox::cell(chunk));
        let (ground, mut claims) = (ground_in(window, floor_of, cells), Vec::<Claim>::new());
        if ground.is_empty() {
            return claims;
        }
        for (number, band) in (0..).zip(&self.bands) {
            let key = Digest::default().cell(chunk).number(u64::from(number)).finish();
            let mut stream = self.seed.numbered_stream("spawn.spots", key);
            let mut drawn: Vec<_> = (ground.iter())
                .filter(|(_, floor)| band.floors.contains(&floor.0))
                .filter(|_| stream.chance(band.density, DENSITY_SCALE))
                .collect();
            // Or the ceiling would favour the chunk's lowest corner.
            stream.shuffle(&mut drawn);

            let limit = claims.len() + band.ceiling as usize;
            for &(feet, floor) in drawn {
                if claims.len() == limit {
                    break;
                }
                let weights = band.entries.iter().map(|entry| entry.weight);
                let Some(entry) = draw::by_weight(&mut stream, weights) else { break };
                let (body, facing) = (band.entries[entry].body_at(feet), draw::facing(&mut stream));
                // It keeps off its chunk's last columns, so it cannot touch one from another chunk.
                if cells.contains(body.max.with_y(feet.y))
                    && is_open(window, body)
                    && !claims.iter().any(|claim| claim.body.meets(body.grown([1, 0, 1])))
                {
                    claims.push(Claim { body, band: number, entry: entry as u16, facing, floor });
                }
            }
        }
        claims
    }
}

/// The cells of a chunk that have air on a solid block, and are on a floor.
fn ground_in(
    window: &Window,
    floor_of: &impl Fn(IVec3) -> Option<Floor>,
    cells: CellBox,
) -> Vec<(IVec3, Floor)> {
    let mut ground = Vec::new();
    let is_ground = |(&at, &below): (&MaterialKind, &MaterialKind)| {
        (at == MaterialKind::Air) & (below == MaterialKind::Solid)
    };
    // Few rows have any. With its length known, a row is tested all at once.
    type Row = [MaterialKind; CHUNK_SIZE as usize];
    let any = |(row, under): (&Row, &Row)| {
        row.iter().zip(under).fold(false, |any, pair| any | is_ground(pair))
    };
    for y in cells.min.y..cells.max.y {
        let [rows, unders] = [y, y - 1].map(|y| window.rows(cells.min.with_y(y)));
        for (z, (row, under)) in (cells.min.z..cells.max.z).zip(rows.zip(unders)) {
            if row.first_chunk().zip(under.first_chunk()).is_none_or(any) {
                let pairs = (cells.min.x..cells.max.x).zip(row.iter().zip(under));
                for (x, _) in pairs.filter(|it| is_ground(it.1)) {
                    let cell = IVec3::new(x, y, z);
                    ground.extend(floor_of(cell).map(|floor| (cell, floor)));
                }
            }
        }
    }
    ground
}
