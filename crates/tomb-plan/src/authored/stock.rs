//! All the rooms of some settings, checked against each other and against the maze.

use tomb_core::{Material, MaterialId, Materials};

use super::{AuthoredRoom, Mould, RoomError};
use crate::{Settings, SettingsError, arrange::Bookings};

pub(super) const MAX_REQUIRED: u32 = 256;

pub(crate) struct Stock {
    /// The tomb's materials, and after them the rooms' own.
    pub(crate) materials: Materials,
    /// One for each room of the settings.
    pub(crate) moulds: Vec<Mould>,
    /// How many of the materials are the tomb's.
    builtin: usize,
}

impl Stock {
    /// All the other settings must be valid.
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let refuse = |(index, error): (usize, _)| {
            let name = settings.rooms[index].name.chars().take(64).collect();
            SettingsError::Room { index, name, error }
        };
        let mut stock = Self::empty();
        for (index, room) in settings.rooms.iter().enumerate() {
            stock.add(room, &settings.rooms[..index]).map_err(|error| refuse((index, error)))?;
        }
        Bookings::check(settings, &stock.moulds).map_err(refuse)?;
        Ok(stock)
    }

    pub(super) fn empty() -> Self {
        let materials = crate::materials();
        let builtin = materials.iter().len();
        Self { builtin, materials, moulds: Vec::new() }
    }

    pub(super) fn add(
        &mut self,
        room: &AuthoredRoom,
        earlier: &[AuthoredRoom],
    ) -> Result<(), RoomError> {
        self.moulds.push(Mould::new(room, &mut self.materials)?);
        if earlier.len() == AuthoredRoom::MAX_ROOMS {
            Err(RoomError::TooManyRooms)
        } else if earlier.iter().any(|other| other.name == room.name) {
            Err(RoomError::NameTaken)
        } else if earlier.iter().map(|it| it.least).sum::<u32>() + room.least > MAX_REQUIRED {
            Err(RoomError::TooManyRequired)
        } else if self.materials.iter().len() - self.builtin > AuthoredRoom::MAX_MATERIALS {
            Err(RoomError::TooManyMaterials)
        } else {
            self.materials.iter().skip(self.builtin).try_for_each(|(_, Material { name, .. })| {
                let bare = || RoomError::MaterialWithoutPrefix(name.clone());
                name.contains(':').then_some(()).ok_or_else(bare)
            })
        }
    }
}

pub(super) fn adopt(table: &mut Materials, material: &Material) -> Result<MaterialId, RoomError> {
    // Far over what any valid rooms have, and it keeps look-ups by name cheap.
    if table.iter().len() > 16 * AuthoredRoom::MAX_MATERIALS {
        return Err(RoomError::TooManyMaterials);
    }
    table.add(material.clone()).map_err(|_| RoomError::MaterialTaken(material.name.clone()))
}
