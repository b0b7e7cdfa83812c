//! The walk graphs: one that stays where the game starts, and those that follow the players.

mod flow;
pub(crate) mod window;

pub(crate) use flow::Routes;
use tomb_core::{Body, CellBox, IVec3, MarkerKind, Vec3};
use tomb_nav::{NavGraph, Progress};
use tomb_plan::{Desert, Plan};
use tomb_voxel::{World, WorldEvent};
use window::Window;

use super::limits::markers_near;
use crate::{GameError, LoadError, PlayerId, Reader, Writer};

/// A plan with more cells than this takes too long to bake whole.
const MOST_BAKED: u64 = 1 << 25;

#[derive(Debug)]
pub(crate) struct Navigation {
    /// For the standard body: of the plan and its desert or, if that is too large, of the start.
    fixed: Routes,
    is_whole: bool,
    /// One for each player, in their order, as of the start of the step.
    windows: Vec<Window>,
}

impl Navigation {
    pub(crate) fn over(
        plan: &Plan,
        desert: Option<&Desert>,
        world: &World,
    ) -> Result<Self, GameError> {
        let is_whole = plan.bounds().volume() <= MOST_BAKED;
        let bounds = match is_whole {
            true => plan_and_desert(plan, desert),
            false => window::around(world.cell_at(crate::world::start::start(plan, world, 0).0)),
        };
        let fixed = Routes::new(Body::STANDARD, world.origin(), bounds)?;
        Ok(Self { fixed, is_whole, windows: Vec::new() })
    }

    /// The graph that a host sees.
    pub(crate) fn graph(&self) -> &NavGraph {
        let first = self.windows.first().filter(|_| !self.is_whole);
        first.and_then(|window| window.ways(Body::STANDARD)).unwrap_or(&self.fixed).graph()
    }

    /// The standard body's graph for a creature at a point.
    pub(crate) fn graph_at(&self, feet: Vec3, prey: Option<Vec3>) -> &NavGraph {
        let window = self.window_for(Body::STANDARD, feet, prey);
        let ways = window.and_then(|index| self.windows[index].ways(Body::STANDARD));
        ways.unwrap_or(&self.fixed).graph()
    }

    /// The standard body's ways for a creature at a point. They may not cover one that is far from
    /// all players.
    pub(crate) fn standard_ways_at(
        &mut self,
        feet: Vec3,
        prey: Option<Vec3>,
        world: &mut World,
    ) -> &mut Routes {
        let window = self.window_for(Body::STANDARD, feet, prey);
        let ways = window.and_then(|index| self.windows[index].ways_mut(Body::STANDARD, world));
        ways.unwrap_or(&mut self.fixed)
    }

    /// The ways that cover a body at a point, which are baked now if it is the first of its size
    /// there. `None` far from all players.
    pub(crate) fn ways_at(
        &mut self,
        body: Body,
        feet: Vec3,
        prey: Option<Vec3>,
        world: &mut World,
    ) -> Option<&mut Routes> {
        match self.window_for(body, feet, prey) {
            Some(index) => self.windows[index].ways_mut(body, world),
            None => (body == Body::STANDARD && self.covers(feet)).then_some(&mut self.fixed),
        }
    }

    /// The window that holds a point most nearly in its middle, unless the fixed graph will do.
    fn window_for(&self, body: Body, feet: Vec3, prey: Option<Vec3>) -> Option<usize> {
        let is_fixed = self.covers(feet) && prey.is_none_or(|prey| self.covers(prey));
        if is_fixed && body == Body::STANDARD {
            return None;
        }
        let cell = self.fixed.graph().cell_at(feet);
        let holding =
            self.windows.iter().enumerate().filter(|window| window.1.bounds().contains(cell));
        holding
            .min_by_key(|window| window.1.bounds().centre().distance_squared(cell))
            .map(|window| window.0)
    }

    fn covers(&self, feet: Vec3) -> bool {
        let graph = self.fixed.graph();
        self.is_whole && graph.bounds().contains(graph.cell_at(feet))
    }

    /// The boxes that have a graph.
    pub(crate) fn areas(&self) -> impl Iterator<Item = CellBox> {
        let moving = self.windows.iter().flat_map(Window::all_ways);
        moving.chain([&self.fixed]).map(|ways| ways.graph().bounds())
    }

    /// Those of them whose graphs have chunks waiting.
    pub(crate) fn unbaked(&self) -> impl Iterator<Item = CellBox> {
        let graphs = self.windows.iter().flat_map(Window::all_ways).map(Routes::graph);
        graphs.filter(|graph| !graph.progress().is_done()).map(NavGraph::bounds)
    }

    pub(crate) fn changed(&mut self, cells: CellBox) {
        self.fixed.changed(cells);
        self.windows.iter_mut().flat_map(Window::all_ways_mut).for_each(|ways| ways.changed(cells));
    }

    /// Bakes up to `budget` chunks of the first graph in use that has any waiting.
    pub(crate) fn bake(&mut self, world: &World, mut budget: u32) -> Progress {
        let all = self.windows.iter_mut().flat_map(Window::ways_in_use).chain([&mut self.fixed]);
        all.fold(Progress::new(0, 0), |sum, ways| {
            let is_waiting = !ways.graph().progress().is_done();
            let Progress { done, total, .. } = ways.bake(world, budget);
            budget *= u32::from(!is_waiting);
            Progress::new(sum.done + done, sum.total + total)
        })
    }

    /// Repairs all at once. A graph that lagged behind the blocks could not be rebuilt from a save.
    pub(crate) fn follow_edits(&mut self, world: &World) {
        for event in world.events() {
            if let WorldEvent::ChunkChanged { cells, .. } = *event {
                self.changed(cells);
            }
        }
        while !self.bake(world, u32::MAX).is_done() {}
    }

    /// Call it only when the graphs have followed every edit.
    pub(crate) fn follow_players(
        &mut self,
        players: impl Iterator<Item = (PlayerId, Vec3)> + Clone,
        world: &mut World,
        step: u64,
    ) {
        self.windows.retain(|window| players.clone().any(|(id, _)| id == window.player));
        for (index, (id, feet)) in players.enumerate() {
            let cell = world.cell_at(feet);
            if self.windows.get(index).is_none_or(|window| window.player != id) {
                self.windows.insert(index, Window::new(id, cell));
            }
            let needs_standard = !self.covers(feet);
            self.windows[index].follow(cell, needs_standard, world, step);
        }
    }

    pub(crate) fn save(&self, out: &mut Writer) {
        out.list(self.windows.iter(), Window::save);
    }

    pub(crate) fn read_windows(from: &mut Reader, origin: IVec3) -> Result<Vec<Window>, LoadError> {
        let windows = from.since(2, |from| from.list(|from| Window::load(from, origin)))?;
        let is_sorted = windows.is_sorted_by(|a, b| a.player < b.player);
        LoadError::unless(is_sorted, "the walk graphs are out of order").map(|()| windows)
    }

    /// Keeps each graph that the new windows have too. The others are still to be baked.
    pub(crate) fn set_windows(&mut self, windows: Vec<Window>) {
        let mut old = std::mem::replace(&mut self.windows, windows);
        let shape = |ways: &Routes| (ways.graph().bounds(), *ways.graph().body());
        let mut spare = Vec::from_iter(old.iter_mut().flat_map(Window::all_ways_mut));
        for ways in self.windows.iter_mut().flat_map(Window::all_ways_mut) {
            if let Some(index) = spare.iter().position(|old| shape(old) == shape(ways)) {
                std::mem::swap(ways, spare.swap_remove(index));
            }
        }
    }
}

fn plan_and_desert(plan: &Plan, desert: Option<&Desert>) -> CellBox {
    let (ground, bounds) = (plan.settings().monument.base_position.y, plan.bounds());
    let portals = markers_near(plan, MarkerKind::Portal).map(|portal| CellBox::cell(portal.at));
    let built = portals.fold(bounds, CellBox::union).grown([24, 0, 24]);
    let land = desert.map_or(built.layers(ground - 8, ground + 8), Desert::bounds);
    land.union(built.layers(bounds.min.y, built.max.y + 2))
}
