//! Sorting a chunk's nodes into regions, and the moves that leave those into exits.

use tomb_core::IVec3;

use super::Window;
use crate::chunk::{
    Chunk, Hop, Node, SIZE, Side,
    distances::{self, FAR},
    regions::{Exit, LANES, Region, RegionId, Regions, ShortCut, Span},
};

/// Of a table. More would shorten paths by under 0.5%.
const SWEEPS: u32 = 3;
/// An exit's moves end in one such box. A search judges them all by the middle one, so wider exits
/// mislead it on open floors.
const EXIT_TILE: IVec3 = IVec3::new(SIZE / 2, SIZE, SIZE / 2);
const UNSORTED: RegionId = RegionId(u16::MAX);

/// The working memory for making [`Regions`].
#[derive(Clone, Default)]
pub(super) struct RegionBuilder {
    /// The moves that leave their region.
    leaving: Vec<Hop>,
    /// For each node its last move in `leaving`, and for each of those the one before from its node.
    last_leaving: Vec<u16>,
    earlier: Vec<u16>,
    /// For each of `leaving`, an earlier one of the same exit, or itself.
    leaders: Vec<u16>,
    keys: Vec<u64>,
}

impl RegionBuilder {
    pub(super) fn build(&mut self, chunk: &Chunk, window: &Window) -> Regions {
        let mut regions = flood(chunk);
        self.sort_moves(chunk, &mut regions);
        self.group(chunk, window);
        self.list_exits(chunk, &mut regions);
        measure(chunk, &mut regions);
        regions
    }

    /// Tells the moves that leave a region from the short cuts within one.
    fn sort_moves(&mut self, chunk: &Chunk, regions: &mut Regions) {
        self.leaving.clear();
        self.leaving.extend(chunk.crossings.iter().map(|&(from, way)| {
            let side = chunk.side(from, way.into());
            let step = side.between(chunk.cell(from), chunk.cell(from.across(side)));
            Hop { from, kind: step.kind, to: step.to }
        }));
        for &hop in &chunk.hops {
            match chunk.node_at(hop.to).filter(|&to| regions.of(to) == regions.of(hop.from)) {
                Some(to) => regions.short_cuts.push(ShortCut::new(chunk, hop, to)),
                None => self.leaving.push(hop),
            }
        }
    }

    /// Union-find: puts two moves into one exit if their starts are joined, and their ends too.
    fn group(&mut self, chunk: &Chunk, window: &Window) {
        let (leaving, leaders) = (&self.leaving, &mut self.leaders);
        let tile_of = |cell: IVec3| (cell - chunk.cells.min).div_euclid(EXIT_TILE);
        self.last_leaving.clear();
        self.last_leaving.resize(chunk.places.len(), u16::MAX);
        self.earlier.clear();
        leaders.clear();
        for (index, hop) in (0..).zip(leaving) {
            let ends_meet = |other: &Hop| {
                (other.to == hop.to || window.joins(other.to, hop.to))
                    && tile_of(other.to) == tile_of(hop.to)
            };
            leaders.push(index);
            chunk.for_each_side(hop.from, |side| {
                let mut other = self.last_leaving[hop.from.across(side).index()];
                while let Some(beside) = leaving.get(usize::from(other)) {
                    if ends_meet(beside) {
                        let (a, b) = (leader_of(leaders, index), leader_of(leaders, other));
                        leaders[usize::from(a.max(b))] = a.min(b);
                    }
                    other = self.earlier[usize::from(other)];
                }
            });
            self.earlier.push(std::mem::replace(&mut self.last_leaving[hop.from.index()], index));
        }
    }

    fn list_exits(&mut self, chunk: &Chunk, regions: &mut Regions) {
        self.keys.clear();
        self.keys.extend((0..).zip(&self.leaving).map(|(index, hop)| {
            let (region, leader) = (regions.of(hop.from).0, leader_of(&mut self.leaders, index));
            u64::from(region) << 32 | u64::from(leader) << 16 | u64::from(index)
        }));
        self.keys.sort_unstable();
        regions.leaving =
            self.keys.iter().map(|&key| self.leaving[usize::from(key as u16)]).collect();
        let groups = self.keys.chunk_by(|a, b| a >> 16 == b >> 16);
        regions.exits.reserve_exact(groups.clone().count());
        let mut moves = Span::default();
        for group in groups {
            moves = moves.next(group.len());
            let members = &regions.leaving[moves.range()];
            let (region, number) = (regions.of(members[0].from), regions.exits.len());
            regions.exits.push(Exit::new(chunk, region, moves, members));
            regions.list[region.index()].exits.include(number);
        }
    }
}

fn leader_of(leaders: &mut [u16], mut member: u16) -> u16 {
    while leaders[usize::from(member)] != member {
        leaders[usize::from(member)] = leaders[usize::from(leaders[usize::from(member)])];
        member = leaders[usize::from(member)];
    }
    member
}

/// Finds the regions, and lists each one's nodes outward from its first.
fn flood(chunk: &Chunk) -> Regions {
    let count = chunk.sides.len();
    let mut of_node = vec![UNSORTED; chunk.places.len()];
    of_node[count..].fill(RegionId(0));
    let (mut order, mut found) = (vec![Node(0); count + 1], 0);
    let (mut list, mut nodes) = (Vec::new(), Span::default());
    for first in chunk.nodes() {
        if of_node[first.index()] != UNSORTED {
            continue;
        }
        let (region, began) = (RegionId(list.len() as u16), found);
        (of_node[first.index()], order[found]) = (region, first);
        found += 1;
        let mut next = began;
        while next < found {
            let node = order[next];
            found += claim(&mut of_node, &mut order[found..], node, chunk.sides[node.index()]);
            if let Some(&uprights) = chunk.uprights.get(node.index()) {
                found += claim(&mut of_node, &mut order[found..], node, uprights);
            }
            next += 1;
        }
        nodes = nodes.next(found - began);
        list.push(Region { nodes, exits: Span::default() });
    }
    order.pop();
    Regions { of_node, order, list, ..Regions::default() }
}

/// Puts a node's unsorted neighbours into its region and lists them. Returns how many there are.
///
/// Each is written and only the new ones are kept, so that nothing has to be guessed. That takes one
/// spare place in `list`.
#[inline]
fn claim<const N: usize>(
    of_node: &mut [RegionId],
    list: &mut [Node],
    node: Node,
    sides: [Side; N],
) -> usize {
    let (region, mut count) = (of_node[node.index()], 0);
    let known: [_; N] = std::array::from_fn(|way| of_node[node.across(sides[way]).index()]);
    for (side, known) in sides.into_iter().zip(known) {
        of_node[node.across(side).index()] = region;
        list[count] = node.across(side);
        count += usize::from(known == UNSORTED);
    }
    count
}

/// Fills in how far each node is from each exit of its region.
fn measure(chunk: &Chunk, regions: &mut Regions) {
    let pages_of = |region: &Region| region.exits.range().len().div_ceil(LANES);
    let (count, pages) = (chunk.places.len(), regions.list.iter().map(pages_of).max());
    let mut table = vec![[FAR; LANES]; pages.unwrap_or(0) * count];
    for (id, region) in (0..).map(RegionId).zip(&regions.list) {
        for (exits, page) in
            regions.exits[region.exits.range()].chunks(LANES).zip(table.chunks_mut(count))
        {
            for (lane, exit) in exits.iter().enumerate() {
                regions.moves_of(exit).iter().for_each(|hop| page[hop.from.index()][lane] = 0);
            }
            distances::spread(chunk, regions, id, page, SWEEPS);
        }
    }
    regions.table = table;
}
