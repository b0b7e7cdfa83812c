//! All the rooms of some settings, checked against each other and against the maze.

use tomb_core::{Material, Materials};

use super::{AuthoredRoom, Template, error::MAX_REQUIRED, reservations::Reservations};
use crate::{RoomError, Settings, SettingsError};

pub(crate) struct Library {
    /// The tomb's materials, and after them the rooms' own.
    pub(crate) materials: Materials,
    /// One for each room of the settings.
    pub(crate) templates: Vec<Template>,
    /// How many of the materials are the tomb's.
    builtin: usize,
}

impl Library {
    /// All the other settings must be valid.
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let refuse = |(index, error): (usize, _)| {
            let name = settings.rooms[index].name.chars().take(64).collect();
            SettingsError::Room { index, name, error }
        };
        let mut library = Self::empty();
        for (index, room) in settings.rooms.iter().enumerate() {
            library.add(room, &settings.rooms[..index]).map_err(|error| refuse((index, error)))?;
        }
        Reservations::check(settings, &library.templates).map_err(refuse)?;
        Ok(library)
    }

    pub(crate) fn empty() -> Self {
        let materials = crate::materials();
        let builtin = materials.iter().len();
        Self { builtin, materials, templates: Vec::new() }
    }

    pub(crate) fn add(
        &mut self,
        room: &AuthoredRoom,
        earlier: &[AuthoredRoom],
    ) -> Result<(), RoomError> {
        self.templates.push(Template::new(room, &mut self.materials)?);
        if earlier.len() == AuthoredRoom::MAX_ROOMS {
            Err(RoomError::TooManyRooms)
        } else if earlier.iter().any(|other| other.name == room.name) {
            Err(RoomError::NameTaken)
        } else if earlier.iter().map(|other| other.least).sum::<u32>() + room.least > MAX_REQUIRED {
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
