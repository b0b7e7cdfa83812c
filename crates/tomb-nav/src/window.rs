//! The blocks in and around one chunk, digested for one body, and the moves that they allow.
//!
//! This is [`Body::safe_moves`] made fast, and is tested against it.

use tomb_core::{
    Body, CellBox, Facing, Footing, IVec3, MaterialKind, MoveKind, Terrain, glam::ivec3,
};

// What is in the layer of cells that a body's feet would take up.
const BLOCKED: u8 = 1;
const SOLID: u8 = 2;
const WATER: u8 = 4;
const VINES: u8 = 8;

/// Layers under the chunk that are read ahead. A longer fall is followed cell by cell.
const BELOW: i32 = 5;

#[derive(Clone, Default)]
pub(crate) struct Window {
    body: Body,
    tall: u8,
    pub(crate) region: CellBox,
    strides: IVec3,
    kinds: Vec<MaterialKind>,
    flags: Vec<u8>,
    /// How many layers are passable from each cell up.
    room: Vec<u8>,
}

impl Window {
    pub(crate) fn new(body: Body) -> Self {
        Self { body, tall: body.cells().y as u8, ..Self::default() }
    }

    /// The cells that decide the moves from `chunk`, long falls aside.
    pub(crate) fn around(body: &Body, chunk: CellBox) -> CellBox {
        let aside = i32::from(body.leap) + 1;
        let above = i32::from(body.step.max(1));
        CellBox::new(
            chunk.min - ivec3(aside, BELOW, aside),
            chunk.max + ivec3(aside, above, aside) + body.cells() - 1,
        )
    }

    /// Reads the terrain. Returns false if the chunk is plainly all rock or all air.
    pub(crate) fn load(&mut self, terrain: &impl Terrain, chunk: CellBox) -> bool {
        let body = self.body;
        let across = body.cells().x;
        let underfoot =
            CellBox::new(chunk.min - IVec3::Y, chunk.max + ivec3(1, 0, 1) * (across - 1));
        terrain.read(underfoot, &mut self.kinds);
        let first = self.kinds.first().copied().unwrap_or(MaterialKind::Air);
        if flags_of(&body, first) & (WATER | VINES) == 0
            && self.kinds.iter().fold(true, |same, &kind| same & (kind == first))
        {
            return false;
        }

        self.region = Self::around(&body, chunk);
        let size = self.region.size();
        self.strides = ivec3(1, size.x * size.z, size.x);
        terrain.read(self.region, &mut self.kinds);
        self.kinds.resize(self.region.volume() as usize, MaterialKind::Solid);
        self.flags.clear();
        self.flags.extend(self.kinds.iter().map(|&kind| flags_of(&body, kind)));
        // What this spoils by running over the end of a row is in the margin that no feet reach.
        for stride in (1..across).flat_map(|_| [1, size.x as usize]) {
            (stride..self.flags.len()).for_each(|at| self.flags[at - stride] |= self.flags[at]);
        }

        let layer = self.strides.y as usize;
        self.room.clear();
        self.room.resize(self.flags.len() + layer, 0);
        for (y, flags) in self.flags.chunks(layer).enumerate().rev() {
            let (room, above) = self.room[y * layer..].split_at_mut(layer);
            for ((room, above), flags) in room.iter_mut().zip(above).zip(flags) {
                *room = if flags & BLOCKED == 0 { above.wrapping_add(1) } else { 0 };
            }
        }
        true
    }

    #[inline]
    fn index(&self, cell: IVec3) -> usize {
        (cell - self.region.min).dot(self.strides) as usize
    }

    /// A bit for each of `length` cells along x from `start`: whether it has a footing.
    #[inline]
    pub(crate) fn footings(&self, start: IVec3, length: usize) -> u16 {
        let at = self.index(start);
        let cells = self.room[at..][..length]
            .iter()
            .zip(&self.flags[at..])
            .zip(&self.flags[at - self.strides.y as usize..]);
        cells.rev().fold(0, |row, ((&room, flags), below)| {
            row << 1
                | u16::from((room >= self.tall) & (flags & (WATER | VINES) | below & SOLID != 0))
        })
    }

    #[inline]
    fn footing(&self, at: usize) -> Option<Footing> {
        let (flags, below) = (self.flags[at], self.flags[at - self.strides.y as usize]);
        let footing = Footing::new(below & SOLID != 0, flags & WATER != 0, flags & VINES != 0);
        (self.room[at] >= self.tall && footing != Footing::default()).then_some(footing)
    }

    /// For a cell with a footing: whether that is dry ground, and whether there is room to step up.
    pub(crate) fn character(&self, cell: IVec3) -> (bool, bool) {
        let at = self.index(cell);
        (self.flags[at] & (WATER | VINES) == 0, self.room[at] >= self.tall + self.body.step)
    }

    /// Hands `found` each safe move from a cell that has a footing. A fall that leaves the window is
    /// handed on to `fall`, which says where it ends.
    #[inline]
    pub(crate) fn moves(
        &self,
        from: IVec3,
        mut fall: impl FnMut(IVec3) -> (IVec3, Option<Footing>),
        mut found: impl FnMut(MoveKind, IVec3),
    ) {
        let (start, up) = (self.index(from), self.strides.y as usize);
        let Some(here) = self.footing(start) else { return };
        for way in Facing::ALL.map(Facing::step) {
            let beside = start.wrapping_add_signed(way.dot(self.strides) as isize);
            if let Some(there) = self.footing(beside) {
                found(here.move_to(there), from + way);
            } else if self.room[beside] < self.tall {
                let highest = self.body.step.min(self.room[start] - self.tall);
                let is_top = |&rise: &u8| {
                    self.footing(beside + usize::from(rise) * up).is_some_and(|it| it.ground)
                };
                if let Some(rise) = (1..=highest).find(is_top) {
                    found(MoveKind::Step, from + way + IVec3::Y * i32::from(rise));
                }
            } else {
                if let (to, Some(there)) = self.fall_within(from + way).unwrap_or_else(&mut fall)
                    && (there.water || from.y - to.y <= self.body.drop.into())
                {
                    found(MoveKind::Drop, to);
                }
                self.leap(from, way).into_iter().for_each(|to| found(MoveKind::Leap, to));
            }
        }
        for (at, way) in [(start + up, IVec3::Y), (start - up, IVec3::NEG_Y)] {
            if here.is_held()
                && let Some(there) = self.footing(at).filter(|there| there.is_held())
            {
                found(here.move_to(there), from + way);
            }
        }
    }

    /// Where a fall ends, or else the cell that it started in.
    fn fall_within(&self, from: IVec3) -> Result<(IVec3, Option<Footing>), IVec3> {
        for feet in (self.region.min.y + 1..from.y).rev().map(|y| from.with_y(y)) {
            let at = self.index(feet);
            if self.room[at] == 0 || self.footing(at).is_some() {
                return Ok((feet, self.footing(at)));
            }
        }
        Err(from)
    }

    fn leap(&self, from: IVec3, way: IVec3) -> Option<IVec3> {
        let clear = |&cell: &IVec3| {
            let at = self.index(cell);
            let mut layers = (0..=usize::from(self.tall))
                .map(|up| self.flags[at + up * self.strides.y as usize]);
            layers.all(|flags| flags & (BLOCKED | WATER | VINES) == 0)
        };
        let flight = (0..=i32::from(self.body.leap) + 1).map(|distance| from + way * distance);
        flight.take_while(clear).skip(1).find(|&cell| self.footing(self.index(cell)).is_some())
    }
}

#[inline]
fn flags_of(body: &Body, kind: MaterialKind) -> u8 {
    let flag = |flag: u8, set: bool| flag * u8::from(set);
    flag(BLOCKED, !body.passes(kind))
        | flag(SOLID, kind == MaterialKind::Solid)
        | flag(WATER, kind == MaterialKind::Water)
        | flag(VINES, body.climbs & (kind == MaterialKind::Climbable))
}
