//! Hand-made worlds.

use std::time::Duration;

use tomb_spawn::{
    Band, Entry, SpawnSettings,
    tomb_core::{MaterialKind::*, *},
};

pub(crate) const FRAME: Duration = Duration::from_millis(20);

pub(crate) fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub(crate) fn plain(cell: IVec3) -> MaterialKind {
    if cell.y < 0 { Solid } else { Air }
}

/// The plain, with some boxes painted over it.
pub(crate) fn plain_with(boxes: &[(CellBox, MaterialKind)]) -> impl Fn(IVec3) -> MaterialKind {
    |cell| {
        boxes.iter().rfind(|cuboid| cuboid.0.contains(cell)).map_or(plain(cell), |cuboid| cuboid.1)
    }
}

pub(crate) fn noise(cell: IVec3) -> u64 {
    Digest::default().cell(cell).number(0).finish() >> 20
}

/// Storeys five cells high, littered with every kind of block.
pub(crate) fn warren(cell: IVec3) -> MaterialKind {
    let litter = [Solid, Air, Water, Lava, Climbable, Crumbling, Decor, Door, Untouched];
    let usual = if cell.y.rem_euclid(5) == 0 { Solid } else { Air };
    litter.get((noise(cell) % 150) as usize).copied().unwrap_or(usual)
}

pub(crate) fn storey(cell: IVec3) -> Option<Floor> {
    u16::try_from((35 - cell.y).div_euclid(5)).ok().map(Floor)
}

pub(crate) fn top_floor(_: IVec3) -> Option<Floor> {
    Some(Floor(0))
}

pub(crate) fn one_band(entry: Entry<u8>, density: u32, ceiling: u32) -> SpawnSettings<u8> {
    SpawnSettings::new([Band::new(0..=u16::MAX, [entry], density, ceiling)])
}

/// The level of rolling, terraced ground with a scatter of single bumps.
pub(crate) fn dune_level(cell: IVec3) -> i32 {
    let [x, z] = [cell.x as f32, cell.z as f32];
    let swell = 4.0 * libm::sinf(x / 9.0) * libm::cosf(z / 13.0);
    swell.floor() as i32 + i32::from(noise(cell.with_y(0)).is_multiple_of(12))
}

pub(crate) fn dunes(cell: IVec3) -> MaterialKind {
    if cell.y < dune_level(cell) { Solid } else { Untouched }
}
