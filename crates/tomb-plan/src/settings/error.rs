use crate::{Allowed, RoomError, Value};

/// Why settings cannot make a tomb.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// A value is of the wrong kind or out of range.
    #[error("`{key}` is {value}, but must be {allowed}")]
    #[non_exhaustive]
    NotAllowed {
        /// The setting.
        key: &'static str,
        /// What it was given.
        value: Value,
        /// What it takes.
        allowed: Allowed,
    },
    /// The base has no room for a maze.
    #[error(
        "`monument.base_size` is {base_size}, but must be at least {least} \
         when `maze.corridor_width` is {corridor_width}"
    )]
    #[non_exhaustive]
    BaseTooSmall {
        /// The size that was asked for.
        base_size: u32,
        /// The corridor width that was asked for.
        corridor_width: u32,
        /// The smallest base for that width.
        least: u32,
    },
    /// Tiers of this height cannot make this slope, since each has a ledge.
    #[error(
        "`monument.slope` is {slope}, but may be at most {} when `monument.step_height` is \
         {step_height}; or set one of them to \"any\"", 100 * step_height
    )]
    #[non_exhaustive]
    TooSteep {
        /// The slope that was asked for.
        slope: u32,
        /// The height of a tier that was asked for.
        step_height: u32,
    },
    /// The monument would be higher than a plan can hold.
    #[error(
        "`monument.slope` is {slope}, but may be at most {most} when `monument.base_size` is \
         {base_size}"
    )]
    #[non_exhaustive]
    TooTall {
        /// The slope that was asked for.
        slope: u32,
        /// The size that was asked for.
        base_size: u32,
        /// The steepest slope for that size.
        most: u32,
    },
    /// Some seed would have no space for the required rooms of a kind.
    #[error(
        "`{key}` is {least}, but beside the stairs, the caverns and the other required rooms there \
         is always space for just {fitting}; lower it, or raise `monument.base_size` or `maze.floors`"
    )]
    #[non_exhaustive]
    TooManyRequiredRooms {
        /// The setting.
        key: &'static str,
        /// How many are required.
        least: u32,
        /// How many fit whatever the seed.
        fitting: u32,
    },
    /// The maze has no room for a cavern beside the light well.
    #[error(
        "`monument.base_size` is {base_size}, but caverns need at least {least} when \
         `maze.corridor_width` is {corridor_width}; or {WITHOUT_CAVERNS}"
    )]
    #[non_exhaustive]
    BaseTooSmallForCaverns {
        /// The size that was asked for.
        base_size: u32,
        /// The corridor width that was asked for.
        corridor_width: u32,
        /// The smallest base with caverns for that width.
        least: u32,
    },
    /// Each cavern needs a floor of its own, and the last floor cannot have one.
    #[error(
        "`maze.floors` is {floors}, but must be more than `caverns.count`, which is {caverns}; \
         or {WITHOUT_CAVERNS}"
    )]
    #[non_exhaustive]
    TooFewFloors {
        /// The floors that were asked for.
        floors: u32,
        /// The caverns that were asked for.
        caverns: u32,
    },
    /// The lake and the lava each need a cavern of their own.
    #[error("{}", too_few_caverns(*caverns, *lake, *lava))]
    #[non_exhaustive]
    TooFewCaverns {
        /// The caverns that there would be: 0 if they are switched off.
        caverns: u32,
        /// Whether the lake is switched on.
        lake: bool,
        /// Whether the lava is switched on.
        lava: bool,
    },
    /// The desert has no kind of tile to draw, or none to put between its rifts.
    #[error(
        "`desert.dune_weight`, `desert.rough_weight` and `desert.smooth_weight` are all 0, but one \
         must be more, since rifts cannot touch; or set `desert.enabled` to false"
    )]
    #[non_exhaustive]
    NoDesertGround {},
    /// One of [`Settings::rooms`](crate::Settings::rooms) is refused.
    #[error("the room `{name}`: {error}")]
    #[non_exhaustive]
    Room {
        /// Its place in the list.
        index: usize,
        /// Its name.
        name: String,
        /// Why.
        error: RoomError,
    },
    /// [`Settings::theme`](crate::Settings::theme) is refused.
    #[error("the theme's {0}")]
    Theme(#[from] tomb_core::ThemeError),
}

impl SettingsError {
    /// The keys of the settings at fault, the likeliest first.
    pub fn keys(&self) -> &[&'static str] {
        match self {
            Self::NotAllowed { key, .. } | Self::TooManyRequiredRooms { key, .. } => {
                std::slice::from_ref(key)
            }
            Self::TooSteep { .. } => &["monument.slope", "monument.step_height"],
            Self::TooTall { .. } => &["monument.slope", "monument.base_size"],
            Self::BaseTooSmall { .. } => &["monument.base_size", "maze.corridor_width"],
            Self::BaseTooSmallForCaverns { .. } => {
                &["monument.base_size", "maze.corridor_width", "caverns.enabled"]
            }
            Self::TooFewFloors { .. } => &["maze.floors", "caverns.count", "caverns.enabled"],
            Self::TooFewCaverns { caverns: 0, .. } => {
                &["caverns.enabled", "lake.enabled", "lava.enabled"]
            }
            Self::TooFewCaverns { .. } => &["caverns.count", "lake.enabled", "lava.enabled"],
            Self::NoDesertGround {} => &[
                "desert.dune_weight",
                "desert.rough_weight",
                "desert.smooth_weight",
                "desert.enabled",
            ],
            Self::Room { .. } => &["rooms"],
            Self::Theme(_) => &["theme"],
        }
    }
}

const WITHOUT_CAVERNS: &str = "set `caverns.enabled`, `lake.enabled` and `lava.enabled` to false";

fn too_few_caverns(caverns: u32, lake: bool, lava: bool) -> String {
    let (needs, switches) = match (lake, lava, caverns) {
        (true, true, 0) => ("the lake and the lava each need", "`lake.enabled` and `lava.enabled`"),
        (true, true, _) => ("the lake and the lava each need", "`lake.enabled` or `lava.enabled`"),
        (true, ..) => ("the lake needs", "`lake.enabled`"),
        _ => ("the lava needs", "`lava.enabled`"),
    };
    let (cause, cure) = match caverns {
        0 => ("`caverns.enabled` is false".to_owned(), "set it to true"),
        _ => (format!("`caverns.count` is {caverns}"), "raise it"),
    };
    format!("{cause}, but {needs} a cavern; {cure}, or set {switches} to false")
}
