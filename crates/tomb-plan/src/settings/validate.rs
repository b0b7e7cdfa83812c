//! Whether settings make a tomb, and which one to change if not.

use super::Settings;
use crate::{Setting, SettingsError, authored::Library, build::site, plan::theming};

impl Settings {
    /// Checks each value alone, and not whether the planner can fit them together.
    pub(crate) fn check_ranges(&self) -> Result<(), SettingsError> {
        Setting::ALL.iter().try_for_each(|setting| setting.check(setting.get(self)).map(drop))
    }

    /// Checks every value. Settings that pass make a tomb from every seed.
    pub fn validate(&self) -> Result<(), SettingsError> {
        self.checked().map(drop)
    }

    /// Validates, and keeps what that found out about the rooms.
    pub(crate) fn checked(&self) -> Result<Library, SettingsError> {
        self.check_ranges()?;
        let (base_size, corridor_width) = (self.monument.base_size, self.maze.corridor_width);
        let (floors, caverns) = (self.maze.floors, self.caverns.planned());
        let (lake, lava) = (self.lake.enabled, self.lava.enabled);
        if caverns < u32::from(lake) + u32::from(lava) {
            return Err(SettingsError::TooFewCaverns { caverns, lake, lava });
        }
        let least = site::least_base_size(corridor_width, caverns > 0);
        if base_size < least && caverns > 0 {
            return Err(SettingsError::BaseTooSmallForCaverns { base_size, corridor_width, least });
        }
        if base_size < least {
            return Err(SettingsError::BaseTooSmall { base_size, corridor_width, least });
        }
        let super::MonumentSettings { slope, step_height, .. } = self.monument;
        if step_height > 0 && slope > 100 * step_height {
            return Err(SettingsError::TooSteep { slope, step_height });
        }
        let most = site::steepest_slope(base_size);
        if slope > most {
            return Err(SettingsError::TooTall { slope, base_size, most });
        }
        if floors <= caverns {
            return Err(SettingsError::TooFewFloors { floors, caverns });
        }
        let desert = &self.desert;
        if desert.enabled && desert.dune_weight + desert.rough_weight + desert.smooth_weight == 0 {
            return Err(SettingsError::NoDesertGround {});
        }
        let rooms = self.rooms.iter().map(|room| room.map.materials());
        theming::validate(&self.theme, rooms)?;
        Library::new(self)
    }
}
