use std::time::Duration;

use tomb_core::{Body, CellBox, Facing, IVec3, MaterialKind, Terrain, Vec3};

use super::cell_at;
use crate::{LoadError, Reader, Saved, Writer};

/// Cells from the first one trodden on to the edge of what gives way with it.
const REACH: i32 = 8;

/// Floors that give way. A slab is the [crumbling](MaterialKind::Crumbling) blocks that touch each
/// other in one layer. Once someone has stood on it, it decays and falls, whether or not they stay.
///
/// ```
/// use std::time::Duration;
/// use tomb_game::{pieces::{SlabEvent, Slabs}, tomb_core::*};
///
/// let slab = CellBox::new([0, -1, 0], [2, 0, 2]);
/// let world = |cell| if slab.contains(cell) { MaterialKind::Crumbling } else { MaterialKind::Air };
/// let (mut slabs, half) = (Slabs::new(Duration::from_secs(1)), Duration::from_millis(500));
/// let feet = Vec3::new(0.5, 0.0, 0.5);
/// assert_eq!(slabs.step(half, &world, IVec3::ZERO, [feet]), [SlabEvent::Cracked(slab)]);
/// assert_eq!(slabs.step(half, &world, IVec3::ZERO, [feet]), []);
/// assert_eq!(slabs.step(half, &world, IVec3::ZERO, [feet]), [SlabEvent::Fell(slab)]);
/// ```
#[derive(Clone, Debug)]
pub struct Slabs {
    warning: Duration,
    /// Each with the time since it cracked.
    decaying: Vec<(CellBox, Duration)>,
    events: Vec<SlabEvent>,
}

/// What became of a slab, which is the crumbling blocks in the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlabEvent {
    /// It has started to decay. Warn the player.
    Cracked(CellBox),
    /// It has given way. Turn its blocks into air.
    Fell(CellBox),
}

impl Slabs {
    /// Slabs that fall this long after they were first stood on, which is 584 years at most.
    pub fn new(warning: Duration) -> Self {
        // A save holds no longer time.
        let warning = warning.min(Duration::from_nanos(u64::MAX));
        Self { warning, decaying: Vec::new(), events: Vec::new() }
    }

    /// Goes on with another warning, also for the slabs that have cracked.
    pub fn set_warning(&mut self, warning: Duration) {
        self.warning = Self::new(warning).warning;
        self.decaying.iter_mut().for_each(|(_, age)| *age = self.warning.min(*age));
    }

    /// Lets time pass. `feet` are the soles of the standard bodies that stand on the ground.
    /// Those that are not finite do not count.
    pub fn step(
        &mut self,
        delta: Duration,
        terrain: &impl Terrain,
        origin: impl Into<IVec3>,
        feet: impl IntoIterator<Item = Vec3>,
    ) -> &[SlabEvent] {
        let (origin, half) = (origin.into(), Vec3::new(1.0, 0.0, 1.0) * Body::STANDARD.width / 2.0);
        self.events.clear();
        self.decaying.iter_mut().for_each(|(_, age)| *age = age.saturating_add(delta));
        for point in
            feet.into_iter().filter(|feet| feet.is_finite()).map(|feet| feet - Vec3::Y * 0.5)
        {
            let under =
                CellBox::new(cell_at(origin, point - half), cell_at(origin, point + half) + 1);
            for cell in
                under.cells().filter(|&cell| terrain.kind_at(cell) == MaterialKind::Crumbling)
            {
                if !self.decaying.iter().any(|(slab, _)| slab.contains(cell)) {
                    let slab = slab_around(terrain, cell);
                    self.decaying.push((slab, Duration::ZERO));
                    self.events.push(SlabEvent::Cracked(slab));
                }
            }
        }
        let due = self.decaying.extract_if(.., |(_, age)| *age >= self.warning);
        self.events.extend(due.map(|(slab, _)| SlabEvent::Fell(slab)));
        &self.events
    }

    /// Each slab that is about to fall, and how far it has decayed, from 0 to 1.
    pub fn decaying(&self) -> impl ExactSizeIterator<Item = (CellBox, f32)> {
        self.decaying.iter().map(|&(slab, age)| (slab, age.div_duration_f32(self.warning).min(1.0)))
    }
}

fn slab_around(terrain: &impl Terrain, start: IVec3) -> CellBox {
    let (limit, mut cells) = (CellBox::cell(start).grown([REACH, 0, REACH]), vec![start]);
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        for beside in Facing::ALL.map(|way| cell + way.step()) {
            let is_new = limit.contains(beside) && !cells.contains(&beside);
            if is_new && terrain.kind_at(beside) == MaterialKind::Crumbling {
                cells.push(beside);
            }
        }
        next += 1;
    }
    cells.into_iter().map(CellBox::cell).fold(CellBox::EMPTY, CellBox::union)
}

impl Saved for Slabs {
    fn save(&self, out: &mut Writer) {
        out.put(&self.warning).put(&self.decaying);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let slabs = Self { warning: from.take()?, decaying: from.take()?, events: Vec::new() };
        let is_sound = |&(slab, age): &(CellBox, _)| {
            slab.size().max_element() <= 2 * REACH + 1 && age <= slabs.warning
        };
        LoadError::unless(slabs.decaying.iter().all(is_sound), "a slab is too large or too old")?;
        Ok(slabs)
    }
}
