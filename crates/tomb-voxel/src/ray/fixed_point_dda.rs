//! A fast DDA: in fixed point, with no branch in a step, and through empty space a brick
//! at a time.
//!
//! It rounds differently from [`dda`](super::dda), which defines what a ray meets. So it gives up
//! wherever that could show: where the ray all but touches a cell's edge, or where a distance lies
//! nearly halfway between two floats.

use std::{array, hint::select_unpredictable};

use tomb_core::{CellBox, IVec3, Material};

use super::{Ray, RayHit, rounded};
use crate::{
    ChunkPos, Face, World,
    chunk::{BRICK, Chunk, ROWS, brick_of},
    space::{SIZE, local},
};

/// Time is counted so that the ray crosses a cell along its main axis in this much.
const TICKS: f64 = (1u64 << 32) as f64;
/// A time beyond any reach.
const NEVER: f64 = (1u64 << 50) as f64;
/// How many cells are walked before looking for empty bricks again.
const PLAIN_STEPS: u32 = 12;

/// In a packed cell, where each axis has its byte.
const SHIFTS: [i32; 3] = [0, 16, 8];
/// In each byte of a packed cell, so that a step back from zero does not borrow from the next.
const BIAS: i32 = 0x40_40_40;
/// In a packed cell, the bits that are clear while it is in its chunk.
const OUTSIDE: i32 = 0x20_20_20;

/// The ray must be walked to be sure.
pub(super) struct Unsure;

/// Why [`FixedRay::seek`] stopped.
#[derive(PartialEq)]
enum Stop {
    Found,
    Paused,
    Ended,
}

/// A ray's place in a grid of cells or of bricks.
#[derive(Clone, Copy)]
struct FixedRay {
    /// In a grid of bricks, any cell of the brick.
    cell: IVec3,
    /// The cells that a step moves by on each axis.
    step: IVec3,
    /// When it came in, and when it next crosses a border on each axis. The lowest two bits of each
    /// name the axis, or are both set.
    now: i64,
    next: [i64; 3],
    /// The time between borders.
    pitch: [i64; 3],
    end: i64,
}

/// Whether rounding could put two times in the other order. A direction that is brought to unit
/// length has each part rounded twice, which is at most one part in 2^22 between two of them.
#[inline(always)]
fn are_close(earlier: i64, later: i64) -> bool {
    later - earlier <= (earlier >> 21) + 16
}

#[inline(always)]
fn unpack(packed: i32) -> IVec3 {
    SHIFTS.map(|shift| (packed >> shift & 0xff) - (BIAS & 0xff)).into()
}

impl FixedRay {
    #[inline(always)]
    fn new(ray: &Ray, to_border: [f64; 3]) -> Self {
        let ticks = |time: f64| rounded(if time < NEVER { time } else { NEVER }) & !3;
        let speed = ray.direction.abs();
        let main = f64::from(speed.max_element()) * TICKS;
        let pitch = speed.to_array().map(|speed| main / f64::from(speed));
        let reach = f64::from(ray.reach) * f64::from(ray.unit.abs().max_element());
        Self {
            cell: ray.start,
            step: ray.direction.to_array().map(|d| 1 - 2 * i32::from(d < 0.0)).into(),
            now: 3,
            next: array::from_fn(|axis| ticks(to_border[axis] * pitch[axis]) | axis as i64),
            pitch: pitch.map(ticks),
            end: ticks(reach * (TICKS * 1.000_001)) + 8,
        }
    }

    /// When it leaves its cell, if it is sure to have been in it.
    #[inline(always)]
    fn soonest(&self) -> Result<i64, Unsure> {
        let soonest = self.next[0].min(self.next[1]).min(self.next[2]);
        if are_close(self.now, soonest) { Err(Unsure) } else { Ok(soonest) }
    }

    /// Steps on until `is_wanted` accepts a packed local cell; or else `most` times, or until it
    /// leaves the chunk. With `skip`, it does not ask about the cell that it is in.
    #[inline(always)]
    fn seek(
        &mut self,
        mut skip: bool,
        mut most: u32,
        is_wanted: impl Fn(i32) -> bool,
    ) -> Result<Stop, Unsure> {
        let strides: [i32; 4] =
            array::from_fn(|axis| SHIFTS.get(axis).map_or(0, |shift| self.step[axis] << shift));
        let start = local(self.cell);
        let mut at = BIAS | start.x << SHIFTS[0] | start.y << SHIFTS[1] | start.z << SHIFTS[2];
        let stop = loop {
            let soonest = self.soonest()?;
            if !std::mem::take(&mut skip) && is_wanted(at) {
                break Stop::Found;
            }
            if soonest > self.end {
                break Stop::Ended;
            }
            for (next, pitch) in self.next.iter_mut().zip(self.pitch) {
                *next = select_unpredictable(*next == soonest, *next + pitch, *next);
            }
            self.now = soonest;
            at += strides[soonest as usize % 4];
            most -= 1;
            if at & OUTSIDE != 0 || most == 0 {
                break Stop::Paused;
            }
        };
        self.cell += unpack(at) - start;
        Ok(stop)
    }

    /// When it leaves the layers that `cell` is in.
    #[inline(always)]
    fn leaving(&self, cell: IVec3) -> [i64; 3] {
        let steps = (cell - self.cell) * self.step;
        array::from_fn(|axis| {
            self.next[axis].saturating_add(self.pitch[axis].saturating_mul(steps[axis].into()))
        })
    }

    /// The same ray from brick to brick, which ends where it leaves `bounds` for good.
    #[inline(always)]
    fn by_bricks(&self, bounds: CellBox) -> Self {
        let forward: IVec3 = !self.step >> 31;
        let last_in_brick = self.cell & -BRICK | forward & (BRICK - 1);
        let last_in_bounds = (bounds.max - 1) & forward | bounds.min & !forward;
        let [x, y, z] = self.leaving(last_in_bounds);
        let exit = x.min(y).min(z).min(self.end);
        Self {
            step: self.step * BRICK,
            next: self.leaving(last_in_brick),
            pitch: self.pitch.map(|pitch| pitch * i64::from(BRICK)),
            end: exit.saturating_add(exit >> 20),
            ..*self
        }
    }

    /// Moves to where `coarse`, made by [`by_bricks`](Self::by_bricks), has come into a brick.
    #[inline(always)]
    fn catch_up(&mut self, coarse: &Self) -> Result<(), Unsure> {
        self.now = coarse.now;
        let mut is_by_edge = false;
        for axis in 0..3 {
            let (mut next, mut left, pitch) = (coarse.next[axis], 0, self.pitch[axis]);
            for cells in [BRICK / 2, BRICK / 4, BRICK / 8] {
                let sooner = next - pitch * i64::from(cells);
                (next, left) =
                    select_unpredictable(sooner > self.now, (sooner, left + cells), (next, left));
            }
            self.next[axis] = next;
            self.cell[axis] =
                coarse.cell[axis] & -BRICK | left ^ (!self.step[axis] >> 31 & (BRICK - 1));
            is_by_edge |= (next - pitch != self.now) & are_close(next - pitch, self.now);
        }
        if is_by_edge { Err(Unsure) } else { Ok(()) }
    }

    /// Goes on to the next brick that holds anything, if there is one.
    /// Not inlined, or short rays would pay for setting it up.
    #[inline(never)]
    fn leap<'a>(
        mut self,
        world: &'a World,
        mut chunk: &'a Chunk,
    ) -> Result<Option<(Self, &'a Chunk)>, Unsure> {
        self.soonest()?;
        let mut coarse = self.by_bricks(world.relative(world.bounds));
        loop {
            let bricks = chunk.bricks();
            let is_filled = |at| bricks >> brick_of(local(unpack(at))) & 1 == 1;
            match coarse.seek(false, u32::MAX, is_filled)? {
                Stop::Found => return self.catch_up(&coarse).map(|()| Some((self, chunk))),
                Stop::Ended => return Ok(None),
                Stop::Paused => chunk = chunk_at(world, coarse.cell)?,
            }
        }
    }
}

#[inline(always)]
fn chunk_at(world: &World, cell: IVec3) -> Result<&Chunk, Unsure> {
    world.ready(ChunkPos::holding(cell)).map(|chunk| &**chunk).ok_or(Unsure)
}

/// Casts a ray through chunks that need not be carved.
#[inline(always)]
pub(super) fn cast(
    world: &World,
    ray: &Ray,
    mut stops: impl FnMut(&Material) -> bool,
) -> Result<Option<RayHit>, Unsure> {
    let mut chunk = chunk_at(world, ray.start)?;
    let to_border: [f64; 3] = array::from_fn(|axis| {
        let border = ray.start[axis] + i32::from(ray.direction[axis] >= 0.0);
        (f64::from(border) - f64::from(ray.from[axis])).abs()
    });
    // From so near a border, even a speed too small for a float to hold well can cross it.
    if to_border.iter().any(|&gap| gap < 1e-6) {
        return Err(Unsure);
    }
    let (mut fixed, mut is_refused) = (FixedRay::new(ray, to_border), false);
    loop {
        if chunk.bricks() >> brick_of(local(fixed.cell)) & 1 == 0 {
            let Some(landed) = fixed.leap(world, chunk)? else { return Ok(None) };
            (fixed, chunk) = landed;
        }
        let filled = chunk.filled();
        let is_filled = |at: i32| {
            let row = at >> SHIFTS[2] & (SIZE - 1) | ((at >> SHIFTS[1]) * SIZE);
            filled[row as usize % ROWS] >> (at & (SIZE - 1)) & 1 == 1
        };
        match fixed.seek(std::mem::take(&mut is_refused), PLAIN_STEPS, is_filled)? {
            Stop::Paused => {
                chunk = chunk_at(world, fixed.cell)?;
                continue;
            }
            Stop::Ended => return Ok(None),
            Stop::Found => {}
        }
        let (face, distance) = entry(ray, to_border, &fixed)?;
        if distance > ray.reach {
            return Ok(None);
        }
        let material = chunk.get(local(fixed.cell));
        if stops(&world.materials()[material]) {
            let cell = fixed.cell + world.origin();
            return Ok(Some(RayHit { cell, material, face, distance }));
        }
        is_refused = true;
    }
}

/// The face and the distance at which a walk would come into the ray's cell.
#[inline(always)]
fn entry(ray: &Ray, to_border: [f64; 3], fixed: &FixedRay) -> Result<(Option<Face>, f32), Unsure> {
    /// More than the share that a walk's sum of [`World::MAX_REACH`] terms can be out by.
    const DRIFT: f64 = 4e-12;

    let axis = fixed.now as usize % 4;
    if axis == 3 {
        return Ok((None, 0.0));
    }
    let cells = (fixed.cell - ray.start).to_array()[axis];
    let distance =
        (to_border[axis] + f64::from(cells.abs() - 1)) / f64::from(ray.unit.abs().to_array()[axis]);
    let [least, most] = [1.0 - DRIFT, 1.0 + DRIFT].map(|share| (distance * share) as f32);
    let face = Face::ALL[2 * axis + usize::from(cells < 0)];
    if least == most { Ok((Some(face), least)) } else { Err(Unsure) }
}
