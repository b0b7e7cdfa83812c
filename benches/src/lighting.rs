//! We edit a chunked world and mend four channels. The other side mends one channel of one flat array,
//! with voxel-light or, as a yardstick, with the plainest flood fill. Both start from the tomb's own light.

use std::{hint::black_box, rc::Rc};

use tomb_core::{CellBox, IVec3, MaterialId, Seed};
use tomb_voxel::{ChunkPos, Face, Light, World};
use voxel_light::{LightEngine, LightUpdate, VoxelAccess, VoxelInfo};

use crate::{
    Sides,
    subject::{Subject, open_world_of},
};

const PLACES: usize = 256;
/// Brighter than any light, so that a flood stops at a wall with no test of its own.
const WALL: u8 = u8::MAX;

/// The red light in a box, with queues that are reused.
struct FlatLight {
    cells: CellBox,
    levels: Vec<u8>,
    /// The other sources, which a removal must not put out.
    emission: Vec<u8>,
    steps: [usize; 6],
    bright: Vec<u32>,
    dark: Vec<(u32, u8)>,
}

impl FlatLight {
    fn new(world: &World, light: &Light, cells: CellBox) -> Self {
        let emission: Vec<_> =
            cells.cells().map(|cell| world.material_at(cell).emission[0]).collect();
        let level = |cell| match world.material_at(cell) {
            material if material.is_opaque() && material.emission[0] == 0 => WALL,
            _ => red(light, world, cell),
        };
        let (width, layer) = (cells.size().x as usize, (cells.size().x * cells.size().z) as usize);
        let steps =
            [1, width, layer, 1usize.wrapping_neg(), width.wrapping_neg(), layer.wrapping_neg()];
        let levels = cells.cells().map(level).collect();
        Self { cells, levels, emission, steps, bright: Vec::new(), dark: Vec::new() }
    }

    fn index_of(&self, cell: IVec3) -> usize {
        self.cells.index_of(cell).expect("the array has a margin")
    }

    fn on(&mut self, at: usize, level: u8) {
        self.emission[at] = level;
        self.levels[at] = self.levels[at].max(level);
        self.bright.push(at as u32);
        self.spread();
    }

    fn off(&mut self, at: usize) {
        self.emission[at] = 0;
        self.dark.push((at as u32, std::mem::take(&mut self.levels[at])));
        let (levels, mut done) = (&mut self.levels[..], 0);
        while let Some(&(at, had)) = self.dark.get(done) {
            done += 1;
            for next in self.steps.map(|step| step.wrapping_add(at as usize)) {
                let level = levels[next];
                if level == 0 || level == WALL {
                    continue;
                }
                if level < had && level > self.emission[next] {
                    levels[next] = self.emission[next];
                    self.dark.push((next as u32, level));
                }
                if levels[next] > 1 {
                    self.bright.push(next as u32);
                }
            }
        }
        self.dark.clear();
        self.spread();
    }

    fn spread(&mut self) {
        let (levels, mut done) = (&mut self.levels[..], 0);
        while let Some(&at) = self.bright.get(done) {
            done += 1;
            let dimmed = levels[at as usize].saturating_sub(1);
            for next in self.steps.map(|step| step.wrapping_add(at as usize)) {
                if levels[next] < dimmed {
                    levels[next] = dimmed;
                    self.bright.push(next as u32);
                }
            }
        }
        self.bright.clear();
    }

    /// Whether it has our light around a cell. It does afterwards.
    fn agrees(&mut self, world: &World, light: &Light, around: IVec3) -> bool {
        CellBox::cell(around).grown([14; 3]).cells().fold(true, |agrees, cell| {
            let at = self.index_of(cell);
            let ours = if self.levels[at] == WALL { WALL } else { red(light, world, cell) };
            agrees & (std::mem::replace(&mut self.levels[at], ours) == ours)
        })
    }
}

impl VoxelAccess for FlatLight {
    fn get_voxel(&self, x: i32, y: i32, z: i32) -> Option<VoxelInfo> {
        let at = self.cells.index_of(IVec3::new(x, y, z))?;
        let (level, emission) = (self.levels[at], self.emission[at]);
        Some(VoxelInfo { transparent: level != WALL, block_light: level, emission })
    }
}

fn red(light: &Light, world: &World, cell: IVec3) -> u8 {
    light.at(world, cell).expect("the tomb and a margin are lit").colour[0]
}

/// Our side of one switch. Returns the box that was relit.
fn switch(world: &mut World, light: &mut Light, cell: IVec3, block: MaterialId) -> CellBox {
    world.place(cell, block).expect("the cell is in the tomb");
    world.clear_events();
    light.repair(world, CellBox::cell(cell))
}

pub(crate) fn beside_flood_fill(subject: &Rc<Subject>) -> Sides {
    torch(subject, PLACES, |flat, cell, level| match level {
        0 => flat.off(flat.index_of(cell)),
        _ => flat.on(flat.index_of(cell), level),
    })
}

pub(crate) fn beside_voxel_light(subject: &Rc<Subject>) -> Sides {
    let mut engine = LightEngine::new();
    // Beside some other sources its removal leaves cells too dark.
    torch(subject, PLACES * 3 / 4, move |flat, cell, level| {
        let at = flat.index_of(cell);
        flat.emission[at] = level;
        let updates = match level {
            0 => engine.remove_light(flat, cell.into()),
            _ => engine.place_light(flat, cell.into(), level),
        };
        for LightUpdate { x, y, z, level } in updates {
            let at = flat.index_of(IVec3::new(x, y, z));
            flat.levels[at] = level;
        }
    })
}

/// A torch on and off, at random places by a passage's wall from which its light crosses chunks.
/// `set` gives a cell of the other side an emission. Only the places where that then has our light are
/// timed, and there must be `fewest` of them.
fn torch(
    subject: &Subject,
    fewest: usize,
    mut set: impl FnMut(&mut FlatLight, IVec3, u8) + 'static,
) -> Sides {
    let (mut world, mut light) = (open_world_of(&subject.plan), Light::new());
    let cells = subject.plan.bounds().grown([16; 3]);
    world.load(cells);
    light.build(&world, cells.grown([ChunkPos::SIZE / 2; 3]));
    let mut flat = FlatLight::new(&world, &light, cells);
    let torch = world.materials().id("torch").expect("a tomb has torches");
    let level = world.materials()[torch].emission[0];

    let by_wall = |&cell: &IVec3| {
        let is_wall = |face: &Face| {
            face.normal().y == 0 && world.material_at(cell + face.normal()).is_opaque()
        };
        Face::ALL.iter().any(is_wall)
    };
    let mut candidates: Vec<_> = subject.corridor_cells().into_iter().filter(by_wall).collect();
    Seed::from(1).stream("torches").shuffle(&mut candidates);
    let crosses_chunks = |&cell: &IVec3| {
        let relit = switch(&mut world, &mut light, cell, torch);
        switch(&mut world, &mut light, cell, MaterialId::AIR);
        world.chunks_in(relit).count() > 1
    };
    let mut places: Vec<_> = candidates.into_iter().filter(crosses_chunks).take(PLACES).collect();
    places.retain(|&cell| {
        let agreed = [(torch, level), (MaterialId::AIR, 0)].map(|(block, level)| {
            switch(&mut world, &mut light, cell, block);
            set(&mut flat, cell, level);
            flat.agrees(&world, &light, cell)
        });
        agreed == [true; 2]
    });
    assert!(places.len() >= fewest, "the light agrees at only {} places", places.len());

    let (items, own_places) = (places.len() as u32, places.clone());
    let run_ours = Box::new(move || {
        for &cell in &own_places {
            black_box([torch, MaterialId::AIR].map(|it| switch(&mut world, &mut light, cell, it)));
        }
        own_places.len()
    });
    let run_peer = Box::new(move || {
        for &cell in &places {
            set(&mut flat, cell, level);
            set(black_box(&mut flat), cell, 0);
        }
        places.len()
    });
    Sides { run_ours, run_peer, items }
}
