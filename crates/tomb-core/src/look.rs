use strum::{VariantArray, VariantNames};

use crate::theme::ShortName;

/// How a material is drawn. `tomb-art` turns patterns into pixels and models into boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// Not drawn.
    Invisible,
    /// A cube with this pattern on it.
    Block(Pattern),
    /// A small model that stands in the cell.
    Model(Model),
}

/// What the faces of a block show, by name: a pattern of `tomb-art`, in the material's colour, or an
/// image of a [`Theme`](crate::Theme). The constants are those that suit any theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(ShortName);

#[expect(non_upper_case_globals, reason = "they read as variants")]
impl Pattern {
    /// One even colour.
    pub const Plain: Self = Self::named(ShortName::of("plain"));
    /// Wind ripples.
    pub const Sand: Self = Self::named(ShortName::of("sand"));
    /// Large dressed blocks in courses.
    pub const Ashlar: Self = Self::named(ShortName::of("ashlar"));
    /// Small rough blocks in courses.
    pub const Courses: Self = Self::named(ShortName::of("courses"));
    /// Polished blocks with a crystal speckle.
    pub const Granite: Self = Self::named(ShortName::of("granite"));
    /// Worn flagstones.
    pub const Paving: Self = Self::named(ShortName::of("paving"));
    /// A flagstone about to give way.
    pub const Cracked: Self = Self::named(ShortName::of("cracked"));
    /// A painted border of coloured stripes.
    pub const Frieze: Self = Self::named(ShortName::of("frieze"));
    /// Chased metal.
    pub const Metal: Self = Self::named(ShortName::of("metal"));
    /// Stars on a night sky.
    pub const Stars: Self = Self::named(ShortName::of("stars"));
    /// Small glazed tiles.
    pub const Tiles: Self = Self::named(ShortName::of("tiles"));
    /// Recessed panels with inlay.
    pub const Panels: Self = Self::named(ShortName::of("panels"));
    /// A carved face whose mouth is a slit.
    pub const Slit: Self = Self::named(ShortName::of("slit"));
    /// Waves on a liquid.
    pub const Waves: Self = Self::named(ShortName::of("waves"));
    /// The streaks of falling water.
    pub const Streaks: Self = Self::named(ShortName::of("streaks"));
    /// Natural rock in thin, wavy layers.
    pub const Bedding: Self = Self::named(ShortName::of("bedding"));
    /// Natural rock that has broken into facets.
    pub const Crag: Self = Self::named(ShortName::of("crag"));
    /// Stone that dripping water has laid down in ribs.
    pub const Flowstone: Self = Self::named(ShortName::of("flowstone"));
    /// Pebbles in silt.
    pub const Pebbles: Self = Self::named(ShortName::of("pebbles"));
    /// Cushions of moss.
    pub const Moss: Self = Self::named(ShortName::of("moss"));
    /// Plates of dark crust, with the colour between them.
    pub const Crust: Self = Self::named(ShortName::of("crust"));

    /// The pattern or image of this name.
    pub const fn named(name: ShortName) -> Self {
        Self(name)
    }

    /// The name in files.
    pub fn name(&self) -> &str {
        self.0.as_str()
    }
}

/// Which way a model is turned. Blocks have no state, so their neighbours decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Orientation {
    /// Away from the wall behind it or, with no wall, along the plinth under it.
    OffWall,
    /// Fixed to the wall behind it. With no wall, it stands on the floor or hangs from the ceiling.
    Mounted,
    /// Along the row of its like.
    AlongRow,
    /// Away from the end of such a row.
    OffRow,
    /// Any way, by its position.
    Random,
}

crate::names!(Orientation);

/// A thing too fine to build from whole blocks, by name: a model of `tomb-art`, or of a
/// [`Theme`](crate::Theme). The constants are those that suit any theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    name: ShortName,
    orientation: Orientation,
}

#[expect(non_upper_case_globals, reason = "they read as variants")]
impl Model {
    /// A torch in a wall bracket.
    pub const Torch: Self = Self::named(ShortName::of("torch"), Orientation::Mounted);
    /// A fire bowl on legs.
    pub const Brazier: Self = Self::named(ShortName::of("brazier"), Orientation::OffWall);
    /// A flame alone, over the mouth of a vessel as tall as the cell.
    pub const Fire: Self = Self::named(ShortName::of("fire"), Orientation::OffWall);
    /// A jar with a lid.
    pub const Urn: Self = Self::named(ShortName::of("urn"), Orientation::OffWall);
    /// A banded chest.
    pub const Chest: Self = Self::named(ShortName::of("chest"), Orientation::OffWall);
    /// A low heap of coins and gems.
    pub const Hoard: Self = Self::named(ShortName::of("hoard"), Orientation::OffWall);
    /// A standing king, three cells tall.
    pub const Statue: Self = Self::named(ShortName::of("statue"), Orientation::OffWall);
    /// The king on a sarcophagus lid, three cells wide and five long.
    pub const Effigy: Self = Self::named(ShortName::of("effigy"), Orientation::OffWall);
    /// A golden king, four cells tall.
    pub const Idol: Self = Self::named(ShortName::of("idol"), Orientation::OffWall);
    /// A point of stone that hangs from the block above.
    pub const Stalactite: Self = Self::named(ShortName::of("stalactite"), Orientation::Random);
    /// A point of stone that rises from the block below.
    pub const Stalagmite: Self = Self::named(ShortName::of("stalagmite"), Orientation::Random);
    /// A cluster of glowing crystals.
    pub const Crystals: Self = Self::named(ShortName::of("crystals"), Orientation::Random);
    /// Beads of light on threads that hang from the block above.
    pub const GlowWorms: Self = Self::named(ShortName::of("glow_worms"), Orientation::Random);
    /// A length of leafy vine.
    pub const Vine: Self = Self::named(ShortName::of("vine"), Orientation::Random);
    /// Boards across the top of the cell.
    pub const Planks: Self = Self::named(ShortName::of("planks"), Orientation::AlongRow);
    /// The ropes and posts on both sides of a deck three cells wide.
    pub const Handrails: Self = Self::named(ShortName::of("handrails"), Orientation::AlongRow);
    /// The mist at the foot of falling water.
    pub const Spray: Self = Self::named(ShortName::of("spray"), Orientation::OffWall);
    /// A tuft of dry grass.
    pub const Tussock: Self = Self::named(ShortName::of("tussock"), Orientation::Random);
    /// A few loose stones.
    pub const Stones: Self = Self::named(ShortName::of("stones"), Orientation::Random);
    /// A length of a great beast's spine, with its ribs.
    pub const Ribs: Self = Self::named(ShortName::of("ribs"), Orientation::AlongRow);
    /// The horned skull of a great beast.
    pub const Skull: Self = Self::named(ShortName::of("skull"), Orientation::OffRow);

    /// The model of this name.
    pub const fn named(name: ShortName, orientation: Orientation) -> Self {
        Self { name, orientation }
    }

    /// The name in files.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// Which way it is turned.
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }
}
