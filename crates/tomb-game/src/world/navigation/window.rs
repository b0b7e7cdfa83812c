//! The walk graphs around one player.
//!
//! Where they are and which there are is state, since both decide what a creature does. What they
//! hold follows from the blocks.

use tomb_core::{Body, CellBox, IVec3};
use tomb_voxel::World;

use super::Routes;
use crate::{LoadError, PlayerId, Reader, Writer};

/// Cells from the middle to each side, and how far the player goes before the window moves. The
/// difference is more than a chaser's range along the ground.
const REACH: IVec3 = IVec3::new(96, 40, 96);
const DRIFT: IVec3 = IVec3::new(24, 10, 24);
/// The steps over which the next place is baked, and the chunks of a graph in each.
const MOVE_STEPS: u64 = 60;
const SLICE: u32 = 12;

pub(crate) fn around(cell: IVec3) -> CellBox {
    let cell = cell.clamp(CellBox::SPACE.min + REACH, CellBox::SPACE.max - REACH);
    CellBox::new(cell - REACH, cell + REACH)
}

#[derive(Debug)]
pub(crate) struct Window {
    pub(crate) player: PlayerId,
    now: Area,
    /// Where it goes next, and in which step.
    next: Option<(Area, u64)>,
}

/// A box, with a graph for each size of body that has needed one.
#[derive(Debug)]
struct Area {
    bounds: CellBox,
    ways: Vec<Routes>,
}

impl Window {
    pub(crate) fn new(player: PlayerId, cell: IVec3) -> Self {
        Self { player, now: Area::around(cell), next: None }
    }

    pub(crate) fn bounds(&self) -> CellBox {
        self.now.bounds
    }

    pub(crate) fn ways(&self, body: Body) -> Option<&Routes> {
        self.now.ways.iter().find(|ways| *ways.graph().body() == body)
    }

    /// Bakes them if there are none yet.
    pub(crate) fn ways_mut(&mut self, body: Body, world: &mut World) -> Option<&mut Routes> {
        if self.ways(body).is_none() {
            self.now.add(body, world.origin());
            self.next.iter_mut().for_each(|(next, _)| next.add(body, world.origin()));
            world.load(self.now.bounds);
            self.now.ways.last_mut()?.bake(world, u32::MAX);
        }
        self.now.ways.iter_mut().find(|ways| *ways.graph().body() == body)
    }

    pub(crate) fn ways_in_use(&mut self) -> impl Iterator<Item = &mut Routes> {
        self.now.ways.iter_mut()
    }

    pub(crate) fn all_ways(&self) -> impl Iterator<Item = &Routes> {
        self.now.ways.iter().chain(self.next.iter().flat_map(|next| &next.0.ways))
    }

    pub(crate) fn all_ways_mut(&mut self) -> impl Iterator<Item = &mut Routes> {
        let next = self.next.iter_mut().flat_map(|next| &mut next.0.ways);
        self.now.ways.iter_mut().chain(next)
    }

    pub(crate) fn follow(
        &mut self,
        cell: IVec3,
        needs_standard: bool,
        world: &mut World,
        step: u64,
    ) {
        let wanted = around(cell);
        let drift = (wanted.min - self.now.bounds.min).abs();
        // After a teleport or a long fall it cannot wait.
        let has_left = drift.cmpge(REACH - 8).any();
        if has_left || self.next.is_none() && drift.cmpgt(DRIFT).any() {
            let mut next = Area::around(cell);
            let bodies = self.now.bodies().filter(|&body| needs_standard || body != Body::STANDARD);
            bodies.for_each(|body| next.add(body, world.origin()));
            self.next = Some((next, if has_left { step } else { step + MOVE_STEPS }));
        }
        if let Some((next, due)) = &mut self.next {
            next.prepare(due.saturating_sub(step), world);
        }
        if let Some((next, _)) = self.next.take_if(|next| next.1 <= step) {
            self.now = next;
        }
        if needs_standard {
            self.ways_mut(Body::STANDARD, world);
        }
    }

    pub(crate) fn save(&self, out: &mut Writer) {
        out.put(&self.player);
        self.now.save(out);
        out.put(&self.next.as_ref().map(|next| next.1));
        self.next.iter().for_each(|next| next.0.save(out));
    }

    pub(crate) fn load(from: &mut Reader, origin: IVec3) -> Result<Self, LoadError> {
        let (player, now) = (from.take()?, Area::load(from, origin)?);
        let due: Option<u64> = from.take()?;
        let next = due.map(|_| Area::load(from, origin)).transpose()?;
        Ok(Self { player, now, next: next.zip(due) })
    }
}

impl Area {
    fn around(cell: IVec3) -> Self {
        Self { bounds: around(cell), ways: Vec::new() }
    }

    fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        self.ways.iter().map(|ways| *ways.graph().body())
    }

    fn add(&mut self, body: Body, origin: IVec3) {
        if self.bodies().all(|known| known != body) {
            // This fails only if a host has moved the world's origin out of space.
            self.ways.extend(Routes::new(body, origin, self.bounds));
        }
    }

    /// Does one step's share of carving and baking, which both go from the bottom up, or the rest.
    fn prepare(&mut self, steps_left: u64, world: &mut World) {
        let CellBox { min, max } = self.bounds;
        for ways in &mut self.ways {
            let share = ways.graph().progress().share();
            let top = min.y + (share * (max.y - min.y) as f32) as i32 + 16;
            let (top, budget) = if steps_left > 0 { (top, SLICE) } else { (max.y, u32::MAX) };
            world.load(self.bounds.layers(min.y, top.min(max.y)));
            ways.bake(world, budget);
        }
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.bounds.centre());
        out.list(self.bodies(), |body, out| _ = out.put(&body.width).put(&body.height));
    }

    fn load(from: &mut Reader, origin: IVec3) -> Result<Self, LoadError> {
        let mut area = Self::around(from.take()?);
        let sizes: Vec<(f32, f32)> = from.take()?;
        sizes.into_iter().for_each(|size| area.add(walker(size.into()), origin));
        Ok(area)
    }
}

/// The body whose moves a creature of this width and height makes: the standard one, unless that is
/// too small.
pub(crate) fn walker([width, height]: [f32; 2]) -> Body {
    let mut body = Body::STANDARD;
    if width > 1.0 || height > 2.0 {
        (body.width, body.height) = (width.ceil().clamp(1.0, 8.0), height.ceil().clamp(2.0, 8.0));
    }
    body
}
