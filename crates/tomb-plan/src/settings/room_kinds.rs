use std::ops::{Index, IndexMut};

use crate::RoomKind;

/// A number for each kind of room. That of the light well counts for nothing: each floor has one.
///
/// ```
/// use tomb_plan::{Plan, RoomKind, Settings};
///
/// let mut settings = Settings::default();
/// settings.room_weights[RoomKind::Crypt] = 0;
/// settings.required_rooms[RoomKind::Crypt] = 2;
///
/// let plan = Plan::new(7, &settings)?;
/// let rooms = plan.floors().iter().flat_map(|floor| floor.rooms());
/// assert_eq!(rooms.filter(|room| room.kind == RoomKind::Crypt).count(), 2);
/// # Ok::<(), tomb_plan::SettingsError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PerRoomKind([u32; RoomKind::ALL.len()]);

impl PerRoomKind {
    /// They add up to 60, which is what the weight of an authored room is set against.
    pub(super) fn usual_weights() -> Self {
        use RoomKind::*;
        Self(std::array::from_fn(|index| match RoomKind::ALL[index] {
            LightWell => 0,
            PillaredHall | Crypt | Shrine | Treasury | Cistern | StatueGallery => 5,
            Archive | Storeroom | EmbalmingRoom | ThroneRoom | Garden | Ossuary => 4,
            Atrium | ColossusHall => 3,
        }))
    }

    /// Each kind but the light well, with its number.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (RoomKind, u32)> + Clone {
        RoomKind::ALL.iter().copied().zip(self.0).skip(1)
    }
}

impl Index<RoomKind> for PerRoomKind {
    type Output = u32;

    fn index(&self, kind: RoomKind) -> &u32 {
        &self.0[kind as usize]
    }
}

impl IndexMut<RoomKind> for PerRoomKind {
    fn index_mut(&mut self, kind: RoomKind) -> &mut u32 {
        &mut self.0[kind as usize]
    }
}
