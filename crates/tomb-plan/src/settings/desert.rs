//! The settings of the land around the tomb.

/// The [`Desert`](crate::Desert) around the monument.
///
/// A tile is of each kind as often as that kind's share of the weights, except where a rift has no
/// room. So some weight other than the rifts' must be above 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DesertSettings {
    /// Whether there is one.
    pub enabled: bool,
    /// Tiles along each side, 3 to 15.
    pub tiles: u32,
    /// The least cells across a tile, 48 to 128. Tiles grow until the desert spans 96 cells plus
    /// one and a half times the monument's base.
    pub tile_size: u32,
    /// The weight of rifts, 0 to 100.
    pub rift_weight: u32,
    /// The weight of dunes, 0 to 100.
    pub dune_weight: u32,
    /// The weight of rough ground, 0 to 100.
    pub rough_weight: u32,
    /// The weight of smooth ground, 0 to 100.
    pub smooth_weight: u32,
    /// Whether it has an avenue, satellite pyramids and ruins.
    pub monuments: bool,
    /// How many portals there are, 0 to 32.
    pub portals: u32,
    /// How many [props](crate::Prop) a game should scatter, 0 to 2,000.
    pub props: u32,
}

impl Default for DesertSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            tiles: 5,
            tile_size: 64,
            rift_weight: 30,
            dune_weight: 35,
            rough_weight: 20,
            smooth_weight: 15,
            monuments: true,
            portals: 5,
            props: 120,
        }
    }
}
