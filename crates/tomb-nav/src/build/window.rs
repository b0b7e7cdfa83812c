//! The blocks in and around a short row of chunks, digested for one body into a bit for each cell.

use tomb_core::{Body, CellBox, Footing, IVec3, KindSet, MaterialKind, Terrain, glam::ivec3};

/// Layers under a chunk that are read with it. A longer fall is followed afterwards.
const BELOW: i32 = 5;

/// What is in the layer of cells that a body's feet would take up, in the order that it is read.
#[derive(Clone, Copy)]
pub(super) enum Holds {
    Obstacle,
    Solid,
    Water,
    Vines,
}

/// Each list has a word for each row along x, as [`Terrain::read_rows`] gives them.
#[derive(Clone, Default)]
pub(crate) struct Window {
    pub(super) body: Body,
    pub(super) tall: usize,
    sets: [KindSet; 4],
    pub(super) region: CellBox,
    /// The rows in a layer.
    pub(super) depth: usize,
    layers: Vec<u64>,
    /// Where there is room for the body.
    pub(super) fits: Vec<u64>,
    /// Where it fits and stands on something solid.
    pub(super) ground: Vec<u64>,
    /// Where it has any footing.
    pub(super) footing: Vec<u64>,
}

impl Window {
    pub(super) fn new(body: Body) -> Self {
        let sets = [
            KindSet::matching(|kind| !body.passes(kind)),
            KindSet::matching(|kind| kind == MaterialKind::Solid),
            KindSet::matching(|kind| kind == MaterialKind::Water),
            KindSet::matching(|kind| kind == MaterialKind::Climbable && body.climbs),
        ];
        Self { body, tall: body.cells().y as usize, sets, ..Self::default() }
    }

    /// The cells that decide the moves from `chunk`, long falls aside.
    pub(crate) fn around(body: &Body, chunk: CellBox) -> CellBox {
        let aside = i32::from(body.leap) + 1;
        let above = i32::from(body.step.max(1));
        CellBox::new(
            chunk.min - ivec3(aside, BELOW, aside),
            chunk.max + ivec3(aside, above, aside) + body.cells() - 1,
        )
    }

    /// Reads a box. Nothing is known of the ground under its lowest layer.
    pub(super) fn load(&mut self, terrain: &impl Terrain, region: CellBox) {
        let size = region.size();
        let (depth, count) = (size.z as usize, (size.z * size.y) as usize);
        (self.region, self.depth) = (region, depth);
        terrain.read_rows(region, &self.sets, &mut self.layers);
        self.layers.resize(self.sets.len() * count, 0);
        // What this spoils by running over the end of a layer is in the margin that no feet reach.
        for _ in 1..self.body.cells().x {
            self.layers.iter_mut().for_each(|row| *row |= *row >> 1);
            (1..self.layers.len()).for_each(|row| self.layers[row - 1] |= self.layers[row]);
        }

        let [obstacle, solid, water, vines] =
            [Holds::Obstacle, Holds::Solid, Holds::Water, Holds::Vines]
                .map(|holds| &self.layers[holds as usize * count..][..count]);
        self.fits.clear();
        self.fits.extend(obstacle[(self.tall - 1) * depth..].iter().map(|row| !row));
        for up in 0..self.tall - 1 {
            self.fits.iter_mut().zip(&obstacle[up * depth..]).for_each(|(fits, row)| *fits &= !row);
        }
        self.fits.resize(count, 0);
        self.ground.clear();
        self.ground.resize(depth, 0);
        self.ground.extend(self.fits[depth..].iter().zip(solid).map(|(fits, below)| fits & below));
        let held = self.fits.iter().zip(water).zip(vines).map(|((fits, a), b)| fits & (a | b));
        self.footing.clear();
        self.footing.extend(held.zip(&self.ground).map(|(held, ground)| held | ground));
    }

    #[inline]
    pub(super) fn layer(&self, holds: Holds, row: usize) -> u64 {
        self.layers[holds as usize * self.fits.len() + row]
    }

    /// Where water or vines would hold the body.
    #[inline]
    pub(super) fn held(&self, row: usize) -> u64 {
        self.layer(Holds::Water, row) | self.layer(Holds::Vines, row)
    }

    /// Where the body can step up by one, and would drop back to if it came down again.
    #[inline]
    pub(super) fn low_ends(&self, row: usize) -> u64 {
        let (above, can) = (row + self.depth, self.body.step > 0 && self.body.drop > 0);
        if can { self.footing[row] & self.fits[above] & !self.footing[above] } else { 0 }
    }

    /// A cell's row, and its bit in that.
    #[inline]
    pub(super) fn locate(&self, cell: IVec3) -> (usize, u64) {
        let at = cell - self.region.min;
        (at.y as usize * self.depth + at.z as usize, 1 << at.x)
    }

    #[inline]
    pub(super) fn fits_at(&self, cell: IVec3) -> bool {
        let (row, bit) = self.locate(cell);
        self.fits[row] & bit != 0
    }

    #[inline]
    pub(super) fn footing_at(&self, cell: IVec3) -> Option<Footing> {
        let (row, bit) = self.locate(cell);
        let holds = |holds| self.layer(holds, row) & bit != 0;
        (self.footing[row] & bit != 0).then(|| {
            Footing::new(self.ground[row] & bit != 0, holds(Holds::Water), holds(Holds::Vines))
        })
    }

    /// Whether two cells with footings are known to be the ends of a [`Side`](crate::chunk::Side).
    #[inline]
    pub(super) fn joins(&self, a: IVec3, b: IVec3) -> bool {
        let ((low, high), span) = (if a.y < b.y { (a, b) } else { (b, a) }, (a - b).abs());
        let is_stair = || {
            let ((low, low_bit), (high, high_bit)) = (self.locate(low), self.locate(high));
            self.low_ends(low) & low_bit != 0 && self.ground[high] & high_bit != 0
        };
        let are_both_held = || {
            let ((low, bit), (high, _)) = (self.locate(low), self.locate(high));
            self.held(low) & self.held(high) & bit != 0
        };
        let is_known = low.y > self.region.min.y;
        match (span.x + span.z, span.y) {
            (1, 0) => true,
            (1, 1) => is_known && is_stair(),
            (0, 1) => is_known && are_both_held(),
            _ => false,
        }
    }
}
