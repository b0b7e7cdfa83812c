//! Whether a body can walk straight from one cell to another.

mod band;

use tomb_core::{IVec3, glam::ivec3};

use crate::{
    NavGraph,
    chunk::{ROWS, Row, SIZE, index_of},
};

static NO_ROWS: [Row; ROWS] = [Row::EMPTY; ROWS];

/// A column that the body passes over.
#[derive(Clone, Copy)]
struct Tread {
    /// From the lowest corner of the graph's bounds, as all cells here are.
    cell: IVec3,
    is_roomy: bool,
}

/// Tests lines of walk. It keeps the chunk that it read last, since the next cell is mostly in it too.
pub(crate) struct Lines<'a> {
    graph: &'a NavGraph,
    /// How near to a cell's middle the body's must come to overlap it, with a little to spare.
    overlap: i64,
    /// The most that the body goes up and down.
    step: i32,
    chunk: IVec3,
    rows: &'a [Row; ROWS],
}

impl NavGraph {
    /// Whether the body can walk in a straight line between the middles of two cells.
    ///
    /// It may go up and down steps. All that its box passes over must be dry ground, so the line cuts
    /// no corner and hangs over no edge.
    pub fn line_of_walk(&self, from: impl Into<IVec3>, to: impl Into<IVec3>) -> bool {
        let (from, to) = (from.into(), to.into());
        self.bounds.contains(from) && self.bounds.contains(to) && Lines::new(self).join(from, to)
    }
}

impl<'a> Lines<'a> {
    pub(crate) fn new(graph: &'a NavGraph) -> Self {
        let body = &graph.body;
        let overlap = (1.02 - (body.cells().x as f32 - body.width) / 2.0).min(1.0);
        Self {
            graph,
            overlap: (overlap * band::CELL as f32) as i64,
            step: u16::from(body.step).min(body.drop).into(),
            chunk: IVec3::MIN,
            rows: &NO_ROWS,
        }
    }

    /// [`NavGraph::line_of_walk`], for cells in the graph's bounds.
    pub(crate) fn join(&mut self, from: IVec3, to: IVec3) -> bool {
        let [from, to] = [from, to].map(|cell| cell - self.graph.bounds.min);
        // Most lines are level all the way, or end at a wall before they come to any step.
        match self.first_gap(from, to) {
            None => from.y == to.y,
            Some(gap) => self.tread_near(gap).is_some() && self.follow_steps(from, to),
        }
    }

    /// The first column with no dry ground at the start's level. It tests a row at a time.
    #[inline]
    fn first_gap(&mut self, from: IVec3, to: IVec3) -> Option<IVec3> {
        let (size, is_east) = ((to - from).abs(), to.x >= from.x);
        let (mut z, forward) = (from.z, (to.z - from.z).signum());
        for columns in band::slices(size.z, size.x, self.overlap) {
            let [near, far] = <[_; 2]>::from(columns.into_inner());
            let [mut x, last] =
                [near, far].map(|it| if is_east { from.x + it } else { from.x - it });
            loop {
                // The part of the row that is in one chunk.
                let west = x & -SIZE;
                let end = last.clamp(west, west + SIZE - 1);
                let wanted = (2_u32 << (x.max(end) - west)) - (1 << (x.min(end) - west));
                let gaps = wanted & !u32::from(self.row(ivec3(x, from.y, z)).dry);
                if gaps != 0 {
                    let bit = if is_east { gaps.trailing_zeros() } else { gaps.ilog2() };
                    return Some(ivec3(west + bit as i32, from.y, z));
                } else if end == last {
                    break;
                }
                x = end + (last - end).signum();
            }
            z += forward;
        }
        None
    }

    /// Goes column by column, in slices across the line's longer axis.
    fn follow_steps(&mut self, from: IVec3, to: IVec3) -> bool {
        let Some(first) = self.tread(from) else { return false };
        let span = (to - from).with_y(0);
        let [long, short] =
            if span.x.abs() >= span.z.abs() { [IVec3::X, IVec3::Z] } else { [IVec3::Z, IVec3::X] };
        let [along, across] =
            [long, short].map(|axis| if axis.dot(span) < 0 { -axis } else { axis });

        // The treads of the slice before and of this one, each at its distance aside modulo 8.
        let (mut before, mut treads) = (&mut [first; 8], &mut [first; 8]);
        let (mut known, mut start) = (0..=0, from);
        for columns in band::slices(along.dot(span), across.dot(span), self.overlap) {
            let mut last = None;
            for aside in *columns.start()..*columns.end() + 1 {
                let touching = (aside - 1).max(*known.start())..(aside + 1).min(*known.end()) + 1;
                let touching = touching.map(|aside| before[aside as usize % 8]).chain(last);
                last = self.tread_beside(start + across * aside, touching);
                let Some(tread) = last else { return false };
                treads[aside as usize % 8] = tread;
            }
            (before, treads, known, start) = (treads, before, columns, start + along);
        }
        before[*known.end() as usize % 8].cell == to
    }

    /// The ground in a column that the body can be over at the same time as each tread that touches it.
    #[inline]
    fn tread_beside(
        &mut self,
        column: IVec3,
        mut touching: impl Iterator<Item = Tread> + Clone,
    ) -> Option<Tread> {
        let new = self.tread_near(column.with_y(touching.clone().next()?.cell.y))?;
        let goes_with = |old: Tread| {
            let rise = new.cell.y - old.cell.y;
            let lower = if rise > 0 { old } else { new };
            rise == 0 || rise.abs() <= self.step && lower.is_roomy
        };
        touching.all(goes_with).then_some(new)
    }

    /// The nearest within a step up or down.
    #[inline(always)]
    fn tread_near(&mut self, cell: IVec3) -> Option<Tread> {
        let (mut found, mut rise) = (self.tread(cell), 0);
        while found.is_none() && rise != -self.step {
            rise = if rise > 0 { -rise } else { 1 - rise };
            found = self.tread(cell.with_y(cell.y + rise));
        }
        found
    }

    #[inline(always)]
    fn tread(&mut self, cell: IVec3) -> Option<Tread> {
        let (row, bit) = (self.row(cell), 1 << (cell.x & (SIZE - 1)));
        (row.dry & bit != 0).then_some(Tread { cell, is_roomy: row.roomy & bit != 0 })
    }

    #[inline(always)]
    fn row(&mut self, cell: IVec3) -> Row {
        let chunk = cell >> SIZE.ilog2();
        if chunk != self.chunk {
            let slot = self.graph.slot_of(cell + self.graph.bounds.min);
            let found = slot.and_then(|slot| self.graph.chunk(slot));
            // A cell just over the bounds says nothing of the rest of its chunk.
            self.chunk = if slot.is_some() { chunk } else { IVec3::MIN };
            self.rows = found.map_or(&NO_ROWS, |chunk| &chunk.rows);
        }
        self.rows[index_of(cell) / SIZE as usize]
    }
}

#[cfg(test)]
mod tests {
    use tomb_core::{Body, CellBox, MaterialKind, Seed};

    use super::*;

    #[test]
    fn a_row_at_a_time_gives_the_answer_of_a_column_at_a_time() {
        let mut answers = [0; 2];
        for seed in 0..40 {
            let stream = &mut Seed::from(seed).stream("terraces");
            let mut terrace = || {
                let corner = [stream.between(-9, 40), 0, stream.between(-9, 40)];
                CellBox::sized(corner, [16, 3, 16].map(|most| stream.between(1, most)))
            };
            let terraces = [(); 9].map(|()| terrace());
            let kind_at = |cell: IVec3| match terraces.iter().any(|it| it.contains(cell)) {
                false if cell.y >= 0 => MaterialKind::Air,
                _ => MaterialKind::Solid,
            };
            let mut body = Body::STANDARD;
            (body.width, body.step) = ([0.2, 0.6, 1.0, 1.4][seed as usize % 4], seed as u8 % 3);
            let bounds = CellBox::new([-3, -14, -5], [40, 3, 40]);
            let mut graph = NavGraph::without_paths(body, IVec3::ZERO, bounds).unwrap();
            graph.bake(&kind_at, u32::MAX);
            let cells: Vec<_> = graph.walkable_cells().collect();
            let mut lines = Lines::new(&graph);
            for _ in 0..1000 {
                let [from, to] = [(); 2].map(|()| *stream.pick(&cells).unwrap());
                let slow = Lines::new(&graph).follow_steps(from - bounds.min, to - bounds.min);
                assert_eq!(lines.join(from, to), slow, "seed {seed}: from {from} to {to}");
                answers[usize::from(slow)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 4000), "{answers:?}");
    }
}
