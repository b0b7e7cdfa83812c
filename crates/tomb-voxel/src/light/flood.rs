//! Works out the light in a small box from the blocks around it.
//!
//! Light fades by one with each cell, so only sources within 14 cells matter. The result is a pure
//! function of the blocks and the sky heights: it is the same in any order and on any thread. All the
//! sources of one colour share a [`Wave`], whose distances give every channel.

use std::sync::Arc;

use tomb_core::{CellBox, IVec3, glam::ivec3};

use super::{
    Glow, PATCH, Patch, Sky,
    glow::BRIGHTEST,
    wave::{AREA, MARGIN, Wave},
};
use crate::{
    ChunkPos,
    cpu::Cpu,
    space::{SIZE, local},
    surroundings::{Surroundings, slot},
};

/// The farthest that light gets from its source.
pub(super) const REACH: i32 = BRIGHTEST as i32 - 1;

/// Reusable room for floods. Its cells are counted from the work area's corner.
pub(crate) struct Flood {
    cpu: Cpu,
    wave: Wave,
    /// By z and x, the lowest layer under open sky.
    heights: Box<[[i16; AREA]; AREA]>,
    /// The blocks whose light may get to the target.
    emitters: Vec<(Glow, [u8; 3])>,
}

impl Default for Flood {
    fn default() -> Self {
        Self {
            cpu: Cpu::detect(),
            wave: Wave::default(),
            heights: Box::new([[0; AREA]; AREA]),
            emitters: Vec::new(),
        }
    }
}

impl Flood {
    /// The chunk whose surroundings are needed to flood a relative box.
    pub(super) fn middle_for(target: CellBox) -> ChunkPos {
        ChunkPos::holding(target.min + MARGIN)
    }

    /// Fills `patch` with the light of `target`, which is in the cells of the surroundings of
    /// [`middle_for`](Self::middle_for) it, and fits a patch.
    pub(super) fn run(
        &mut self,
        around: &Surroundings,
        skies: &[Arc<Sky>; 9],
        target: CellBox,
        patch: &mut Patch,
    ) {
        self.cpu.run(
            #[inline(always)]
            || self.fill(around, skies, target, patch),
        );
    }

    #[inline(always)]
    fn fill(
        &mut self,
        around: &Surroundings,
        skies: &[Arc<Sky>; 9],
        target: CellBox,
        patch: &mut Patch,
    ) {
        let (corner, size) = (target.min - MARGIN, target.size());
        self.read_heights(skies, corner, around.middle.offset().y);
        let [lowest, highest] = extremes(self.heights.iter().map(|row| &row[..]));
        let over_target = self.heights[MARGIN as usize..][..size.z as usize].iter();
        let [first_sun, last_shade] =
            extremes(over_target.map(|row| &row[MARGIN as usize..][..PATCH as usize]));
        let has_shade = i32::from(last_shade) > MARGIN;
        if !has_shade {
            patch.fill(Glow::DAYLIGHT);
        } else if i32::from(first_sun) >= MARGIN + size.y {
            patch.fill(Glow::DARK);
        } else {
            self.paint_open_sky(size, patch);
        }
        self.find_emitters(around, target);
        let daylight_spreads = has_shade && lowest < highest;
        if !daylight_spreads && self.emitters.is_empty() {
            return;
        }
        self.wave.prepare(around, corner, size);
        if daylight_spreads {
            self.seed_daylight(lowest, highest);
            self.wave.spread(Glow::DAYLIGHT, patch);
        }
        for alike in self.emitters.chunk_by(|a, b| a.0 == b.0) {
            for &(glow, [x, y, z]) in alike {
                self.wave.seed(y.into(), z.into(), 1 << x);
                let offset = ivec3(x.into(), y.into(), z.into()) - MARGIN;
                if CellBox::new(IVec3::ZERO, size).contains(offset) {
                    let own = &mut patch.row_mut(offset)[0];
                    *own = own.lanes().max(glow.lanes()).packed();
                }
            }
            self.wave.spread(alike[0].0, patch);
        }
    }

    #[inline(always)]
    fn read_heights(&mut self, skies: &[Arc<Sky>; 9], corner: IVec3, middle: i32) {
        let layer = |height: i32| (height - middle - corner.y).clamp(0, AREA as i32) as i16;
        let area = CellBox::sized(corner.with_y(0), [AREA as i32, 1, AREA as i32]);
        for column in ChunkPos::meeting(area) {
            let sky = &skies[slot(column.coordinates().with_y(-1))];
            let part = area.intersection(column.cells());
            let [lowest, highest] = sky.extremes.map(layer);
            for z in part.min.z..part.max.z {
                let row = &mut self.heights[(z - corner.z) as usize];
                let row = &mut row[(part.min.x - corner.x) as usize..][..part.size().x as usize];
                if lowest == highest {
                    row.fill(lowest);
                } else {
                    let at = local(part.min.with_z(z));
                    let heights = &sky.heights[(at.z * SIZE + at.x) as usize..];
                    row.iter_mut().zip(heights).for_each(|(out, &height)| *out = layer(height));
                }
            }
        }
    }

    /// Gives direct daylight to the cells that have it, and darkens the rest.
    #[inline(always)]
    fn paint_open_sky(&self, size: IVec3, patch: &mut Patch) {
        for y in 0..size.y {
            for z in 0..size.z {
                let heights = &self.heights[(z + MARGIN) as usize][MARGIN as usize..];
                let row: [Glow; PATCH as usize] = std::array::from_fn(|x| {
                    if (y + MARGIN) as i16 >= heights[x] { Glow::DAYLIGHT } else { Glow::DARK }
                });
                patch.row_mut(ivec3(0, y, z)).copy_from_slice(&row);
            }
        }
    }

    /// Only the layers with both daylight and shade in them have anything to spread.
    #[inline(always)]
    fn seed_daylight(&mut self, lowest: i16, highest: i16) {
        let mut starts = [[0; AREA]; AREA + 1];
        for (z, row) in self.heights.iter().enumerate() {
            if row.iter().fold(0, |differences, height| differences | height ^ row[0]) == 0 {
                starts[row[0] as usize][z] = u64::MAX;
            } else {
                (0..AREA).for_each(|x| starts[row[x] as usize][z] |= 1 << x);
            }
        }
        let mut lit = [0; AREA];
        for (y, starts) in starts[..highest as usize].iter().enumerate().skip(lowest as usize) {
            lit.iter_mut().zip(starts).for_each(|(lit, starts)| *lit |= starts);
            self.wave.seed_layer(y, &lit);
        }
    }

    #[inline(always)]
    fn find_emitters(&mut self, around: &Surroundings, target: CellBox) {
        self.emitters.clear();
        for step in ChunkPos::range(target.grown([REACH; 3])).cells() {
            let CellBox { min, max } = target.moved(-step * SIZE);
            for &(at, glow) in around.chunk(step).emitters() {
                let gap = (min - at).max(at + 1 - max).max(IVec3::ZERO).element_sum();
                if gap <= REACH && gap < glow.brightest().into() {
                    self.emitters.push((glow, (at - min + MARGIN).to_array().map(|n| n as u8)));
                }
            }
        }
        self.emitters.sort_unstable_by_key(|&(glow, _)| glow);
    }
}

/// The lowest and the highest of some heights.
#[inline(always)]
fn extremes<'a>(rows: impl Iterator<Item = &'a [i16]>) -> [i16; 2] {
    let (mut lowest, mut highest) = (i16::MAX, 0);
    for row in rows {
        for &height in row {
            (lowest, highest) = (lowest.min(height), highest.max(height));
        }
    }
    [lowest, highest]
}

#[cfg(test)]
mod tests {
    use tomb_core::{Material, MaterialKind, Seed};

    use super::*;
    use crate::{World, light::Survey};

    #[test]
    fn wide_instructions_give_the_same_light() {
        let (mut world, mut stream) = (World::new(IVec3::ZERO), Seed::from(1).stream("flood"));
        let lamp = Material::new("lamp", MaterialKind::Water).with_emission([15, 4, 9]);
        let ids =
            [lamp, Material::solid("stone")].map(|material| world.add_material(material).unwrap());
        for n in 0..9000 {
            let cell = [(); 3].map(|()| stream.between(-9, 40));
            world.place(cell, ids[usize::from(n % 200 != 0)]).unwrap();
        }
        let middle = world.chunk_of(IVec3::ZERO);
        let skies = middle.columns_around().map(|column| Survey::new(&world, column).run().sky);
        let (around, target) = (Surroundings::new(&world, middle), middle.cells().grown([1; 3]));
        let [portable, wide] = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| {
            let mut patch = Patch::default();
            Flood { cpu, ..Flood::default() }.run(&around, &skies, target, &mut patch);
            target.row_starts().map(|start| patch.row(start + 1).to_vec()).collect::<Vec<_>>()
        });
        assert!(portable == wide && portable[40] != portable[50]);
    }
}
