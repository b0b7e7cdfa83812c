//! The settings by key, for files, command lines and editors.

use tomb_core::Facing;

use super::{Settings, field::Field, value::ANY};
use crate::{
    Age, Allowed, BurialDesign, Character, Form, Gatehouse, HallDesign, RoomKind, SettingsError,
    Value, VaultDesign,
};

/// A field of [`Settings`], by key.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    key: &'static str,
    help: &'static str,
    allowed: Allowed,
    read: fn(&Settings) -> Value,
    write: fn(&mut Settings, &Value),
}

macro_rules! setting {
    ($section:ident . $field:ident, $allowed:expr, $help:expr) => {
        setting!($section.$field at (.$field), $allowed, $help)
    };
    ($section:ident . $field:ident at ($($place:tt)*), $allowed:expr, $help:expr) => {
        Setting {
            key: concat!(stringify!($section), ".", stringify!($field)),
            help: $help,
            allowed: $allowed,
            read: |settings| settings.$section$($place)*.to_value(),
            write: |settings, value| settings.$section$($place)*.assign(value),
        }
    };
}

macro_rules! per_room {
    (room_weights . $field:ident, $kind:ident, $plural:literal) => {
        setting!(room_weights.$field at ([RoomKind::$kind]), Allowed::Whole(0, 1000),
            concat!("How often ", $plural, " are drawn, against the other weights. 0 draws none."))
    };
    (required_rooms . $field:ident, $kind:ident, $plural:literal) => {
        setting!(required_rooms.$field at ([RoomKind::$kind]), Allowed::Whole(0, 64),
            concat!("How many ", $plural, " every tomb has, whatever their weight."))
    };
}

/// `any`, and then the names of an enum.
macro_rules! any_or {
    ($type:ty) => {
        Allowed::OneOf(&{
            let (mut words, mut index) = ([ANY; 1 + <$type>::ALL.len()], 1);
            while index < words.len() {
                words[index] = <$type>::ALL[index - 1].name();
                index += 1;
            }
            words
        })
    };
}

const LOOT_TABLE: Allowed = Allowed::Each(&Allowed::Between(0, 1000));
const FACINGS: [&str; 4] =
    [Facing::North.name(), Facing::East.name(), Facing::South.name(), Facing::West.name()];

impl Setting {
    /// Every setting, grouped by section.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        setting!(monument.base_position, Allowed::Cell(1_000_000),
            "The cell at the centre of the base, in the first layer above ground."),
        setting!(monument.base_size, Allowed::Whole(46, 1024),
            "Cells across the base: at least 28 plus 9 times the corridor width, and more with caverns."),
        setting!(monument.facing, Allowed::OneOf(&FACINGS),
            "The way that the entrance faces. North is -z and east is +x."),
        setting!(monument.form, any_or!(Form),
            "The shape of the monument. `any` leaves a choice to the seed."),
        setting!(monument.slope, Allowed::WholeOrAny(100, 500),
            "Cells of rise for each 100 inward: under the bend if it is bent, and within each stage if it has stairs."),
        setting!(monument.step_height, Allowed::WholeOrAny(1, 8),
            "Cells of height in each tier."),
        setting!(monument.trim_spacing, Allowed::WholeOrAny(2, 512),
            "Cells of height between gold bands."),
        setting!(monument.gatehouse, any_or!(Gatehouse),
            "The building around the door."),
        setting!(monument.age, any_or!(Age),
            "How far it has weathered: fallen casing, drifted sand, rubble and a slumped corner."),
        setting!(monument.upper_rooms, Allowed::Switch,
            "Whether a gallery ascends to a chamber and a terrace, if the monument has room for them."),
        setting!(halls.entrance, any_or!(HallDesign),
            "The design of the entrance hall."),
        setting!(halls.burial, any_or!(BurialDesign),
            "The design of the burial chamber."),
        setting!(maze.floors, Allowed::Whole(1, 64),
            "Floors between the entrance hall and the burial chamber."),
        setting!(maze.corridor_width, Allowed::Whole(2, 6),
            "Cells across a corridor."),
        setting!(maze.character, any_or!(Character),
            "How the corridors of every floor run and look. With `any`, each floor has its own."),
        setting!(maze.loop_share, Allowed::Share,
            "The share of dead ends that are opened into loops."),
        setting!(maze.room_density, Allowed::Share,
            "How many rooms there are. 1 asks for one in every 25 squares of the maze, on average."),
        setting!(maze.pit_density, Allowed::Share,
            "How many open pits there are. 1 asks for one in every 40 squares, on average."),
        setting!(maze.slab_density, Allowed::Share,
            "How many cracked slabs there are. 1 asks for one in every 40 squares, on average."),
        per_room!(room_weights.pillared_hall, PillaredHall, "pillared halls"),
        per_room!(room_weights.crypt, Crypt, "crypts"),
        per_room!(room_weights.shrine, Shrine, "shrines"),
        per_room!(room_weights.treasury, Treasury, "treasuries"),
        per_room!(room_weights.cistern, Cistern, "cisterns"),
        per_room!(room_weights.statue_gallery, StatueGallery, "statue galleries"),
        per_room!(room_weights.archive, Archive, "archives"),
        per_room!(room_weights.storeroom, Storeroom, "storerooms"),
        per_room!(room_weights.embalming_room, EmbalmingRoom, "embalming rooms"),
        per_room!(room_weights.throne_room, ThroneRoom, "throne rooms"),
        per_room!(room_weights.garden, Garden, "gardens"),
        per_room!(room_weights.ossuary, Ossuary, "ossuaries"),
        per_room!(room_weights.atrium, Atrium, "atriums"),
        per_room!(room_weights.colossus_hall, ColossusHall, "colossus halls"),
        per_room!(required_rooms.pillared_hall, PillaredHall, "pillared halls"),
        per_room!(required_rooms.crypt, Crypt, "crypts"),
        per_room!(required_rooms.shrine, Shrine, "shrines"),
        per_room!(required_rooms.treasury, Treasury, "treasuries"),
        per_room!(required_rooms.cistern, Cistern, "cisterns"),
        per_room!(required_rooms.statue_gallery, StatueGallery, "statue galleries"),
        per_room!(required_rooms.archive, Archive, "archives"),
        per_room!(required_rooms.storeroom, Storeroom, "storerooms"),
        per_room!(required_rooms.embalming_room, EmbalmingRoom, "embalming rooms"),
        per_room!(required_rooms.throne_room, ThroneRoom, "throne rooms"),
        per_room!(required_rooms.garden, Garden, "gardens"),
        per_room!(required_rooms.ossuary, Ossuary, "ossuaries"),
        per_room!(required_rooms.atrium, Atrium, "atriums"),
        per_room!(required_rooms.colossus_hall, ColossusHall, "colossus halls"),
        setting!(gates.enabled, Allowed::Switch,
            "Whether there are gates. If not, only the vault's offering door is shut."),
        setting!(gates.depth, Allowed::Whole(0, 64),
            "How many key doors and lever gates are required, one after another. The others guard treasure."),
        setting!(gates.key_doors, Allowed::Whole(0, 32),
            "How many key doors there are. A small tomb has fewer, as of all gates."),
        setting!(gates.lever_gates, Allowed::Whole(0, 32),
            "How many gates there are that a lever or some plates open."),
        setting!(gates.barred_doors, Allowed::Whole(0, 32),
            "How many short cuts there are that open from behind."),
        setting!(gates.secret_walls, Allowed::Whole(0, 32),
            "How many secret walls there are, each with a chest behind it."),
        setting!(loot.chest, LOOT_TABLE,
            "The mean number of each item or material in a chest on the route of the top floor."),
        setting!(loot.urn, LOOT_TABLE,
            "The same for an urn."),
        setting!(loot.sarcophagus, LOOT_TABLE,
            "The same for a sarcophagus."),
        setting!(loot.depth_bonus, Allowed::Between(0, 10),
            "How many times as much is added on the last floor. Those above get their share."),
        setting!(loot.distance_bonus, Allowed::Between(0, 10),
            "How many times as much is added 12 squares from the route. Nearer places get their share."),
        setting!(loot.gate_bonus, Allowed::Between(0, 10),
            "How many times as much is added in a closet behind a gate."),
        setting!(lights.torch_density, Allowed::Share,
            "The share of wall anchors with no trap that hold a torch. Galleries and rooms are favoured."),
        setting!(lights.torch_spacing, Allowed::Whole(1, 64),
            "The least distance between wall anchors on one floor, in cells."),
        setting!(lights.brazier_share, Allowed::Share,
            "The share of corridor junctions that have a brazier."),
        setting!(traps.share, Allowed::Share,
            "The share of wall anchors in straight corridors that are arrow traps."),
        setting!(traps.damage, Allowed::Whole(1, 1000),
            "The hit points that an arrow takes. A player has 100."),
        setting!(traps.interval, Allowed::Between(1, 60),
            "Seconds from one of a trap's shots to the next."),
        setting!(caverns.enabled, Allowed::Switch,
            "Whether the descent leads through caverns. The lake and the lava lie in them."),
        setting!(caverns.count, Allowed::Whole(1, 63),
            "How many caverns there are. There must be more floors than caverns."),
        setting!(caverns.size, Allowed::Whole(24, 96),
            "The most cells across a cavern. A small maze has smaller ones."),
        setting!(caverns.stalactite_density, Allowed::Share,
            "How many stalactites and stalagmites there are, in the river grotto too."),
        setting!(lake.enabled, Allowed::Switch,
            "Whether the cavern above the lowest holds a lake."),
        setting!(lake.depth, Allowed::Whole(2, 5),
            "Cells of water at the deepest. The bridge is 8 cells over the bed."),
        setting!(lake.cascade, Allowed::Switch,
            "Whether a cascade feeds the lake, if there is one."),
        setting!(lake.cascade_width, Allowed::Whole(1, 5),
            "Cells across the cascade."),
        setting!(lake.bridge, Allowed::Switch,
            "Whether a plank bridge crosses the lake, if there is one. If not, the way is to swim."),
        setting!(lake.bridge_gap, Allowed::Whole(1, 2),
            "Cells of the plank bridge that are missing."),
        setting!(lava.enabled, Allowed::Switch,
            "Whether lava fills the hollows of the lowest cavern."),
        setting!(lava.level, Allowed::Share,
            "How high the lava stands: at 0 in the deepest hollows, at 1 all along the safe way."),
        setting!(vines.enabled, Allowed::Switch,
            "Whether vines hang in caverns, rooms, the burial chamber and the river grotto."),
        setting!(vines.density, Allowed::Share,
            "How many vines there are. Even at 0, the burial chamber has one."),
        setting!(river.enabled, Allowed::Switch,
            "Whether a gateway leads on from the burial chamber, over a river, to a vault."),
        setting!(river.width, Allowed::Whole(4, 16),
            "Cells of water under the stone bridge."),
        setting!(river.meander, Allowed::Whole(0, 16),
            "How far the river's bends swing to each side, in cells."),
        setting!(vault.design, any_or!(VaultDesign),
            "The design of the vault, if there is one."),
        setting!(vault.sealed, Allowed::Switch,
            "Whether the vault, if there is one, has an offering door and an unbreakable shell."),
        setting!(vault.tribute, Allowed::Whole(0, 64),
            "The gold blocks that the offering door asks for."),
        setting!(desert.enabled, Allowed::Switch,
            "Whether there is a desert around the monument. If not, the sand is level and bare."),
        setting!(desert.tiles, Allowed::Whole(3, 15),
            "Tiles along each side of the desert."),
        setting!(desert.tile_size, Allowed::Whole(48, 128),
            "The least cells across a tile. Tiles grow until the desert spans 96 plus 1.5 times the base."),
        setting!(desert.rift_weight, Allowed::Whole(0, 100),
            "How often a tile is a rift, against the other weights. Rifts never touch."),
        setting!(desert.dune_weight, Allowed::Whole(0, 100),
            "How often a tile is dunes, against the other weights."),
        setting!(desert.rough_weight, Allowed::Whole(0, 100),
            "How often a tile is rough ground with outcrops, against the other weights."),
        setting!(desert.smooth_weight, Allowed::Whole(0, 100),
            "How often a tile is smooth ground, against the other weights."),
        setting!(desert.monuments, Allowed::Switch,
            "Whether the desert has an avenue, satellite pyramids and ruins."),
        setting!(desert.portals, Allowed::Whole(0, 32),
            "How many portals hang over the desert."),
        setting!(desert.props, Allowed::Whole(0, 2000),
            "How many obelisks, palms, rocks and bones to scatter. There are fewer if room runs out."),
    ];

    /// The setting with exactly this key, such as `maze.floors`.
    pub fn find(key: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|setting| setting.key == key)
    }

    /// The section and the field, joined by a dot.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// What it does, in a sentence or two.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The values that it takes.
    pub fn allowed(&self) -> Allowed {
        self.allowed
    }

    /// Its value in `settings`.
    pub fn get(&self, settings: &Settings) -> Value {
        match ((self.read)(settings), self.allowed) {
            (Value::Number(0.0), Allowed::WholeOrAny(..)) => Value::Text(ANY.into()),
            (value, _) => value,
        }
    }

    /// Changes its value in `settings`, unless the value is not allowed.
    pub fn set(&self, settings: &mut Settings, value: Value) -> Result<(), SettingsError> {
        (self.write)(settings, &self.check(value)?);
        Ok(())
    }

    pub(super) fn check(&self, value: Value) -> Result<Value, SettingsError> {
        if self.allowed.admits(&value) {
            return Ok(value);
        }
        Err(SettingsError::NotAllowed { key: self.key, value, allowed: self.allowed })
    }
}
