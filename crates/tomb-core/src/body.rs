//! The rules of movement, stated plainly. Navigation and the player's controller are tested
//! against them.

use glam::{IVec3, ivec3};

use crate::{CellBox, Facing, MaterialKind, Terrain};

/// How a body gets from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MoveKind {
    /// To a neighbour on the same level.
    Walk,
    /// Up onto a neighbour.
    Step,
    /// Off an edge.
    Drop,
    /// Across a gap to the same level.
    Leap,
    /// Within water, in any direction.
    Swim,
    /// Along vines, or between them and water.
    Climb,
}

/// The [safe moves](Body::safe_moves) from one cell. Those to four sides, four leaps, up and down need
/// no heap.
pub type Moves = smallvec::SmallVec<[Move; 10]>;

/// A move that does not hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// How it is made.
    pub kind: MoveKind,
    /// The cell where the feet start.
    pub from: IVec3,
    /// The cell where the feet end up.
    pub to: IVec3,
}

impl Move {
    /// A move from its parts.
    #[inline]
    pub fn new(kind: MoveKind, from: IVec3, to: IVec3) -> Self {
        Self { kind, from, to }
    }
}

/// What keeps a body in its place. Several can at once, as when it wades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footing {
    /// A solid block is under some of it. A cracked slab or a door does not count.
    pub ground: bool,
    /// Its feet are in water, and it swims.
    pub water: bool,
    /// Its feet are in vines, and it climbs.
    pub vines: bool,
}

impl Footing {
    /// A footing from its parts.
    #[inline]
    pub fn new(ground: bool, water: bool, vines: bool) -> Self {
        Self { ground, water, vines }
    }

    /// Whether water or vines hold the body, so that it can go up and down.
    #[inline]
    pub fn is_held(self) -> bool {
        self.water | self.vines
    }

    /// How a body goes between this footing and that of the next cell.
    #[inline]
    pub fn move_to(self, other: Self) -> MoveKind {
        if self.water & other.water {
            MoveKind::Swim
        } else if self.is_held() & other.is_held() & !(self.ground & other.ground) {
            MoveKind::Climb
        } else {
            MoveKind::Walk
        }
    }
}

/// The size of a body and what it can do.
///
/// A body takes up whole cells: its width and height, rounded up. The cell of its feet is the lowest
/// of those on each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Width and depth, over 0 and up to 8 metres.
    pub width: f32,
    /// Height, over 0 and up to 8 metres.
    pub height: f32,
    /// The highest step that it walks up, 0 to 4 cells.
    pub step: u8,
    /// The longest drop onto ground that does not hurt, in cells.
    pub drop: u16,
    /// The widest gap that it leaps, 0 to 8 cells.
    pub leap: u8,
    /// Whether it swims. If not, it keeps out of water altogether.
    pub swims: bool,
    /// Whether it climbs vines. If not, they are as air to it.
    pub climbs: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// A field of a [`Body`] is out of range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("a body's `{field}` is {value}, but must be {range}")]
#[non_exhaustive]
pub struct BodyError {
    /// The field's name.
    pub field: &'static str,
    /// Its value.
    pub value: f32,
    /// What it may be.
    pub range: &'static str,
}

impl Body {
    /// The body that every tomb is built for.
    pub const STANDARD: Self =
        Self { width: 0.6, height: 1.8, step: 1, drop: 3, leap: 2, swims: true, climbs: true };

    /// The longest fall that is followed to its end, in cells.
    pub const MAX_FALL: u16 = 4096;

    /// Checks that each field is in its range.
    pub fn validate(&self) -> Result<(), BodyError> {
        let checks = [
            ("width", self.width, f32::MIN_POSITIVE..=8.0, "over 0 and at most 8"),
            ("height", self.height, f32::MIN_POSITIVE..=8.0, "over 0 and at most 8"),
            ("step", self.step.into(), 0.0..=4.0, "at most 4"),
            ("leap", self.leap.into(), 0.0..=8.0, "at most 8"),
        ];
        let wrong = checks.into_iter().find(|(_, value, allowed, _)| !allowed.contains(value));
        wrong.map_or(Ok(()), |(field, value, _, range)| Err(BodyError { field, value, range }))
    }

    /// The cells that it takes up along each axis: from 1 to 8, even if it is not valid.
    #[inline]
    pub fn cells(&self) -> IVec3 {
        let [across, tall] =
            [self.width, self.height].map(|metres| (metres.ceil() as i32).clamp(1, 8));
        ivec3(across, tall, across)
    }

    /// Whether it can be in a cell of this kind.
    #[inline]
    pub fn passes(&self, kind: MaterialKind) -> bool {
        !kind.blocks_bodies()
            && kind != MaterialKind::Lava
            && (self.swims || kind != MaterialKind::Water)
    }

    /// Whether there is room for it with its feet in this cell. Outside [`CellBox::SPACE`] there is
    /// none.
    pub fn fits(&self, terrain: &impl Terrain, feet: impl Into<IVec3>) -> bool {
        self.has_room(terrain, feet.into(), 0)
    }

    /// What holds it with its feet in this cell, or `None` if it does not fit or would fall.
    pub fn footing(&self, terrain: &impl Terrain, feet: impl Into<IVec3>) -> Option<Footing> {
        let feet = feet.into();
        if !self.fits(terrain, feet) {
            return None;
        }
        let any = |below: i32, kind| {
            self.kinds(terrain, feet - IVec3::Y * below, 1).any(|found| found == kind)
        };
        let vines = self.climbs && any(0, MaterialKind::Climbable);
        let footing = Footing::new(any(1, MaterialKind::Solid), any(0, MaterialKind::Water), vines);
        (footing != Footing::default()).then_some(footing)
    }

    /// Follows a fall from `feet`, of at most `depth` cells. Returns the last cell that the body fits
    /// in, with the footing that stopped it there, if any did.
    pub fn fall(
        &self,
        terrain: &impl Terrain,
        feet: impl Into<IVec3>,
        depth: u16,
    ) -> (IVec3, Option<Footing>) {
        let mut feet = feet.into();
        for _ in 0..depth {
            if self.footing(terrain, feet).is_some()
                || !self.fits(terrain, feet.saturating_sub(IVec3::Y))
            {
                break;
            }
            feet.y -= 1;
        }
        (feet, self.footing(terrain, feet))
    }

    /// The safe moves from a cell where the body has a footing.
    ///
    /// - To each of four sides it goes on level, steps up with room over its start, or drops: as far
    ///   as [`drop`](Self::drop), or any height into water.
    /// - From dry ground it leaps to the same level, with a spare cell overhead and no water or
    ///   vines all the way.
    /// - It goes up and down between cells in which water or vines hold it.
    pub fn safe_moves(&self, terrain: &impl Terrain, from: impl Into<IVec3>) -> Moves {
        let (from, mut moves) = (from.into(), Moves::default());
        let Some(here) = self.footing(terrain, from) else { return moves };
        let ways = Facing::ALL.map(Facing::step);
        let beside = ways.iter().filter_map(|&way| self.move_beside(terrain, from, here, way));
        let leaps = ways.iter().filter_map(|&way| self.leap_over(terrain, from, way));
        let upright = [from + IVec3::Y, from - IVec3::Y].into_iter().filter_map(|to| {
            let there =
                self.footing(terrain, to).filter(|there| here.is_held() && there.is_held())?;
            Some((here.move_to(there), to))
        });
        let all = beside.chain(leaps).chain(upright);
        all.for_each(|(kind, to)| moves.push(Move { kind, from, to }));
        moves
    }

    fn move_beside(
        &self,
        terrain: &impl Terrain,
        from: IVec3,
        here: Footing,
        way: IVec3,
    ) -> Option<(MoveKind, IVec3)> {
        let beside = from + way;
        if !self.fits(terrain, beside) {
            let rises =
                (1..=i32::from(self.step)).take_while(|&rise| self.has_room(terrain, from, rise));
            let mut tops = rises.map(|rise| beside + IVec3::Y * rise);
            let top =
                tops.find(|&to| self.footing(terrain, to).is_some_and(|footing| footing.ground))?;
            return Some((MoveKind::Step, top));
        }
        let (to, there) = self.fall(terrain, beside, Self::MAX_FALL);
        let there = there.filter(|there| there.water || from.y - to.y <= self.drop.into())?;
        Some((if to == beside { here.move_to(there) } else { MoveKind::Drop }, to))
    }

    fn leap_over(
        &self,
        terrain: &impl Terrain,
        from: IVec3,
        way: IVec3,
    ) -> Option<(MoveKind, IVec3)> {
        let catches =
            |kind| kind == MaterialKind::Water || self.climbs && kind == MaterialKind::Climbable;
        let clear = |&cell: &IVec3| {
            self.has_room(terrain, cell, 1)
                && !self.kinds(terrain, cell, self.cells().y + 1).any(catches)
        };
        let flight = (0..=i32::from(self.leap) + 1).map(|distance| from + way * distance);
        let to =
            flight.take_while(clear).skip(1).find(|&cell| self.footing(terrain, cell).is_some())?;
        (to != from + way).then_some((MoveKind::Leap, to))
    }

    fn has_room(&self, terrain: &impl Terrain, feet: IVec3, spare: i32) -> bool {
        CellBox::SPACE.contains(feet)
            && self.kinds(terrain, feet, self.cells().y + spare).all(|kind| self.passes(kind))
    }

    fn kinds(
        &self,
        terrain: &impl Terrain,
        feet: IVec3,
        layers: i32,
    ) -> impl Iterator<Item = MaterialKind> {
        let across = self.cells().x;
        let offsets = (0..across * across * layers)
            .map(move |n| ivec3(n % across, n / across / across, n / across % across));
        offsets.map(move |offset| terrain.kind_at(feet + offset))
    }
}

#[cfg(test)]
mod tests {
    use MoveKind::*;

    use super::*;

    /// The moves of a body in a side view, as (kind, cells east, cells up). It starts in the first
    /// column, `depth` rows from the top.
    fn moves_of(body: Body, depth: i32, rows: &[&str]) -> Vec<(MoveKind, i32, i32)> {
        let terrain = |cell: IVec3| {
            let row = rows.get(-cell.y as usize).filter(|_| (0..body.cells().z).contains(&cell.z));
            match row.and_then(|row| row.as_bytes().get(cell.x as usize)) {
                Some(b'.') => MaterialKind::Air,
                Some(b'%') => MaterialKind::Crumbling,
                Some(b'^') => MaterialKind::Lava,
                Some(b'~') => MaterialKind::Water,
                Some(b'|') => MaterialKind::Climbable,
                _ => MaterialKind::Solid,
            }
        };
        let moves = body.safe_moves(&terrain, IVec3::NEG_Y * depth);
        moves.iter().map(|step| (step.kind, step.to.x, step.to.y + depth)).collect()
    }

    fn moves(depth: i32, rows: &[&str]) -> Vec<(MoveKind, i32, i32)> {
        moves_of(Body::STANDARD, depth, rows)
    }

    #[test]
    fn a_walk_needs_two_free_cells() {
        assert_eq!(moves(1, &["..", ".."]), [(Walk, 1, 0)]);
        assert_eq!(moves(1, &[".#", ".."]), []);
    }

    #[test]
    fn a_step_needs_three_free_cells_over_its_start() {
        assert_eq!(moves(2, &["..", "..", ".#"]), [(Step, 1, 1)]);
        assert_eq!(moves(2, &["#.", "..", ".#"]), []);
    }

    #[test]
    fn a_safe_drop_is_at_most_three_unless_it_ends_in_water() {
        assert_eq!(moves(1, &["..", "..", "#.", "#.", "#."]), [(Drop, 1, -3)]);
        assert_eq!(moves(1, &["..", "..", "#.", "#.", "#.", "#."]), []);
        assert_eq!(moves(1, &["..", "..", "#.", "#.", "#.", "#~", "#~"]), [(Drop, 1, -4)]);
        assert_eq!(moves(1, &["..", "..", "#^"]), []);
        assert_eq!(moves(1, &["..", "..", "#%", "#."]), []);
    }

    #[test]
    fn a_leap_clears_two_cells_from_dry_ground_under_a_high_ceiling() {
        assert_eq!(moves(2, &["....", "....", "....", "#^%#"]), [(Leap, 3, 0)]);
        assert_eq!(moves(2, &["..#.", "....", "....", "#^%#"]), []);
        assert_eq!(moves(2, &["....", "....", "~...", "#^%#"]), []);
        assert_eq!(moves(2, &[".....", ".....", ".....", "#^^^#"]), []);
    }

    #[test]
    fn water_and_vines_hold_a_body_that_swims_and_climbs() {
        let (pool, vine) = (["..", "..", "~#", "~#"], ["..", "|.", "|.", "|#"]);
        assert_eq!(moves(2, &pool), [(Step, 1, 1), (Swim, 0, -1)]);
        assert_eq!(moves(2, &vine), [(Walk, 1, 0), (Climb, 0, 1), (Climb, 0, -1)]);
        let clumsy = Body { swims: false, climbs: false, ..Body::STANDARD };
        assert_eq!([moves_of(clumsy, 3, &pool), moves_of(clumsy, 2, &vine)], [[], []]);
    }

    #[test]
    fn a_wide_body_needs_room_for_all_of_it_and_ground_under_some() {
        let giant = Body { width: 1.5, height: 0.9, step: 2, leap: 0, ..Body::STANDARD };
        assert_eq!(moves_of(giant, 0, &["...", "##."]), [(Walk, 1, 0)]);
        assert_eq!(moves_of(giant, 2, &["...", "..#", "..#"]), [(Step, 1, 2)]);
        assert_eq!(moves_of(giant, 0, &[".#."]), []);
    }

    #[test]
    fn a_body_out_of_range_names_the_field() {
        let error = Body { width: f32::NAN, ..Body::STANDARD }.validate().unwrap_err();
        assert_eq!(error.to_string(), "a body's `width` is NaN, but must be over 0 and at most 8");
        assert_eq!(Body { leap: 9, ..Body::STANDARD }.validate().unwrap_err().field, "leap");
        assert_eq!(Body::STANDARD.validate(), Ok(()));
    }
}
