use std::collections::BTreeMap;

use tomb_core::{Body, CellBox, Facing, IVec3, MaterialKind, Terrain, Vec3};

use super::cell_at;
use crate::{LoadError, Reader, Saved, Writer};

/// Cells around a body that it takes in.
const RADIUS: i32 = 7;
const SIDE: usize = 2 * RADIUS as usize + 1;
/// The side of a tile, which is one bit for each cell.
const TILE: i32 = 8;

/// The ground that has been seen, for a map. It spreads from a body along the floor, up and down
/// steps and over pits, but never through a wall.
///
/// ```
/// use tomb_game::{pieces::Exploration, tomb_core::*};
///
/// let world = |at: IVec3| if at.y < 0 || at.x == 3 { MaterialKind::Solid } else { MaterialKind::Air };
/// let mut map = Exploration::new(IVec3::ZERO);
/// map.look_round(&world, [0.5, 0.0, 0.5]);
/// assert!(map.contains([2, 0, 4]) && !map.contains([4, 0, 0]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exploration {
    origin: IVec3,
    /// By the y, z and x of their first cell, counted from the origin.
    tiles: BTreeMap<[i32; 3], u64>,
}

impl Exploration {
    /// With nothing seen. Points will be relative to `origin`.
    pub fn new(origin: impl Into<IVec3>) -> Self {
        Self { origin: cell_at(origin.into(), Vec3::ZERO), tiles: BTreeMap::new() }
    }

    /// Adds what a standard body sees from where its soles are. That is nothing from a point that
    /// is not finite, or is beyond or at the edge of [`CellBox::SPACE`].
    pub fn look_round(&mut self, terrain: &impl Terrain, feet: impl Into<Vec3>) {
        let feet = feet.into();
        let start = cell_at(self.origin, feet + Vec3::Y * 0.1);
        // Each cell that it sees may be a step above or below the one before.
        if !feet.is_finite() || !CellBox::SPACE.grown([-(SIDE.pow(2) as i32); 3]).contains(start) {
            return;
        }
        let is_open = |cell: IVec3| !terrain.kind_at(cell).blocks_bodies();
        let (mut queue, mut length) = ([start; SIDE * SIDE], usize::from(is_open(start)));
        let mut is_queued = [[false; SIDE]; SIDE];
        is_queued[SIDE / 2][SIDE / 2] = true;
        for next in 0..SIDE * SIDE {
            let Some(&cell) = queue[..length].get(next) else { break };
            let (key, bit) = self.place_of(cell);
            *self.tiles.entry(key).or_default() |= bit;
            for beside in Facing::ALL.map(|way| cell + way.step()) {
                let offset = (beside - start).with_y(0);
                if offset.length_squared() > RADIUS * (RADIUS + 1) {
                    continue;
                }
                let column =
                    &mut is_queued[(offset.x + RADIUS) as usize][(offset.z + RADIUS) as usize];
                if let Some(onward) = (!*column).then(|| ground_near(terrain, beside)).flatten() {
                    (*column, queue[length]) = (true, onward);
                    length += 1;
                }
            }
        }
    }

    /// Whether a cell has been seen. Those are the open cells on the ground, in the top of a
    /// liquid, and level with the rim of a pit.
    pub fn contains(&self, cell: impl Into<IVec3>) -> bool {
        let (key, bit) = self.place_of(cell.into());
        self.tiles.get(&key).is_some_and(|bits| bits & bit != 0)
    }

    /// The seen cells of a box, from the bottom up.
    pub fn cells_in(&self, cells: CellBox) -> impl Iterator<Item = IVec3> {
        let lowest = [cells.min.y.saturating_sub(self.origin.y), i32::MIN, i32::MIN];
        let tiles = self.tiles.range(lowest..).map(|(&[y, z, x], &bits)| {
            (CellBox::sized(self.origin + IVec3::new(x, y, z), [TILE, 1, TILE]), bits)
        });
        let tiles = tiles.take_while(move |(tile, _)| tile.min.y < cells.max.y);
        tiles.filter(move |(tile, _)| tile.meets(cells)).flat_map(move |(tile, bits)| {
            let seen = tile.cells().zip(0..).filter(move |(_, bit)| bits >> bit & 1 != 0);
            seen.map(|(cell, _)| cell).filter(move |&cell| cells.contains(cell))
        })
    }

    fn place_of(&self, cell: IVec3) -> ([i32; 3], u64) {
        let at = cell.saturating_sub(self.origin);
        let (x, z) = (at.x.rem_euclid(TILE), at.z.rem_euclid(TILE));
        ([at.y, at.z - z, at.x - x], 1 << (z * TILE + x))
    }
}

/// Where the floor goes on in this cell's column: a step up, a step down, or level.
fn ground_near(terrain: &impl Terrain, cell: IVec3) -> Option<IVec3> {
    let kind = |up: i32| terrain.kind_at(cell + IVec3::Y * up);
    if kind(0).blocks_bodies() {
        return Some(cell + IVec3::Y).filter(|&above| Body::STANDARD.fits(terrain, above));
    }
    let is_liquid = matches!(kind(-1), MaterialKind::Water | MaterialKind::Lava);
    let sinks =
        kind(0) != kind(-1) && is_liquid || !kind(-1).blocks_bodies() && kind(-2).blocks_bodies();
    Some(cell - IVec3::Y * i32::from(sinks))
}

impl Saved for Exploration {
    fn save(&self, out: &mut Writer) {
        out.put(&self.origin).list(self.tiles.iter(), |(&[y, z, x], bits), out| {
            out.put(&(self.origin + IVec3::new(x, y, z))).put(bits);
        });
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let mut map = Self::new(from.take::<IVec3>()?);
        for (corner, bits) in from.take::<Vec<(IVec3, u64)>>()? {
            map.tiles.insert(map.place_of(corner).0, bits);
        }
        Ok(map)
    }
}
