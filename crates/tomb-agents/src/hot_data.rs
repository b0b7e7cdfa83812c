use glam::Vec3;

/// What a search reads of an agent and a move writes. It is apart from the rest, because a large
/// crowd is as fast as the memory that it touches.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))] // Never across two cache lines.
pub(crate) struct HotData {
    pub(crate) position: Vec3,
    /// Of the distance within which a player makes it near.
    pub(crate) range_squared: f32,
}

impl HotData {
    #[inline]
    pub(crate) fn is_in_range_of(&self, player: Vec3) -> bool {
        self.position.distance_squared(player) <= self.range_squared
    }
}
