use strum::{VariantArray, VariantNames};

/// How a material is drawn. `tomb-art` turns patterns into pixels and models into boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// Not drawn.
    Invisible,
    /// A cube with this pattern on it.
    Block(Pattern),
    /// A small model that stands in the cell, turned away from the wall behind it or, with no
    /// wall, along the plinth under it.
    Model(Model),
}

/// What the faces of a block show, tinted by the material's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Pattern {
    /// One even colour.
    Plain,
    /// Wind ripples.
    Sand,
    /// Large dressed blocks in courses.
    Ashlar,
    /// Small rough blocks in courses.
    Courses,
    /// Polished blocks with a crystal speckle.
    Granite,
    /// Worn flagstones.
    Paving,
    /// A flagstone about to give way.
    Cracked,
    /// A band of carved and painted glyphs.
    Glyphs,
    /// A painted border of coloured stripes.
    Frieze,
    /// Chased metal.
    Metal,
    /// Yellow stars on a night sky.
    Stars,
    /// Small glazed tiles.
    Tiles,
    /// The bundled reeds of a column.
    Reeds,
    /// Recessed panels with inlay.
    Panels,
    /// A carved face whose mouth is a slit.
    Slit,
    /// Waves on a liquid.
    Waves,
    /// The streaks of falling water.
    Streaks,
    /// Natural rock in thin, wavy layers.
    Bedding,
    /// Natural rock that has broken into facets.
    Crag,
    /// Stone that dripping water has laid down in ribs.
    Flowstone,
    /// Pebbles in silt.
    Pebbles,
    /// Cushions of moss.
    Moss,
    /// Plates of dark crust, with the colour between them.
    Crust,
    /// Gilded bars and sun discs.
    Seals,
}

crate::names!(Pattern);

/// A thing too fine to build from whole blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Model {
    /// A torch in a wall bracket.
    Torch,
    /// A fire bowl on legs.
    Brazier,
    /// A flame alone, over the mouth of a vessel as tall as the cell.
    Fire,
    /// A jar with a lid.
    Urn,
    /// A banded chest.
    Chest,
    /// A low heap of coins and gems.
    Hoard,
    /// A standing king, three cells tall.
    Statue,
    /// A jackal that lies on guard.
    Jackal,
    /// A wrapped body, two cells long.
    Mummy,
    /// The king on a sarcophagus lid, three cells wide and five long.
    Effigy,
    /// A golden king, four cells tall.
    Idol,
    /// A point of stone that hangs from the block above.
    Stalactite,
    /// A point of stone that rises from the block below.
    Stalagmite,
    /// A cluster of glowing crystals.
    Crystals,
    /// Beads of light on threads that hang from the block above.
    GlowWorms,
    /// A length of leafy vine.
    Vine,
    /// A tuft of papyrus.
    Papyrus,
    /// Boards across the top of the cell. They turn to follow their row.
    Planks,
    /// The ropes and posts on both sides of a deck three cells wide. They turn to follow their row.
    Handrails,
    /// The mist at the foot of falling water.
    Spray,
    /// The pointed metal cap of an obelisk.
    Pyramidion,
    /// A length of a palm's trunk.
    PalmTrunk,
    /// The crown of a date palm, seven cells across.
    Fronds,
    /// A tuft of dry grass.
    Tussock,
    /// A few loose stones.
    Stones,
    /// A length of a great beast's spine, with its ribs. They turn to follow their row.
    Ribs,
    /// The horned skull of a great beast. It turns away from the ribs beside it.
    Skull,
}

crate::names!(Model);
