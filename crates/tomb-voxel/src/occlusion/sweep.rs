//! Follows the rays of one pyramid outward.

use std::ops::Range;

use hashbrown::HashSet;
use tomb_core::IVec3;

use super::{
    Occlusion,
    bundles::{self, Bundles, SIDE, slope_at},
};
use crate::{
    ChunkPos, Face, Sight, World,
    chunk::{Chunk, row_of},
    space::{SIZE, local},
};

/// Adds the loaded chunks that the rays around one way may reach.
pub(super) fn sweep(world: &World, sight: &Sight, way: Face, reached: &mut HashSet<ChunkPos>) {
    let pyramid = Pyramid::new(sight, way);
    let mut rays = Bundles::within(sight.inward.map(|normal| {
        let [across, up, out] = pyramid.axes.map(|axis| f64::from(normal[axis]));
        [across, up, out * f64::from(pyramid.sign)]
    }));
    let first = pyramid.eye[2].floor() as i32;
    let mut slab = Slab::default();
    let mut travelled = 0.0;
    for layer in (0..=Occlusion::RANGE).map(|n| first + n * pyramid.sign) {
        if rays.is_empty() {
            return;
        }
        if slab.depth != Some(layer.div_euclid(SIZE)) {
            slab.gather(world, &pyramid, layer.div_euclid(SIZE));
        }
        let distances = pyramid.distances(layer..layer + 1);
        slab.unreached.retain(|&chunk| {
            let is_reached = pyramid.meets(&rays, chunk, distances.clone());
            reached.extend(is_reached.then_some(chunk));
            !is_reached
        });
        if distances.start >= f64::from(Occlusion::CLEARANCE) {
            slab.stop(&mut rays, &pyramid, layer, distances.start);
        }
        travelled = distances.end;
    }
    // Whatever gets this far is taken to go on for ever.
    reached.extend(world.chunks.keys().copied().filter(|&chunk| {
        let start = chunk.offset()[pyramid.axes[2]];
        let distances = pyramid.distances(start..start + SIZE);
        distances.end > travelled
            && pyramid.meets(&rays, chunk, distances.start.max(travelled)..distances.end)
    }));
}

/// Its own coordinates are across, up and out, in that order.
struct Pyramid {
    /// The world's axis for each of its own.
    axes: [usize; 3],
    /// Whether out is with the world's axis, or against it.
    sign: i32,
    eye: [f64; 3],
}

impl Pyramid {
    fn new(sight: &Sight, way: Face) -> Self {
        let axes = [[2, 1, 0], [0, 2, 1], [0, 1, 2]][way as usize / 2];
        let eye = axes.map(|axis| f64::from(sight.eye[axis]));
        Self { axes, sign: way.normal().element_sum(), eye }
    }

    fn to_world(&self, own: [i32; 3]) -> IVec3 {
        let mut cell = IVec3::ZERO;
        self.axes.into_iter().zip(own).for_each(|(axis, value)| cell[axis] = value);
        cell
    }

    /// How far out some layers begin and end. Never quite zero, so that it can divide.
    fn distances(&self, layers: Range<i32>) -> Range<f64> {
        let out = |plane: i32| ((f64::from(plane) - self.eye[2]) * f64::from(self.sign)).max(1e-9);
        let [a, b] = [layers.start, layers.end].map(out);
        a.min(b)..a.max(b)
    }

    /// Whether one of the rays is within the chunk's sides while it is this far out.
    fn meets(&self, rays: &Bundles, chunk: ChunkPos, distances: Range<f64>) -> bool {
        let [columns, rows] = [0, 1].map(|n| {
            let low = f64::from(chunk.offset()[self.axes[n]]) - self.eye[n];
            let high = low + f64::from(SIZE);
            let (near, far) = (distances.start, distances.end);
            bundles::meeting((low / near).min(low / far), (high / near).max(high / far))
        });
        rays.any_in(columns, rows)
    }

    /// The cells, across or up, that some bundles touch at a distance.
    fn cells_under(&self, axis: usize, bundles: Range<usize>, distance: f64) -> Range<i32> {
        let at = |index| self.eye[axis] + slope_at(index) * distance;
        (at(bundles.start) - 1e-4).floor() as i32..(at(bundles.end) + 1e-4).floor() as i32 + 1
    }
}

/// The chunks of one depth that the pyramid can meet.
#[derive(Default)]
struct Slab<'a> {
    depth: Option<i32>,
    /// The first chunk across and up, and how many there are across.
    corner: [i32; 2],
    width: i32,
    chunks: Vec<Option<&'a Chunk>>,
    unreached: Vec<ChunkPos>,
}

impl<'a> Slab<'a> {
    fn gather(&mut self, world: &'a World, pyramid: &Pyramid, depth: i32) {
        let farthest = pyramid.distances(depth * SIZE..(depth + 1) * SIZE).end;
        let [across, up] = [0, 1].map(|axis| {
            let cells = pyramid.cells_under(axis, 0..SIDE, farthest);
            cells.start.div_euclid(SIZE)..(cells.end - 1).div_euclid(SIZE) + 1
        });
        (self.depth, self.corner, self.width) =
            (Some(depth), [across.start, up.start], across.len() as i32);
        self.chunks.clear();
        self.unreached.clear();
        for place in up.flat_map(|v| across.clone().map(move |u| [u, v, depth])) {
            let position = ChunkPos::holding(pyramid.to_world(place) * SIZE);
            let chunk = world.chunks.get(&position);
            self.unreached.extend(chunk.map(|_| position));
            self.chunks.push(chunk.map(|chunk| &**chunk));
        }
    }

    /// Ends each bundle that meets nothing but opaque blocks as it comes into a layer.
    fn stop(&self, rays: &mut Bundles, pyramid: &Pyramid, layer: i32, distance: f64) {
        let live = rays.0.iter().fold(0, |all, row| all | row);
        let columns = live.trailing_zeros() as usize..SIDE - live.leading_zeros() as usize;
        let across = pyramid.cells_under(0, columns, distance);
        // Near the eye, many rows of bundles cross one row of cells.
        let mut last = (i32::MIN, 0);
        for (index, row) in rays.0.iter_mut().enumerate().filter(|(_, row)| **row != 0) {
            let mut stopped = *row;
            for up in pyramid.cells_under(1, index..index + 1, distance) {
                if stopped != 0 && last.0 != up {
                    last = (up, self.covered(pyramid, across.clone(), [up, layer], distance));
                }
                stopped &= last.1;
            }
            *row &= !stopped;
        }
    }

    /// The columns of bundles that lie wholly on opaque cells of one row.
    fn covered(
        &self,
        pyramid: &Pyramid,
        across: Range<i32>,
        [up, layer]: [i32; 2],
        distance: f64,
    ) -> u128 {
        let slope = |cell: i32| (f64::from(cell) - pyramid.eye[0]) / distance;
        let cover =
            |run: Range<i32>| bundles::bits(bundles::inside(slope(run.start), slope(run.end)));
        let first_in_row = (up.div_euclid(SIZE) - self.corner[1]) * self.width - self.corner[0];
        let start = local(pyramid.to_world([0, up, layer]));
        let (mut covered, mut run) = (0, 0..0);
        for column in across.start.div_euclid(SIZE)..=(across.end - 1).div_euclid(SIZE) {
            let chunk = self.chunks[(first_in_row + column) as usize];
            let mut opaque = chunk.map_or(0, |chunk| opaque_row(chunk, start, pyramid.axes[0]));
            while opaque != 0 {
                let skipped = opaque.trailing_zeros();
                let from = column * SIZE + skipped as i32;
                let to = from + (opaque >> skipped).trailing_ones() as i32;
                if from != run.end {
                    covered |= cover(std::mem::replace(&mut run, from..from));
                }
                run.end = to;
                opaque &= opaque.wrapping_add(1 << skipped);
            }
        }
        covered | cover(run)
    }
}

/// The opaque cells of the row along x or z that begins at a local cell.
fn opaque_row(chunk: &Chunk, start: IVec3, axis: usize) -> u32 {
    let rows = &chunk.opaque()[row_of(start)..];
    if axis == 0 || chunk.is_uniform() {
        return rows[0];
    }
    (0..).zip(&rows[..SIZE as usize]).fold(0, |bits, (z, row)| bits | (row >> start.x & 1) << z)
}
