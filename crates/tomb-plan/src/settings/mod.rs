mod catalogue;
mod desert;
mod error;
mod field;
mod preset;
mod progress;
mod room_kinds;
mod underworld;
mod validate;
mod value;

use std::sync::Arc;

pub use catalogue::Setting;
pub use desert::DesertSettings;
pub use error::SettingsError;
pub use preset::Preset;
pub use progress::{GateSettings, LootSettings};
pub use room_kinds::PerRoomKind;
use tomb_core::{Facing, IVec3, Theme};
pub use underworld::{
    CavernSettings, LakeSettings, LavaSettings, RiverSettings, VaultSettings, VineSettings,
};
pub use value::{Allowed, Value};

use crate::{Age, AuthoredRoom, BurialDesign, Character, Form, Gatehouse, HallDesign};

/// All that shapes a tomb besides its seed. [`Setting::ALL`] lists the fields by key, but for the
/// rooms and the theme. Where a choice is `None`, the seed makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The pyramid above ground.
    pub monument: MonumentSettings,
    /// The entrance hall and the burial chamber.
    pub halls: HallSettings,
    /// The floors under the monument.
    pub maze: MazeSettings,
    /// How often each kind of room is drawn, 0 to 1,000. With 0 there are only the required ones.
    pub room_weights: PerRoomKind,
    /// How many rooms of each kind every tomb has, 0 to 64.
    pub required_rooms: PerRoomKind,
    /// Doors, levers and secrets.
    pub gates: GateSettings,
    /// What chests, urns and sarcophagi hold.
    pub loot: LootSettings,
    /// Torches and braziers.
    pub lights: LightSettings,
    /// Arrow traps.
    pub traps: ArrowTrapSettings,
    /// The caverns along the descent.
    pub caverns: CavernSettings,
    /// The lake, with its cascade and its plank bridge.
    pub lake: LakeSettings,
    /// The lava in the lowest cavern.
    pub lava: LavaSettings,
    /// Vines that can be climbed.
    pub vines: VineSettings,
    /// The river grotto under the maze.
    pub river: RiverSettings,
    /// The treasure vault across the river.
    pub vault: VaultSettings,
    /// The land around the monument. It changes nothing in the tomb.
    pub desert: DesertSettings,
    /// Rooms of your own: none by default, and up to 256.
    pub rooms: Vec<AuthoredRoom>,
    /// How it looks. By default materials keep their own looks, which `tomb-art` draws as `egypt`.
    pub theme: Arc<Theme>,
}

/// The pyramid above ground.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MonumentSettings {
    /// The cell at the centre of the base, in the first layer above ground. Each axis is within
    /// 1,000,000 of zero.
    pub base_position: IVec3,
    /// Cells across the base, up to 1,024. The least is 28 plus 9 times the corridor width, and
    /// caverns need more.
    pub base_size: u32,
    /// The way that the entrance faces.
    pub facing: Facing,
    /// Its shape.
    pub form: Option<Form>,
    /// Cells of rise for each 100 inward, 100 to 500, or 0 for the seed's choice.
    pub slope: u32,
    /// Cells of height in each tier, 1 to 8, or 0 for the seed's choice.
    pub step_height: u32,
    /// Cells of height between gold bands, 2 to 512, or 0 for the seed's choice.
    pub trim_spacing: u32,
    /// The building around the door.
    pub gatehouse: Option<Gatehouse>,
    /// How far it has weathered.
    pub age: Option<Age>,
    /// Whether it has a gallery up to a chamber and a terrace, if it has room for them.
    pub upper_rooms: bool,
}

/// The two great halls.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HallSettings {
    /// The design of the entrance hall.
    pub entrance: Option<HallDesign>,
    /// The design of the burial chamber.
    pub burial: Option<BurialDesign>,
}

/// The floors under the monument.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MazeSettings {
    /// The number of floors, 1 to 64.
    pub floors: u32,
    /// Cells across a corridor, 2 to 6.
    pub corridor_width: u32,
    /// The character of every floor. With `None`, each floor has its own.
    pub character: Option<Character>,
    /// The share of dead ends that are opened into loops, 0 to 1.
    pub loop_share: f64,
    /// How many rooms there are, from 0 to 1, which asks for one in every 25 squares.
    pub room_density: f64,
    /// How many open pits there are, from 0 to 1, which asks for one in every 40 squares.
    pub pit_density: f64,
    /// How many cracked slabs there are, from 0 to 1, which asks for one in every 40 squares.
    pub slab_density: f64,
}

/// Torches and braziers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightSettings {
    /// The share of wall anchors with no trap that hold a torch, 0 to 1.
    pub torch_density: f64,
    /// The least distance between wall anchors on one floor, 1 to 64 cells.
    pub torch_spacing: u32,
    /// The share of corridor junctions that have a brazier, 0 to 1.
    pub brazier_share: f64,
}

/// Arrow traps: slits at chest height that shoot across a corridor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArrowTrapSettings {
    /// The share of wall anchors in straight corridors that are traps, 0 to 1.
    pub share: f64,
    /// The hit points that an arrow takes, 1 to 1,000.
    pub damage: u32,
    /// Seconds from one shot to the next, 1 to 60.
    pub interval: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            monument: Default::default(),
            halls: Default::default(),
            maze: Default::default(),
            room_weights: PerRoomKind::usual_weights(),
            required_rooms: Default::default(),
            gates: Default::default(),
            loot: Default::default(),
            lights: Default::default(),
            traps: Default::default(),
            caverns: Default::default(),
            lake: Default::default(),
            lava: Default::default(),
            vines: Default::default(),
            river: Default::default(),
            vault: Default::default(),
            desert: Default::default(),
            rooms: Vec::new(),
            theme: Arc::default(),
        }
    }
}

impl Default for ArrowTrapSettings {
    fn default() -> Self {
        Self { share: 0.3, damage: 15, interval: 2.0 }
    }
}

impl Default for MonumentSettings {
    fn default() -> Self {
        Self {
            base_position: IVec3::ZERO,
            base_size: 128,
            facing: Facing::South,
            form: None,
            slope: 0,
            step_height: 0,
            trim_spacing: 0,
            gatehouse: None,
            age: None,
            upper_rooms: true,
        }
    }
}

impl Default for MazeSettings {
    fn default() -> Self {
        Self {
            floors: 6,
            corridor_width: 3,
            character: None,
            loop_share: 0.4,
            room_density: 0.5,
            pit_density: 0.3,
            slab_density: 0.3,
        }
    }
}

impl Default for LightSettings {
    fn default() -> Self {
        Self { torch_density: 0.6, torch_spacing: 7, brazier_share: 0.25 }
    }
}

/// A setting from 0 to 1, made whole once so that planning uses integers only.
#[derive(Clone, Copy)]
pub(crate) struct Share(u32);

impl Share {
    const WHOLE: u32 = 10_000;

    pub(crate) fn new(share: f64) -> Self {
        Self((share * f64::from(Self::WHOLE)).round() as u32)
    }

    pub(crate) fn happens(self, stream: &mut tomb_core::Stream) -> bool {
        stream.chance(self.0, Self::WHOLE)
    }

    /// This share of `total / per`, rounded up so that only zero gives none.
    pub(crate) fn of(self, total: usize, per: u32) -> usize {
        (total as u64 * u64::from(self.0)).div_ceil(u64::from(per * Self::WHOLE)) as usize
    }
}
