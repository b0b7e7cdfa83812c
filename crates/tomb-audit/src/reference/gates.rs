//! Contract: in small dungeons, rules 8 to 10 find what a search of every state finds. A state is a
//! cell and the needs that have been visited.

use std::collections::{BTreeSet, HashMap, HashSet};

use tomb_core::{MaterialKind::*, *};

use super::{BODY, SIDES, UP, World, damage::rounds, moves};
use crate::{Brief, Ground, Rule, Voxels, ground::Land};

const BOUNDS: CellBox = CellBox { min: IVec3::new(-1, -11, -1), max: IVec3::new(12, 10, 12) };
const GROUND: Ground = Ground::Level(20);

/// With a bit for each of the dungeon's needs.
type State = (IVec3, u8);

/// Nine rooms at several heights, with doorways, windows and gates between them.
struct Dungeon {
    open: HashSet<IVec3>,
    /// The blocks of each, and the bits of its needs.
    gates: Vec<(CellBox, u8)>,
    needs: Vec<IVec3>,
    start: IVec3,
    goal: IVec3,
}

impl Dungeon {
    fn draw(stream: &mut Stream) -> Self {
        let rooms = Vec::from_iter(CellBox::sized([0; 3], [3, 1, 3]).cells().map(|place| {
            let floor = *stream.pick(&[0, 0, 0, 0, 0, 0, 0, 1, -2, -2, -2, -2, -9, 4]).unwrap();
            CellBox::sized(place * 4, [3, 1, 3]).layers(floor, 9)
        }));
        let mut stand = |room: usize| {
            rooms[room].min + 2 * IVec3::new(stream.between(0, 1), 0, stream.between(0, 1))
        };
        let (start, goal) = (stand(0), stand(8));
        let needs = Vec::from_iter([0, 1, 3, 4, 5].map(stand));
        let (mut open, mut gates) =
            (HashSet::from_iter(rooms.iter().flat_map(|room| room.cells())), Vec::new());
        for (index, room) in rooms.iter().enumerate() {
            for (way, next) in [(IVec3::X, index + 1), (IVec3::Z, index + 3)] {
                let Some(next) =
                    rooms.get(next).filter(|next| (next.min - room.min).with_y(0) == 4 * way)
                else {
                    continue;
                };
                let sill = room.min.y.max(next.min.y) + if stream.chance(1, 12) { 2 } else { 0 };
                let cells = CellBox::cell(room.centre() + 2 * way).layers(sill, sill + 2);
                let kind = stream.below(12);
                // A step makes a drop of two lead both ways, and most gates have one.
                if stream.chance(if kind < 5 { 9 } else { 3 }, 10) {
                    [way, -way]
                        .into_iter()
                        .for_each(|side| _ = open.remove(&(cells.min + side - 2 * UP)));
                }
                match kind {
                    0 => {}
                    1..5 => gates.push((
                        cells,
                        1 << stream.below(5) | u32::from(stream.chance(1, 4)) << stream.below(5),
                    )),
                    _ => open.extend(cells.cells()),
                }
            }
        }
        let gates = gates.into_iter().map(|(cells, bits)| (cells, bits as u8)).collect();
        Self { open, gates, needs, start, goal }
    }

    fn kind_at(&self, cell: IVec3, visited: u8) -> MaterialKind {
        match self.gates.iter().find(|gate| gate.0.contains(cell)) {
            Some(&(_, needs)) if needs & !visited == 0 => Air,
            Some(_) => Gate,
            None if self.open.contains(&cell) => Air,
            None => Solid,
        }
    }

    fn markers(&self) -> Vec<Marker> {
        let mark = |kind, at| Marker::new(kind, at, Facing::South, Floor(0));
        let mut markers = vec![mark(MarkerKind::BurialChamber, self.goal)];
        for &(cells, bits) in &self.gates {
            markers.push(mark(MarkerKind::RequiredGate, cells.min));
            let needs = (0..).zip(&self.needs).filter(|(bit, _)| bits >> bit & 1 == 1);
            markers.extend(needs.map(|(_, &at)| mark(MarkerKind::Lever, at)));
        }
        markers
    }

    /// The states that follow one. A body need not use what it stands on.
    fn after(
        &self,
        (cell, visited): State,
        land: &Land,
        by: &dyn Fn(&World, IVec3) -> Vec<IVec3>,
    ) -> Vec<State> {
        let [air, rock] = [Air, Solid].map(|kind| Material::new(kind.name(), kind));
        let material_at = |cell| if self.kind_at(cell, visited) == Air { &air } else { &rock };
        let world = World { material_at: &material_at, land, doors: Solid, slabs: Solid };
        let here: u8 =
            (0..).zip(&self.needs).map(|(bit, &need)| u8::from(need == cell) << bit).sum();
        by(&world, cell)
            .into_iter()
            .map(|to| (to, visited))
            .chain([(cell, visited | here)])
            .collect()
    }

    /// All that a body gets to, with new tries from the start.
    fn search(&self, land: &Land, by: &dyn Fn(&World, IVec3) -> Vec<IVec3>) -> HashSet<State> {
        let (mut seen, mut open) = (HashSet::new(), vec![(self.start, 0)]);
        while let Some(state) = open.pop() {
            if seen.insert(state) {
                open.extend(self.after(state, land, by).into_iter().chain([(self.start, state.1)]));
            }
        }
        seen
    }

    fn stuck(&self, land: &Land) -> BTreeSet<[i32; 3]> {
        let landings = self.search(land, &falls);
        let mut sources = HashMap::<_, Vec<_>>::new();
        for &from in &landings {
            let next = self.after(from, land, &|world, cell| moves(world, cell, 8));
            next.into_iter().for_each(|to| sources.entry(to).or_default().push(from));
        }
        let mut open =
            Vec::from_iter(landings.iter().copied().filter(|state| state.0 == self.start));
        let mut stuck = landings;
        while let Some(state) = open.pop() {
            stuck.remove(&state);
            open.extend(sources.remove(&state).unwrap_or_default());
        }
        stuck.into_iter().map(|(cell, _)| cell.into()).collect()
    }
}

fn falls(world: &World, feet: IVec3) -> Vec<IVec3> {
    let mut next = moves(world, feet, u16::MAX);
    world.brinks(feet).into_iter().for_each(|brink| _ = world.fall(brink, &mut next));
    next
}

/// With the cells in the air.
fn steered(world: &World, cell: IVec3) -> Vec<IVec3> {
    let line = |from: IVec3, way: IVec3, length| {
        (1..=length).map(move |out| from + way * out).take_while(|&at| BODY.fits(world, at))
    };
    if world.is_open(cell - UP) {
        return SIDES
            .into_iter()
            .flat_map(|way| line(cell - UP, way, 1))
            .chain([cell - UP])
            .collect();
    }
    let (mut next, brinks) = (moves(world, cell, u16::MAX), world.brinks(cell));
    for way in SIDES.into_iter().filter(|_| !brinks.is_empty()) {
        for ahead in line(cell, way, 3).filter(|&at| world.is_open(at - UP)) {
            next.extend([UP, -UP].into_iter().flat_map(|up| line(ahead, way.cross(up), 2)));
        }
    }
    let sunk = |brink: IVec3| {
        if brink.y > cell.y && world.is_open(brink - UP) { brink - UP } else { brink }
    };
    next.into_iter().chain(brinks.into_iter().map(sunk)).collect()
}

#[test]
fn small_dungeons_with_gates() {
    let materials = [Air, Solid, Gate].map(|kind| Material::new(kind.name(), kind));
    let mut counts = HashMap::new();
    for number in 0..rounds(300) {
        let it = Dungeon::draw(&mut Seed::from(number).stream("dungeon"));
        let material_at =
            |cell| materials.iter().find(|material| material.kind == it.kind_at(cell, 0)).unwrap();
        let (voxels, markers) = (Voxels::from_fn(BOUNDS, material_at).unwrap(), it.markers());
        let brief = Brief { start: Some(it.start), ..Brief::new(GROUND, &markers) };
        let (faults, land) =
            (crate::inspect(&voxels, &brief).all, &Land::around(&voxels, GROUND, None));
        let found = |rules: &[Rule]| -> BTreeSet<_> {
            faults.iter().filter(|fault| rules.contains(&fault.0)).map(|fault| fault.1).collect()
        };
        let gates = |is_wrong: &dyn Fn(u8) -> bool| -> BTreeSet<[i32; 3]> {
            it.gates.iter().filter(|gate| is_wrong(gate.1)).map(|gate| gate.0.min.into()).collect()
        };

        let safe = it.search(land, &|world, cell| moves(world, cell, BODY.drop));
        let never_opened = gates(&|needs| safe.iter().all(|state| needs & !state.1 != 0));
        assert_eq!(found(&[Rule::Gates]), never_opened, "dungeon {number}");
        assert_eq!(found(&[Rule::Falls, Rule::SoftLocks]), it.stuck(land), "dungeon {number}");
        let reached = it.search(land, &steered);
        let passed = gates(&|needs| {
            reached.iter().any(|&(cell, visited)| cell == it.goal && needs & !visited != 0)
        });
        assert_eq!(found(&[Rule::Bypass]), passed, "dungeon {number}");
        for rule in [Rule::Gates, Rule::SoftLocks, Rule::Bypass] {
            *counts.entry((rule, found(&[rule]).is_empty())).or_insert(0) += 1;
        }
    }
    assert!(counts.len() == 6 && counts.values().all(|&count| count >= 5), "{counts:?}");
}
