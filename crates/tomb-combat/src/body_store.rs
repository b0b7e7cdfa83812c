//! Where bodies are kept, and how they are found: by handle, and by place.

use core::hash::{BuildHasherDefault, Hasher};

use glam::Vec3;
use hashbrown::HashMap;

use crate::{BodyId, BodySettings, BodyState, CombatError, error::Result, grid::Grid};

/// The order within these fields depends on their history, so no result may depend on it.
#[derive(Clone, Debug)]
pub(crate) struct Bodies<T> {
    list: Vec<BodyState<T>>,
    indices: HashMap<BodyId, u32, BuildHasherDefault<SerialHasher>>,
    /// Numbered like the list.
    grid: Grid,
    /// Those that trigger traps.
    players: Vec<BodyId>,
}

impl<T> Bodies<T> {
    pub(crate) fn new() -> Self {
        let (list, indices, grid, players) = Default::default();
        Self { list, indices, grid, players }
    }

    pub(crate) fn insert(&mut self, body: BodyState<T>) {
        let hull = body.hull();
        self.grid.push(hull.centre, hull.half_size());
        self.indices.insert(body.id, self.list.len() as u32);
        self.players.extend(body.settings.triggers_traps.then_some(body.id));
        self.list.push(body);
    }

    pub(crate) fn remove(&mut self, id: BodyId) -> Option<BodyState<T>> {
        let index = self.indices.remove(&id)?;
        let body = self.list.swap_remove(index as usize);
        self.grid.swap_remove(index as usize);
        if let Some(moved) = self.list.get(index as usize) {
            self.indices.insert(moved.id, index);
        }
        if body.settings.triggers_traps {
            self.players.retain(|&player| player != id);
        }
        Some(body)
    }

    pub(crate) fn set_position(&mut self, id: BodyId, position: Vec3) -> Result {
        let index = self.index(id)?;
        self.list[index].position = position;
        self.grid.set_centre(index, self.list[index].hull().centre);
        Ok(())
    }

    pub(crate) fn set_settings(&mut self, id: BodyId, settings: BodySettings) -> Result {
        let index = self.index(id)?;
        let body = &mut self.list[index];
        match (body.settings.triggers_traps, settings.triggers_traps) {
            (false, true) => self.players.push(id),
            (true, false) => self.players.retain(|&player| player != id),
            _ => {}
        }
        body.settings = settings;
        body.hit_points = body.hit_points.min(settings.max_hit_points);
        let hull = body.hull();
        self.grid.set_box(index, hull.centre, hull.half_size());
        Ok(())
    }

    pub(crate) fn get(&self, id: BodyId) -> Option<&BodyState<T>> {
        self.index(id).ok().map(|index| &self.list[index])
    }

    /// A body, to change anything but its position and settings.
    pub(crate) fn get_mut(&mut self, id: BodyId) -> Result<&mut BodyState<T>> {
        self.index(id).map(|index| &mut self.list[index])
    }

    /// Like [`get_mut`](Self::get_mut), for a body that is not defeated.
    pub(crate) fn living_mut(&mut self, id: BodyId) -> Result<&mut BodyState<T>> {
        let body = self.get_mut(id)?;
        if body.is_defeated() { Err(CombatError::Defeated(id)) } else { Ok(body) }
    }

    pub(crate) fn oldest_first(
        &self,
        mut keep: impl FnMut(&BodyState<T>) -> bool,
    ) -> impl ExactSizeIterator<Item = &BodyState<T>> {
        let mut sorted: Vec<_> = self.list.iter().filter(|body| keep(body)).collect();
        sorted.sort_unstable_by_key(|body| body.id);
        sorted.into_iter()
    }

    pub(crate) fn is_player_within(&self, range: f32, point: Vec3) -> bool {
        let mut players = self.players.iter().filter_map(|&id| self.get(id));
        players.any(|player| {
            !player.is_defeated() && player.hull().offset_from(point).length() <= range
        })
    }

    /// Visits at least the living bodies of these teams that are within `radius` of the segment
    /// from `from` to `from + travel`.
    pub(crate) fn near(
        &self,
        from: Vec3,
        travel: Vec3,
        radius: f32,
        teams: u32,
        mut visit: impl FnMut(&BodyState<T>),
    ) {
        let (low, high) = (travel.min(Vec3::ZERO) - radius, travel.max(Vec3::ZERO) + radius);
        self.grid.search(from, low, high, |index| {
            let body = &self.list[index];
            if body.settings.teams & teams != 0 && !body.is_defeated() {
                visit(body);
            }
        });
    }

    /// Of the bodies [`near`](Self::near) a segment, the one to which `distance` gives the least.
    /// The oldest wins a tie.
    pub(crate) fn nearest(
        &self,
        from: Vec3,
        travel: Vec3,
        radius: f32,
        teams: u32,
        distance: impl Fn(&BodyState<T>) -> Option<f32>,
    ) -> Option<(f32, BodyId)> {
        let mut best = None;
        self.near(from, travel, radius, teams, |body| {
            let found = distance(body).map(|distance| (distance, body.id));
            if found.is_some() && (best.is_none() || found < best) {
                best = found;
            }
        });
        best
    }

    fn index(&self, id: BodyId) -> Result<usize> {
        self.indices.get(&id).map(|&index| index as usize).ok_or(CombatError::NoSuchBody(id))
    }
}

/// Keeps runs of 16 serial numbers side by side in the table. Hosts tend to move bodies in the
/// order in which they added them, and then miss the cache once for each run, not for each body.
#[derive(Default)]
struct SerialHasher(u64);

impl Hasher for SerialHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 = self.0 << 8 | u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, serial: u64) {
        self.0 = serial;
    }

    #[inline]
    fn finish(&self) -> u64 {
        // The table takes the place from the low bits, and tells entries apart by the top seven.
        let (run, within) = (self.0 / 16, self.0 % 16);
        let mixed = run.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
        mixed.wrapping_add(within | within << 60)
    }
}
