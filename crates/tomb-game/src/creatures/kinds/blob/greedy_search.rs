//! Greedy best-first search, by which a blob finds its way with no walk graph.

use smallvec::SmallVec;
use tomb_core::{Body, Facing, IVec3, MaterialKind, Terrain};

/// The most cells that it expands before a hop.
const PROBES: usize = 96;
/// Each probe finds at most one cell to each side.
const MOST_FOUND: usize = 512;
const _: () = assert!(MOST_FOUND > 4 * PROBES);

/// It is one cell large, and neither leaps, swims nor climbs.
const BODY: Body = {
    let mut body = Body::STANDARD;
    (body.height, body.leap, body.swims, body.climbs) = (super::SIZE, 0, false, false);
    body
};

/// Searches the cells around `from`, always on from the one nearest to `goal`. Returns where
/// to hop to on the way to the nearest that it found: up to two cells on, if those are in line.
pub(super) fn next_cell(blocks: &impl Terrain, from: IVec3, goal: IVec3) -> Option<IVec3> {
    BODY.footing(blocks, from)?;
    let mut search = Search::new(from, goal);
    for _ in 0..PROBES {
        let Some((1.., index)) = search.open.pop() else { break };
        let (cell, _) = search.cells[index];
        for way in Facing::ALL.map(Facing::step) {
            // A cell that it knows has a floor, so the move would end right there.
            if !search.contains(cell + way)
                && let Some(to) = move_beside(blocks, cell, way)
                && (to.y == cell.y || !search.contains(to))
            {
                search.add(to, index);
            }
        }
    }
    let back = std::iter::successors(Some(search.nearest.1), |&index| Some(search.cells[index].1));
    let way = back.take_while(|&index| index > 0).map(|index| search.cells[index].0);
    match way.fold((None, None), |(first, _), cell| (Some(cell), first)) {
        (Some(first), Some(second)) if second - first == first - from && first.y == from.y => {
            Some(second)
        }
        (first, _) => first,
    }
}

/// Where [`Body::safe_moves`] takes it to one side, with each block read once.
fn move_beside(blocks: &impl Terrain, from: IVec3, way: IVec3) -> Option<IVec3> {
    let (beside, is_free) = (from + way, |cell| BODY.passes(blocks.kind_at(cell)));
    let kind = blocks.kind_at(beside);
    if !BODY.passes(kind) {
        let top = beside + IVec3::Y;
        return (kind == MaterialKind::Solid && is_free(top) && is_free(from + IVec3::Y))
            .then_some(top);
    }
    let fall = (0..=BODY.drop.into()).map(|depth: i32| beside - IVec3::Y * depth);
    let mut floors = fall.map(|cell| (cell, blocks.kind_at(cell - IVec3::Y)));
    let (cell, floor) = floors.find(|&(_, floor)| !BODY.passes(floor))?;
    (floor == MaterialKind::Solid).then_some(cell)
}

/// The cells that it has found, numbered in that order.
struct Search {
    goal: IVec3,
    /// Each with the number of the one that it was found from.
    cells: SmallVec<[(IVec3, usize); MOST_FOUND]>,
    /// An open hash table of their numbers, never half full.
    table: [Option<u16>; Self::TABLE],
    /// Those not yet expanded, by their squared distance from the goal, the nearest last.
    open: SmallVec<[(i32, usize); MOST_FOUND]>,
    nearest: (i32, usize),
}

impl Search {
    const TABLE: usize = 2 * MOST_FOUND;

    fn new(from: IVec3, goal: IVec3) -> Self {
        let mut search = Self {
            goal,
            cells: SmallVec::new(),
            table: [None; Self::TABLE],
            open: SmallVec::new(),
            nearest: (i32::MAX, 0),
        };
        search.add(from, 0);
        search
    }

    fn contains(&self, cell: IVec3) -> bool {
        self.table[self.place_of(cell)].is_some()
    }

    fn add(&mut self, cell: IVec3, before: usize) {
        let rank = (cell.distance_squared(self.goal), self.cells.len());
        self.table[self.place_of(cell)] = Some(self.cells.len() as u16);
        self.cells.push((cell, before));
        self.nearest = self.nearest.min(rank);
        // A new cell is mostly among the nearest, so few have to make way.
        let nearer = self.open.iter().rev().take_while(|&&other| other < rank).count();
        self.open.insert(self.open.len() - nearer, rank);
    }

    /// Where a cell is in the table, or would go.
    fn place_of(&self, cell: IVec3) -> usize {
        let mixed = cell.wrapping_mul(IVec3::new(1, 467, 31));
        let mut place = mixed.x.wrapping_add(mixed.y).wrapping_add(mixed.z) as usize % Self::TABLE;
        while self.table[place].is_some_and(|index| self.cells[usize::from(index)].0 != cell) {
            place = (place + 1) % Self::TABLE;
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use tomb_core::{CellBox, Seed};

    use super::*;

    fn plain_next_cell(blocks: &impl Terrain, from: IVec3, goal: IVec3) -> Option<IVec3> {
        // Each cell, the place in this list of the one before it, and whether it has been expanded.
        let mut search = vec![(from, 0, false)];
        let remoteness = |cell: IVec3| cell.distance_squared(goal);
        for _ in 0..PROBES {
            let open = (0..search.len()).filter(|&index| !search[index].2);
            let Some(index) = open.min_by_key(|&index| remoteness(search[index].0)) else { break };
            if search[index].0 == goal {
                break;
            }
            search[index].2 = true;
            for step in BODY.safe_moves(blocks, search[index].0) {
                if search.iter().all(|&(cell, ..)| cell != step.to) {
                    search.push((step.to, index, false));
                }
            }
        }
        let nearest = (0..search.len()).min_by_key(|&index| remoteness(search[index].0))?;
        let back = std::iter::successors(Some(nearest), |&index| Some(search[index].1));
        let way: Vec<_> =
            back.take_while(|&index| index > 0).map(|index| search[index].0).collect();
        match way[..] {
            [.., next, first] if next - first == first - from && first.y == from.y => Some(next),
            [.., first] => Some(first),
            [] => None,
        }
    }

    #[test]
    fn it_hops_where_a_plain_search_over_the_safe_moves_would() {
        use MaterialKind::*;
        let (cave, mut hops) = (CellBox::new([-9, -4, -9], [9, 4, 9]), 0);
        for number in 0..60 {
            let mut stream = Seed::from(1).numbered_stream("cave", number);
            let odd =
                [Air, Solid, Solid, Air, Water, Lava, Crumbling, Door, Climbable, Decor, Untouched];
            let draw = |cell: IVec3| match stream.chance(number as u32, 70) {
                true => *stream.pick(&odd).unwrap(),
                false => [Air, Solid][usize::from(cell.y < 0)],
            };
            let kinds: Vec<_> = cave.cells().map(draw).collect();
            let blocks = |cell| cave.index_of(cell).map_or(Solid, |index| kinds[index]);
            for _ in 0..40 {
                let [from, goal] = [7, 12].map(|reach| {
                    IVec3::from([reach, 1, reach].map(|most| stream.between(-most, most)))
                });
                let hop = next_cell(&blocks, from, goal);
                assert_eq!(hop, plain_next_cell(&blocks, from, goal), "{from} in cave {number}");
                hops += u32::from(hop.is_some());
            }
        }
        assert!(hops > 300, "{hops} hops");
    }
}
