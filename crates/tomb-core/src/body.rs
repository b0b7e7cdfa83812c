use glam::IVec3;

use crate::{CellBox, Facing, MaterialKind};

/// A world as the rules see it. Implement it for your own block store, or pass a closure.
pub trait Terrain {
    /// The kind of block in a cell.
    fn kind_at(&self, cell: IVec3) -> MaterialKind;
}

impl<F: Fn(IVec3) -> MaterialKind> Terrain for F {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self(cell)
    }
}

/// How a body gets from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

/// A move that does not hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// How it is made.
    pub kind: MoveKind,
    /// The cell where the feet end up.
    pub to: IVec3,
}

/// The size of a body and what it can do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Width and depth, in metres.
    pub width: f32,
    /// Height, in metres.
    pub height: f32,
    /// The longest drop that does not hurt, in cells.
    pub drop: u8,
    /// The widest gap that it leaps, in cells.
    pub leap: u8,
}

impl Default for Body {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Body {
    /// The body that every tomb is built for.
    pub const STANDARD: Self = Self { width: 0.6, height: 1.8, drop: 3, leap: 2 };

    /// Whether the body can stand with its feet in this cell. A cracked slab is no footing.
    pub fn can_stand(&self, terrain: &impl Terrain, feet: IVec3) -> bool {
        CellBox::SPACE.contains(feet)
            && terrain.kind_at(feet - IVec3::Y) == MaterialKind::Solid
            && is_free(terrain, feet, self.cells_tall())
    }

    /// The safe moves on foot from a cell where the body stands: at most one each way, plus leaps.
    ///
    /// This is the plain statement of the rules that tombs are tested against, not a fast one.
    pub fn safe_moves(&self, terrain: &impl Terrain, feet: IVec3) -> Vec<Move> {
        if !self.can_stand(terrain, feet) {
            return Vec::new();
        }
        let ways = Facing::ALL.map(Facing::step);
        let near = ways.iter().filter_map(|&way| self.move_beside(terrain, feet, way));
        near.chain(ways.iter().filter_map(|&way| self.leap_from(terrain, feet, way))).collect()
    }

    fn cells_tall(&self) -> i32 {
        i32::from(self.height.ceil() as u8)
    }

    fn move_beside(&self, terrain: &impl Terrain, feet: IVec3, way: IVec3) -> Option<Move> {
        let beside = feet + way;
        if !is_free(terrain, beside, self.cells_tall()) {
            let to = beside + IVec3::Y;
            let fits = self.can_stand(terrain, to) && is_free(terrain, feet, self.cells_tall() + 1);
            return fits.then_some(Move { kind: MoveKind::Step, to });
        }
        let fall = (0..=i32::from(self.drop)).map(|depth| beside - IVec3::Y * depth);
        let mut fall = fall.take_while(|&cell| is_free(terrain, cell, 1));
        let to = fall.find(|&cell| self.can_stand(terrain, cell))?;
        Some(Move { kind: if to == beside { MoveKind::Walk } else { MoveKind::Drop }, to })
    }

    fn leap_from(&self, terrain: &impl Terrain, feet: IVec3, way: IVec3) -> Option<Move> {
        if terrain.kind_at(feet) == MaterialKind::Water {
            return None;
        }
        let flight = (0..=i32::from(self.leap) + 1).map(|distance| feet + way * distance);
        let flight = flight.take_while(|&cell| is_free(terrain, cell, self.cells_tall() + 1));
        let to = flight.skip(1).find(|&cell| self.can_stand(terrain, cell))?;
        (to != feet + way).then_some(Move { kind: MoveKind::Leap, to })
    }
}

fn is_free(terrain: &impl Terrain, bottom: IVec3, cells: i32) -> bool {
    let mut kinds = (0..cells).map(|up| terrain.kind_at(bottom + IVec3::Y * up));
    kinds.all(|kind| !kind.blocks_bodies() && kind != MaterialKind::Lava)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves from `@` in a side view, as (kind, cells east, cells up).
    fn moves(rows: &[&str]) -> Vec<(MoveKind, i32, i32)> {
        let terrain = |cell: IVec3| {
            let row = rows.get(-cell.y as usize).filter(|_| cell.z == 0);
            match row.and_then(|row| row.as_bytes().get(cell.x as usize)) {
                Some(b'.' | b'@') => MaterialKind::Air,
                Some(b'%') => MaterialKind::Crumbling,
                Some(b'^') => MaterialKind::Lava,
                _ => MaterialKind::Solid,
            }
        };
        let feet = IVec3::NEG_Y * rows.iter().position(|row| row.starts_with('@')).unwrap() as i32;
        let moves = Body::STANDARD.safe_moves(&terrain, feet);
        moves.iter().map(|step| (step.kind, step.to.x, step.to.y - feet.y)).collect()
    }

    #[test]
    fn a_walk_needs_two_free_cells() {
        assert_eq!(moves(&["..", "@."]), [(MoveKind::Walk, 1, 0)]);
        assert_eq!(moves(&[".#", "@."]), []);
    }

    #[test]
    fn a_step_needs_three_free_cells_over_its_start() {
        assert_eq!(moves(&["..", "..", "@#"]), [(MoveKind::Step, 1, 1)]);
        assert_eq!(moves(&["#.", "..", "@#"]), []);
    }

    #[test]
    fn a_safe_drop_is_at_most_three_and_not_into_lava() {
        assert_eq!(moves(&["..", "@.", "#.", "#.", "#."]), [(MoveKind::Drop, 1, -3)]);
        assert_eq!(moves(&["..", "@.", "#.", "#.", "#.", "#."]), []);
        assert_eq!(moves(&["..", "@.", "#^"]), []);
    }

    #[test]
    fn a_leap_clears_two_cells_under_a_high_ceiling() {
        assert_eq!(moves(&["....", "....", "@...", "#^%#"]), [(MoveKind::Leap, 3, 0)]);
        assert_eq!(moves(&["..#.", "....", "@...", "#^%#"]), []);
        assert_eq!(moves(&[".....", ".....", "@....", "#^^^#"]), []);
    }
}
