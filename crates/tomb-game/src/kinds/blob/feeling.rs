//! How a blob finds its way with no walk graph.

use tomb_core::{Body, Facing, IVec3, MaterialKind, Terrain};

/// The most cells that it feels its way through before a hop.
const PROBES: usize = 96;
/// Each probe finds at most one cell to each side.
const MOST_FELT: usize = 1 + 4 * PROBES;

/// It is one cell large, and neither leaps, swims nor climbs.
const BODY: Body = {
    let mut body = Body::STANDARD;
    (body.height, body.leap, body.swims, body.climbs) = (super::SIZE, 0, false, false);
    body
};

/// Feels through the cells around `from`, always on from the one nearest to `goal`. Returns where
/// to hop to on the way to the nearest that it found: up to two cells on, if those are in line.
pub(super) fn next_cell(blocks: &impl Terrain, from: IVec3, goal: IVec3) -> Option<IVec3> {
    BODY.footing(blocks, from)?;
    let mut felt = Felt::new(from, goal);
    for _ in 0..PROBES {
        let Some(index) = felt.take_nearest_open().filter(|&it| felt.cells[it] != goal) else {
            break;
        };
        let cell = felt.cells[index];
        for way in Facing::ALL.map(Facing::step) {
            // A cell that it knows has a floor, so the move would end right there.
            if !felt.contains(cell + way)
                && let Some(to) = move_beside(blocks, cell, way)
                && (to.y == cell.y || !felt.contains(to))
            {
                felt.add(to, index);
            }
        }
    }
    let back = std::iter::successors(Some(felt.nearest.1), |&index| Some(felt.before[index]));
    let way = back.take_while(|&index| index > 0).map(|index| felt.cells[index]);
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
struct Felt {
    goal: IVec3,
    count: usize,
    cells: [IVec3; MOST_FELT],
    /// The one that each was found from.
    before: [usize; MOST_FELT],
    /// An open hash table of their numbers, never half full.
    table: [Option<u16>; Self::TABLE],
    /// Those not yet felt from, by their squared distance from the goal, the nearest last.
    open: [(i32, usize); MOST_FELT],
    open_count: usize,
    nearest: (i32, usize),
}

impl Felt {
    const TABLE: usize = (2 * MOST_FELT).next_power_of_two();

    fn new(from: IVec3, goal: IVec3) -> Self {
        let mut felt = Self {
            goal,
            count: 0,
            cells: [IVec3::ZERO; MOST_FELT],
            before: [0; MOST_FELT],
            table: [None; Self::TABLE],
            open: [(0, 0); MOST_FELT],
            open_count: 0,
            nearest: (i32::MAX, 0),
        };
        felt.add(from, 0);
        felt
    }

    fn contains(&self, cell: IVec3) -> bool {
        self.table[self.place_of(cell)].is_some()
    }

    fn add(&mut self, cell: IVec3, before: usize) {
        let (index, rank) = (self.count, (cell.distance_squared(self.goal), self.count));
        self.table[self.place_of(cell)] = Some(index as u16);
        (self.cells[index], self.before[index], self.count) = (cell, before, index + 1);
        self.nearest = self.nearest.min(rank);

        // A new cell is mostly among the nearest, so few have to make way.
        let mut place = self.open_count;
        while place > 0 && self.open[place - 1] < rank {
            self.open[place] = self.open[place - 1];
            place -= 1;
        }
        (self.open[place], self.open_count) = (rank, self.open_count + 1);
    }

    fn take_nearest_open(&mut self) -> Option<usize> {
        self.open_count = self.open_count.checked_sub(1)?;
        Some(self.open[self.open_count].1)
    }

    /// Where a cell is in the table, or would go.
    fn place_of(&self, cell: IVec3) -> usize {
        let mixed = cell.wrapping_mul(IVec3::new(1, 467, 31));
        let mut place = mixed.x.wrapping_add(mixed.y).wrapping_add(mixed.z) as usize % Self::TABLE;
        while self.table[place].is_some_and(|index| self.cells[usize::from(index)] != cell) {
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
        // Each cell, the place in this list of the one before it, and whether it has been felt from.
        let mut felt = vec![(from, 0, false)];
        let remoteness = |cell: IVec3| cell.distance_squared(goal);
        for _ in 0..PROBES {
            let open = (0..felt.len()).filter(|&index| !felt[index].2);
            let Some(index) = open.min_by_key(|&index| remoteness(felt[index].0)) else { break };
            if felt[index].0 == goal {
                break;
            }
            felt[index].2 = true;
            for step in BODY.safe_moves(blocks, felt[index].0) {
                if felt.iter().all(|&(cell, ..)| cell != step.to) {
                    felt.push((step.to, index, false));
                }
            }
        }
        let nearest = (0..felt.len()).min_by_key(|&index| remoteness(felt[index].0))?;
        let back = std::iter::successors(Some(nearest), |&index| Some(felt[index].1));
        let way: Vec<_> = back.take_while(|&index| index > 0).map(|index| felt[index].0).collect();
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
