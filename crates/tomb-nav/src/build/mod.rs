//! Making one chunk from the blocks.

mod draft;
mod exits;
mod moves;
mod window;

use draft::Draft;
use exits::RegionBuilder;
use moves::Fall;
use tomb_core::{Body, CellBox, IVec3, MoveKind, Terrain};
pub(crate) use window::Window;

use crate::chunk::{Chunk, Hop, Node, regions::Regions};

/// The layers that are read at a time to follow long falls.
const SHAFT: i32 = 32;

/// Builds chunks for one body, and keeps its working memory between them.
#[derive(Clone)]
pub(crate) struct Builder {
    window: Window,
    shaft: Window,
    draft: Draft,
    hops: Vec<Hop>,
    /// The falls that are still to be followed, each with the cell that it has got to.
    falls: Vec<(Node, IVec3)>,
    region_builder: RegionBuilder,
}

impl Builder {
    pub(crate) fn new(body: Body) -> Self {
        let (draft, hops, falls, region_builder) = Default::default();
        let [window, shaft] = [body; 2].map(Window::new);
        Self { window, shaft, draft, hops, falls, region_builder }
    }

    /// Reads the blocks for the chunks in `cells`, a row of them that is no wider than
    /// [`widest`](Self::widest).
    pub(crate) fn read(&mut self, terrain: &impl Terrain, cells: CellBox) {
        self.window.load(terrain, Window::around(&self.window.body, cells));
    }

    pub(crate) fn widest(&self) -> i32 {
        u64::BITS as i32 + 1 - Window::around(&self.window.body, CellBox::cell([0; 3])).size().x
    }

    /// The part of the graph that lies in `cells`, which must have been [read](Self::read), or `None`
    /// if there is no footing in them. Moves that end outside `bounds` are left out.
    pub(crate) fn build(
        &mut self,
        terrain: &impl Terrain,
        cells: CellBox,
        bounds: CellBox,
        with_paths: bool,
    ) -> Option<Chunk> {
        let rows = self.draft.find_nodes(&self.window, cells, bounds)?;
        self.draft.find_sides(&self.window);
        self.find_hops(bounds);
        let deepest_read = self.follow_falls(terrain, bounds);
        let mut chunk = Chunk {
            cells,
            rows,
            places: self.draft.places.clone(),
            sides: self.draft.sides.clone(),
            uprights: self.draft.uprights.clone(),
            crossings: self.draft.crossings.clone(),
            hops: self.hops.clone(),
            regions: Regions::default(),
            deepest_read,
        };
        if with_paths {
            chunk.regions = self.region_builder.build(&chunk, &self.window);
        }
        Some(chunk)
    }

    fn find_hops(&mut self, bounds: CellBox) {
        self.hops.clear();
        for &node in &self.draft.may_hop {
            let from = self.draft.cell(node);
            let found = |kind, to: IVec3| {
                if bounds.contains(to) && !self.window.joins(from, to) {
                    self.hops.push(Hop { from: node, kind, to });
                }
            };
            self.window.hops(from, |feet| self.falls.push((node, feet)), found);
        }
    }

    /// Follows all the falls that left the window, together. Returns the lowest layer that matters.
    fn follow_falls(&mut self, terrain: &impl Terrain, bounds: CellBox) -> i32 {
        let (body, mut deepest_read) = (self.window.body, self.window.region.min.y);
        let longest = if body.swims { u16::MAX } else { body.drop }.min(Body::MAX_FALL);
        let start_of = |node| self.draft.cell(node);
        let lowest_end = |node| (start_of(node).y - i32::from(longest)).max(bounds.min.y);
        let (short_hops, size) = (self.hops.len(), body.cells());
        loop {
            self.falls.retain(|&(node, feet)| feet.y > lowest_end(node) && bounds.contains(feet));
            let bodies = self.falls.iter().map(|&(_, feet)| CellBox::sized(feet, size));
            let Some(top) = bodies.reduce(CellBox::union) else { break };
            self.shaft.load(terrain, top.layers(top.min.y - SHAFT, top.max.y));
            self.falls.retain_mut(|(node, feet)| {
                let fall = self.shaft.fall(*feet);
                let (Fall::Lands(IVec3 { y, .. }, _)
                | Fall::Leaves(IVec3 { y, .. })
                | Fall::Fails(y)) = fall;
                deepest_read = deepest_read.min(y.max(lowest_end(*node)) - 1);
                if let Fall::Lands(to, there) = fall
                    && y >= lowest_end(*node)
                    && self.shaft.is_safe_drop(start_of(*node), to, there)
                {
                    self.hops.push(Hop { from: *node, kind: MoveKind::Drop, to });
                }
                feet.y = y;
                matches!(fall, Fall::Leaves(_))
            });
        }
        if self.hops.len() > short_hops {
            self.hops.sort_by_key(|hop| hop.from);
        }
        deepest_read
    }
}
