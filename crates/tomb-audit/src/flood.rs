//! All the cells that some moves lead to.

use crate::{cells::Cells, moves::Ways, tiles::Patch};

pub(crate) struct Flood<'a> {
    pub(crate) ways: Ways<'a>,
    cells: &'a mut Cells,
    on_foot: Queue,
    /// These wait for the others. Bodies fly into a tile a few at a time, and can then share its turn.
    in_the_air: Queue,
}

/// All that can be got to from `starts`. `spread` visits the cells that follow some cells. It must
/// allow level moves, which the flood takes across a whole tile at once.
pub(crate) fn over(
    ways: Ways,
    starts: impl IntoIterator<Item = Patch>,
    spread: impl FnMut(Patch, &mut Flood),
) -> Cells {
    let mut cells = Cells::new(ways.site);
    resume(ways, &mut cells, &[], starts, spread);
    cells
}

/// Goes on from some of the cells of an earlier flood. Returns those that it adds.
pub(crate) fn resume(
    ways: Ways,
    cells: &mut Cells,
    again: &[Patch],
    starts: impl IntoIterator<Item = Patch>,
    mut spread: impl FnMut(Patch, &mut Flood),
) -> Vec<Patch> {
    let mut flood = Flood { ways, cells, on_foot: Queue::new(), in_the_air: Queue::new() };
    starts.into_iter().for_each(|start| flood.visit(start));
    let mut again = again.iter().copied();
    while let Some(cells) =
        again.next().or_else(|| flood.on_foot.pop()).or_else(|| flood.in_the_air.pop())
    {
        spread(cells, &mut flood);
    }
    flood.on_foot.patches.append(&mut flood.in_the_air.patches);
    flood.on_foot.patches
}

impl Flood<'_> {
    #[inline]
    pub(crate) fn visit(&mut self, cells: Patch) {
        let new = self.cells.lacks(cells);
        if !new.is_empty() {
            self.take_in(new);
        }
    }

    #[inline(never)]
    fn take_in(&mut self, new: Patch) {
        let level = self.ways.footed(Patch { bits: u64::MAX, ..new }).bits;
        let queue = if new.bits & level == 0 { &mut self.in_the_air } else { &mut self.on_foot };
        queue.push(self.cells.insert(new.spread_over(level)));
    }
}

/// A queue that keeps what has left it, and joins most patches of one tile while they wait.
struct Queue {
    patches: Vec<Patch>,
    next: usize,
    /// By a hash of a tile, where it was last queued.
    places: [u32; 1 << Self::HASH_BITS],
}

impl Queue {
    const HASH_BITS: u32 = 11;

    fn new() -> Self {
        Self { patches: Vec::new(), next: 0, places: [0; _] }
    }

    #[inline]
    fn push(&mut self, new: Patch) {
        let hash = (new.tile as u32).wrapping_mul(0x9e37_79b9) >> (u32::BITS - Self::HASH_BITS);
        let place = &mut self.places[hash as usize];
        match self.patches.get_mut(*place as usize) {
            Some(waiting) if waiting.tile == new.tile && *place as usize >= self.next => {
                waiting.bits |= new.bits;
            }
            _ => {
                *place = self.patches.len() as u32;
                self.patches.push(new);
            }
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Patch> {
        self.patches.get(self.next).copied().inspect(|_| self.next += 1)
    }
}
