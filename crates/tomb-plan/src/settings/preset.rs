use strum::{VariantArray, VariantNames};

use super::Settings;

/// Settings to start from.
///
/// ```
/// use tomb_plan::{Plan, Preset};
///
/// assert_eq!(Plan::new(7, &Preset::Tiny.settings())?.floors().len(), 2);
/// # Ok::<(), tomb_plan::SettingsError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// 67 cells across, with 2 floors and no caverns.
    Tiny,
    /// 96 across, with 3 floors and 2 caverns.
    Small,
    /// 128 across, with 6 floors and 3 caverns.
    #[default]
    Default,
    /// 256 across, with 12 floors, 6 caverns and 10 required gates.
    Vast,
}

tomb_core::names!(Preset);

impl Preset {
    /// The default settings, at this size.
    pub fn settings(self) -> Settings {
        let mut settings = Settings::default();
        let Settings { monument, maze, gates, caverns, lake, lava, desert, .. } = &mut settings;
        match self {
            Self::Tiny => {
                (monument.base_size, maze.floors) = (67, 2);
                [caverns.enabled, lake.enabled, lava.enabled] = [false; 3];
                (desert.tiles, desert.portals, desert.props) = (3, 2, 40);
            }
            Self::Small => {
                (monument.base_size, maze.floors, caverns.count) = (96, 3, 2);
                (desert.tiles, desert.portals, desert.props) = (4, 3, 80);
            }
            Self::Default => {}
            Self::Vast => {
                (monument.base_size, maze.floors, caverns.count, caverns.size) = (256, 12, 6, 60);
                (gates.depth, gates.key_doors, gates.lever_gates) = (10, 7, 7);
                (gates.barred_doors, gates.secret_walls) = (10, 12);
                (desert.tiles, desert.portals, desert.props) = (8, 8, 300);
            }
        }
        settings
    }
}
