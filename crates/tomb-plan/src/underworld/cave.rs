//! A natural hollow, as one open span in each of its columns.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use tomb_core::{CellBox, Facing, Floor, IVec3, MaterialId, Stream};

use crate::{
    FeatureKind,
    build::{Builder, Measure, Site},
};

/// Free cells over the ground everywhere: enough to step up.
const HEADROOM: i32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Liquid {
    Water,
    Lava,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Column {
    /// How far it is from the walls: positive if it is open, and `FULL` in the middle of the cave.
    pub(super) inward: i32,
    /// Its lowest layer that is not rock.
    pub(super) ground: i32,
    /// The lowest layer of the rock over it.
    pub(super) roof: i32,
    /// What the top block of the ground is, if not the rock of the beds.
    pub(super) cover: Option<MaterialId>,
    /// Whether something stands or leads here, so that nothing else may.
    pub(super) taken: bool,
}

impl Column {
    pub(super) fn is_open(self) -> bool {
        self.inward > 0
    }
}

/// Any cell stands for its column.
pub(crate) struct Cave {
    /// The columns, in the layer where feet stand in the doorways.
    pub(super) area: CellBox,
    pub(super) floor: Floor,
    /// What fills the hollows of the ground, and the first layer above it.
    pub(super) pool: Option<(Liquid, i32)>,
    /// Tells its random streams from those of the other caves.
    number: u64,
    columns: Vec<Column>,
}

impl Cave {
    pub(super) fn new(
        area: CellBox,
        floor: Floor,
        number: u64,
        column: impl FnMut(IVec3) -> Column,
    ) -> Self {
        Self { area, floor, pool: None, number, columns: area.cells().map(column).collect() }
    }

    pub(super) fn stream(&self, site: &Site, pass: &str) -> Stream {
        site.numbered_stream(pass, self.number)
    }

    pub(super) fn level(&self) -> i32 {
        self.area.min.y
    }

    pub(super) fn holds(&self, liquid: Liquid) -> bool {
        self.pool.is_some_and(|(held, _)| held == liquid)
    }

    pub(super) fn is_open(&self, at: IVec3) -> bool {
        self.place_of(at).is_some_and(|place| self.columns[place].is_open())
    }

    pub(super) fn open_columns(&self) -> impl Iterator<Item = IVec3> {
        self.open().map(|(at, _)| at)
    }

    pub(super) fn open_count(&self) -> usize {
        self.columns.iter().filter(|column| column.is_open()).count()
    }

    fn open(&self) -> impl Iterator<Item = (IVec3, &Column)> {
        self.area.cells().zip(&self.columns).filter(|(_, column)| column.is_open())
    }

    pub(super) fn reshape(&mut self, mut change: impl FnMut(IVec3, &mut Column)) {
        self.area.cells().zip(&mut self.columns).for_each(|(at, column)| change(at, column));
    }

    /// The lowest cell of a column that is neither rock nor liquid.
    pub(super) fn surface(&self, at: IVec3) -> IVec3 {
        at.with_y(self.pool_surface().max(self[at].ground))
    }

    /// The first layer above the pool, or one under all ground.
    fn pool_surface(&self) -> i32 {
        self.pool.map_or(CellBox::SPACE.min.y, |(_, surface)| surface)
    }

    pub(super) fn is_wet(&self, at: IVec3) -> bool {
        self.pool_surface() > self[at].ground
    }

    /// The way from a dry column to liquid right beside it, if there is any.
    pub(super) fn way_to_pool(&self, at: IVec3) -> Option<Facing> {
        let is_wet = |way: &Facing| self.is_open(at + way.step()) && self.is_wet(at + way.step());
        Facing::ALL.into_iter().find(is_wet).filter(|_| !self.is_wet(at))
    }

    /// Lowers the ground until no column is more than a step above the next.
    pub(super) fn ease_slopes(&mut self) {
        let across = self.area.size().x as usize;
        // Once from the north-west, and once the other way round.
        for _ in 0..2 {
            let mut row_before = vec![CellBox::SPACE.max.y; across];
            for row in self.columns.chunks_mut(across) {
                let mut beside = CellBox::SPACE.max.y;
                for (column, before) in row.iter_mut().zip(&mut row_before) {
                    column.ground = column.ground.min(beside.min(*before) + 1);
                    (beside, *before) = (column.ground, column.ground);
                }
            }
            self.columns.reverse();
        }
    }

    /// Makes the cave one that a body can leave from wherever it lands. Every column gets headroom,
    /// and any that no walk or swim from a doorway reaches is filled with rock, or sunk in the lava.
    pub(super) fn settle(&mut self, doorways: [IVec3; 2]) {
        let (surface, is_lava) = (self.pool_surface(), self.holds(Liquid::Lava));
        let feet = |column: &Column| column.ground.max(surface - 1);
        let burns = |column: &Column| is_lava && column.ground < surface;
        let walked =
            self.flood(doorways, |from, to| (feet(from) - feet(to)).abs() <= 1 && !burns(to));
        let kept = if is_lava { &self.flood(doorways, |_, _| true) } else { &walked };
        for ((column, walked), &kept) in self.columns.iter_mut().zip(&walked).zip(kept) {
            if is_lava && !walked {
                column.ground = surface - 1;
            }
            column.roof = column.roof.max(column.ground.max(surface) + HEADROOM);
            column.inward *= i32::from(kept);
        }
    }

    /// The open columns that `suits`, in a random order.
    pub(super) fn shuffled_places(
        &self,
        stream: &mut Stream,
        suits: impl Fn(&Self, IVec3) -> bool,
    ) -> Vec<IVec3> {
        let mut places: Vec<_> = self.open_columns().filter(|&at| suits(self, at)).collect();
        stream.shuffle(&mut places);
        places
    }

    /// Takes up to `count` places that `suits`, each with the columns within `reach` of it. An open
    /// ring stays free around each, so whatever stands there cuts nothing off.
    pub(super) fn take_places(
        &mut self,
        count: usize,
        reach: i32,
        stream: &mut Stream,
        suits: impl Fn(&Self, IVec3) -> bool,
    ) -> Vec<IVec3> {
        let places = self.shuffled_places(stream, suits);
        let take = |&at: &IVec3| {
            let is_free = |near| {
                self.is_open(near) && !self[near].taken && self.is_wet(near) == self.is_wet(at)
            };
            let fits = CellBox::cell(at).widened(reach + 1).cells().all(is_free);
            if fits {
                CellBox::cell(at).widened(reach).cells().for_each(|near| self[near].taken = true);
            }
            fits
        };
        places.into_iter().filter(take).take(count).collect()
    }

    /// The cells that the liquid fills, a column at a time.
    pub(super) fn pool_cells(&self) -> impl Iterator<Item = CellBox> {
        let surface = self.pool_surface();
        let wet = self.open().filter(move |(_, column)| column.ground < surface);
        wet.map(move |(at, column)| CellBox::cell(at).layers(column.ground, surface))
    }

    /// Fills the pool with `material`, and records it.
    pub(super) fn fill(&self, material: MaterialId, kind: FeatureKind, builder: &mut Builder) {
        builder.place_all(self.pool_cells(), material);
        builder.record(kind, self.pool_cells().fold(CellBox::EMPTY, CellBox::union), self.floor);
    }

    /// Digs the cave, covers its ground, and records it.
    pub(super) fn hollow_out(&self, kind: FeatureKind, builder: &mut Builder) {
        let span =
            |(at, column): (IVec3, &Column)| CellBox::cell(at).layers(column.ground, column.roof);
        builder.hollow_all(self.open().map(span));
        let bounds = self.open().map(span).fold(CellBox::EMPTY, CellBox::union);
        builder.record(kind, bounds, self.floor);
        let mut covers = BTreeMap::<_, Vec<_>>::new();
        for (at, column) in self.open() {
            if let Some(cover) = column.cover {
                covers.entry(cover).or_default().push(at.with_y(column.ground - 1));
            }
        }
        for (cover, cells) in covers {
            builder.lay_all(cells.into_iter().map(CellBox::cell), cover);
        }
    }

    /// For each column, whether `passes` leads there from one of the `starts`.
    fn flood(&self, starts: [IVec3; 2], passes: impl Fn(&Column, &Column) -> bool) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.columns.len()], starts.to_vec());
        starts.into_iter().for_each(|start| reached[self.inside(start)] = true);
        while let Some(from) = open.pop() {
            let here = &self[from];
            for to in Facing::ALL.map(|way| from + way.step()) {
                let Some(place) = self.place_of(to).filter(|&place| !reached[place]) else {
                    continue;
                };
                if self.columns[place].is_open() && passes(here, &self.columns[place]) {
                    reached[place] = true;
                    open.push(to);
                }
            }
        }
        reached
    }

    fn place_of(&self, at: IVec3) -> Option<usize> {
        let (offset, size) =
            ((at - self.area.min).as_uvec3(), (self.area.max - self.area.min).as_uvec3());
        (offset.x < size.x && offset.z < size.z).then(|| (offset.z * size.x + offset.x) as usize)
    }

    fn inside(&self, at: IVec3) -> usize {
        self.place_of(at).expect("passes keep within their cave")
    }
}

impl Index<IVec3> for Cave {
    type Output = Column;

    fn index(&self, at: IVec3) -> &Column {
        &self.columns[self.inside(at)]
    }
}

impl IndexMut<IVec3> for Cave {
    fn index_mut(&mut self, at: IVec3) -> &mut Column {
        let place = self.inside(at);
        &mut self.columns[place]
    }
}
