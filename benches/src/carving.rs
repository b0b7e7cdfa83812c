use std::{hint::black_box, rc::Rc};

use quick_noise::{Fbm, Grid, Perlin, simd::dispatch_simd};
use tomb_core::MaterialId;
use tomb_voxel::{ChunkPos, carve};

use crate::{
    Sides,
    subject::{Subject, world_of},
};

const EDGE: usize = ChunkPos::SIZE as usize;

/// Fills every chunk of the tomb in a world that has none, allocation and freeing included.
fn ours(subject: &Rc<Subject>) -> Box<dyn FnMut() -> usize> {
    let (mut world, bounds) = (world_of(&subject.plan), subject.plan.bounds());
    Box::new(move || {
        world.retain_loaded(|_| false);
        world.load(bounds);
        world.memory()
    })
}

#[dispatch_simd(A)]
fn fill_with_noise(chunks: &[ChunkPos], buffer: &mut [f32]) {
    for chunk in chunks {
        let [x, y, z] = chunk.coordinates().to_array().map(f64::from);
        let grid = Grid::<3, A>::new(EDGE, EDGE, EDGE).grid_position(x, y, z);
        grid.builder::<Fbm, Perlin>().octaves(3).frequency(1.0 / 32.0).fill(buffer);
        black_box(&buffer);
    }
}

/// A yardstick: no peer carves a plan, so the other side fills the same volume with noise.
pub(crate) fn beside_noise(subject: &Rc<Subject>) -> Sides {
    let (chunks, mut buffer) = (subject.chunks.clone(), vec![0.0; EDGE.pow(3)]);
    let run_peer = Box::new(move || {
        fill_with_noise(&chunks, &mut buffer);
        chunks.len()
    });
    Sides::new(ours(subject), run_peer)
}

/// The choice of layout: the same strokes into bit planes, and into an array of ids for each chunk.
pub(crate) fn beside_array(_: &Rc<Subject>) -> Sides {
    let subject = &Rc::new(Subject::shut());
    let into_array = |subject: &Subject, chunk| {
        let (cells, mut ids) =
            (subject.world.cells_of(chunk), vec![MaterialId::UNTOUCHED; EDGE.pow(3)]);
        carve(subject.plan.blueprint(), cells, &mut ids, [1, EDGE * EDGE, EDGE], |id| id)
            .expect("sized to fit");
        ids
    };
    for &chunk in &subject.chunks {
        let stored = subject.world.cells_of(chunk).cells().map(|cell| subject.world.block_at(cell));
        assert!(stored.eq(into_array(subject, chunk)), "the layouts disagree in {chunk:?}");
    }
    let (shared, mut arrays) = (subject.clone(), Vec::new());
    let run_peer = Box::new(move || {
        arrays.clear();
        arrays.extend(shared.chunks.iter().map(|&chunk| into_array(&shared, chunk)));
        arrays.len()
    });
    Sides::new(ours(subject), run_peer)
}
