//! All the rooms of some settings, checked against each other and against the maze.

use tomb_core::{Material, Materials};

use super::{AuthoredRoom, Template, error::MAX_REQUIRED};
use crate::{
    RoomError, Setting, Settings, SettingsError,
    build::{CAVERN_CLEARANCE, base_size_for},
    maze::reservations::{Demand, Reservations, Source, measure},
};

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
        for (index, (room, template)) in settings.rooms.iter().zip(&library.templates).enumerate() {
            check_fit(settings, room, template).map_err(|error| refuse((index, error)))?;
        }
        match Reservations::new(settings, &library.templates) {
            Ok(_) => Ok(library),
            Err((Demand { source: Source::Own(index), floors, copies: least, .. }, fitting)) => {
                let [first, last] = [floors.start as u16, floors.end as u16 - 1];
                Err(refuse((index, RoomError::NoSpace { least, fitting, first, last })))
            }
            Err((Demand { source: Source::BuiltIn(kind), copies: least, .. }, fitting)) => {
                let setting = Setting::find(&format!("required_rooms.{}", kind.name()));
                Err(SettingsError::TooManyRequiredRooms {
                    key: setting.map_or("required_rooms", Setting::key),
                    least,
                    fitting,
                })
            }
        }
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
        } else if earlier.iter().map(AuthoredRoom::required).sum::<u32>() + room.required()
            > MAX_REQUIRED
        {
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

/// Refuses a room that is wider than a quarter of the maze, or is required on no floor that it can be on.
fn check_fit(
    settings: &Settings,
    room: &AuthoredRoom,
    template: &Template,
) -> Result<(), RoomError> {
    let ((pitch, quarter), last) = (measure(settings), settings.maze.floors as u16 - 1);
    let (squares, first) =
        (template.squares_across(pitch), u16::from(template.is_tall).max(*room.floors.start()));
    if squares > quarter {
        let [across, most] =
            [template.across(), template.cells_in(quarter, pitch)].map(i32::cast_unsigned);
        let least_base = base_size_for(2 * (squares + CAVERN_CLEARANCE) + 1, pitch);
        Err(RoomError::TooWideForMaze { across, most, least_base })
    } else if first > *room.floors.end() {
        Err(RoomError::NoFloorAbove)
    } else if room.required() > 0 && first > last {
        Err(RoomError::NoSuchFloor { first, last })
    } else {
        Ok(())
    }
}
