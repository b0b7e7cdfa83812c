//! The choices that give a tomb its look. Each default is what every tomb of release 0.1 had.

use strum::{VariantArray, VariantNames};

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(VariantArray, VariantNames)]
        #[strum(serialize_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $variant,)*
        }

        tomb_core::names!($name);
    )*};
}

choices! {
    /// The shape of the monument.
    Form {
        /// Tall tiers with terraces between them.
        #[default]
        Stepped,
        /// One even slope, cased in limestone.
        Smooth,
        /// A steep slope that turns to a gentle one partway up.
        Bent,
        /// Tall and sharp, behind a pylon.
        Steep,
        /// Two to four battered stages, a triple stair and a summit shrine.
        Ziggurat,
        /// Tiers under a summit shrine, with a stair up each side.
        Temple,
    }

    /// The building around the door.
    Gatehouse {
        /// A tall block between two lower wings.
        #[default]
        Winged,
        /// One narrow block.
        Porch,
        /// Two battered towers with the door between them.
        Pylon,
        /// A wide front with a row of columns.
        Portico,
    }

    /// How far the monument has weathered.
    Age {
        /// As it was built.
        #[default]
        New,
        /// Patches of casing have fallen, and sand lies on the terraces.
        Worn,
        /// More of both, rubble, and a slumped corner.
        Old,
        /// Most of the casing is gone, and the corner has slumped far.
        Ruined,
    }

    /// The design of the entrance hall.
    HallDesign {
        /// Thick columns under a ceiling that steps in.
        #[default]
        Corbelled,
        /// Rows of columns.
        Hypostyle,
        /// Four tiled pools.
        Pools,
        /// Four seated giants.
        Colossi,
    }

    /// The design of the burial chamber.
    BurialDesign {
        /// Thick columns under a ceiling that steps in.
        #[default]
        Corbelled,
        /// The sarcophagus is on an island.
        Moat,
        /// A gilded frame stands over the sarcophagus.
        Canopy,
        /// Ranks of statues.
        Guardians,
    }

    /// The design of the vault.
    VaultDesign {
        /// Heaps of gold against the walls.
        #[default]
        Hoard,
        /// Two rows of columns, with statues between them.
        Nave,
        /// Islands of gold in two pools.
        Pools,
        /// Offerings on steps that rise to the walls.
        Terraces,
    }

    /// How the corridors of a floor run, and what they look like.
    Character {
        /// A maze of many turns.
        #[default]
        Winding,
        /// Long, low aisles with niches for the dead.
        Catacombs,
        /// Painted rings round the light well.
        Rings,
        /// Wide halls of columns.
        Columns,
        /// Half of the corridors are under water.
        Flooded,
        /// Breached walls, fallen ceilings and more cracked slabs.
        Collapsed,
    }
}

/// What the seed and the settings have chosen for a tomb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Design {
    /// The shape of the monument.
    pub form: Form,
    /// The building around its door.
    pub gatehouse: Gatehouse,
    /// How far it has weathered.
    pub age: Age,
    /// The hall at ground level.
    pub entrance_hall: HallDesign,
    /// The chamber under the maze.
    pub burial_chamber: BurialDesign,
    /// The vault, if there is one.
    pub vault: VaultDesign,
}
