//! The models of all that moves, in sixteenths of a metre.

use super::PartKind::{Glowing, Matte, Metal};
use crate::{Part, PartKind};

/// The model of something that is not a block. Each faces along z, with y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// An arrow, with its tip at zero.
    Arrow,
    /// The glowing mouth and eyes of the face on a trap's block.
    LitSlit,
    /// A nest's urn. Fire shows through the faces that are carved in its sides.
    Urn,
    /// A blob of slime.
    Blob,
    /// A mummy with a burning heart, from the hips up.
    Kamikaze,
    /// The glow over a kamikaze's wrappings, each time that its fuse blinks.
    Flash,
    /// A kamikaze's leg, which hangs from the hip.
    Leg,
    /// One stone of a portal's ring.
    PortalStone,
    /// A cube of a metre with eyes, for a creature that has no model.
    Stranger,
    /// A player from the hips up, in a kilt, a collar and a striped headcloth.
    Explorer,
    /// A player's leg.
    BareLeg,
    /// An empty hand with a bracelet, along y.
    Fist,
    /// A parcel, for an item that has no model.
    Parcel,
    /// A pickaxe, with its head along x.
    Pickaxe,
}

impl Figure {
    /// Its boxes, in metres from its origin.
    pub fn parts(self) -> Vec<Part> {
        let pieces = match self {
            Self::Arrow => ARROW,
            Self::LitSlit => LIT_SLIT,
            Self::Urn => URN,
            Self::Blob => BLOB,
            Self::Kamikaze => KAMIKAZE,
            Self::Flash => FLASH,
            Self::Leg => LEG,
            Self::PortalStone => PORTAL_STONE,
            Self::Stranger => STRANGER,
            Self::Explorer => EXPLORER,
            Self::BareLeg => BARE_LEG,
            Self::Fist => FIST,
            Self::Parcel => PARCEL,
            Self::Pickaxe => return pickaxe(),
        };
        let boxes = |&(colour, kind, [[inner, outer], y, z]): &Piece| {
            let mirrored = [[inner, outer], [-outer, -inner]].map(Some);
            let spans = if inner == 0.0 { [Some([-outer, outer]), None] } else { mirrored };
            spans.into_iter().flatten().map(move |x| Part::new(colour, kind, [x, y, z]))
        };
        pieces.iter().flat_map(boxes).collect()
    }
}

/// A colour, how it takes light, and from and to along x, y and z. An x that starts at zero spans
/// the middle, and any other is mirrored.
type Piece = ([u8; 3], PartKind, [[f32; 2]; 3]);

const EMBER: [u8; 3] = [255, 150, 96];
const VENOM: [u8; 3] = [176, 255, 120];
const CLAY: [u8; 3] = [150, 96, 62];
const GOLD: [u8; 3] = [240, 178, 62];
const PITCH: [u8; 3] = [34, 30, 32];
const SLIME: [u8; 3] = [96, 190, 70];
const LINEN: [u8; 3] = [214, 200, 168];
const OLD_LINEN: [u8; 3] = [160, 142, 108];
const WOOD: [u8; 3] = [170, 126, 76];
const SKIN: [u8; 3] = [176, 116, 76];
const LAPIS: [u8; 3] = [44, 70, 160];
const FEATHER: [u8; 3] = [226, 216, 196];

#[rustfmt::skip]
const ARROW: &[Piece] = &[
    (EMBER, Glowing, [[0., 0.3], [-0.3, 0.3], [-1.2, 0.]]), (EMBER, Glowing, [[0., 0.8], [-0.5, 0.5], [-3., -1.2]]),
    (WOOD, Matte, [[0., 0.3], [-0.3, 0.3], [-14., -3.]]), (FEATHER, Matte, [[0., 1.2], [-0.1, 0.1], [-14., -11.]]),
    (FEATHER, Matte, [[0., 0.1], [-1.2, 1.2], [-14., -11.]]),
];

#[rustfmt::skip]
const LIT_SLIT: &[Piece] = &[
    (EMBER, Glowing, [[0., 4.8], [-0.9, 0.9], [0., 0.1]]), (EMBER, Glowing, [[2., 4.4], [5., 6.], [0., 0.1]]),
];

#[rustfmt::skip]
const URN: &[Piece] = &[
    (PITCH, Matte, [[0., 5.5], [0., 1.5], [-5.5, 5.5]]), (CLAY, Matte, [[0., 4.], [1.5, 3.5], [-4., 4.]]),
    (CLAY, Matte, [[0., 6.], [3.5, 6.], [-6., 6.]]), (CLAY, Matte, [[0., 7.5], [6., 14.], [-6., 6.]]),
    (CLAY, Matte, [[0., 6.], [6., 14.], [-7.5, 7.5]]), (GOLD, Metal, [[0., 7.], [14., 15.], [-7., 7.]]),
    (PITCH, Matte, [[0., 4.5], [15., 17.], [-4.5, 4.5]]), (GOLD, Metal, [[0., 6.], [17., 18.5], [-6., 6.]]),
    (VENOM, Glowing, [[0., 4.5], [18.5, 18.7], [-4.5, 4.5]]),
    (VENOM, Glowing, [[1.2, 4.4], [10.5, 12.2], [-7.6, 7.6]]), (VENOM, Glowing, [[3.4, 5.], [12.2, 13.], [-7.6, 7.6]]),
    (VENOM, Glowing, [[0., 3.8], [7.6, 8.6], [-7.6, 7.6]]), (VENOM, Glowing, [[1.6, 2.6], [6.6, 7.6], [-7.6, 7.6]]),
    (VENOM, Glowing, [[0., 7.6], [10.5, 12.2], [1.2, 4.4]]), (VENOM, Glowing, [[0., 7.6], [10.5, 12.2], [-4.4, -1.2]]),
    (VENOM, Glowing, [[0., 7.6], [7.6, 8.6], [-3.8, 3.8]]),
];

#[rustfmt::skip]
const BLOB: &[Piece] = &[
    (SLIME, Matte, [[0., 6.], [0.6, 7.], [-5., 5.]]), (SLIME, Matte, [[0., 5.], [0., 9.], [-5.8, 5.8]]),
    (SLIME, Matte, [[0., 3.5], [9., 11.], [-4., 4.]]), (VENOM, Glowing, [[0., 1.5], [11., 12.], [-1.5, 1.5]]),
    (VENOM, Glowing, [[1., 4.], [5., 8.], [5.8, 6.]]), (PITCH, Matte, [[1.4, 2.8], [5.2, 7.], [6., 6.1]]),
    (PITCH, Matte, [[0., 2.8], [2., 3.2], [5.8, 6.]]), (VENOM, Glowing, [[6., 6.2], [3., 4.6], [-2., 0.]]),
    (VENOM, Glowing, [[1.5, 3.], [4., 5.5], [-6., -5.8]]),
];

#[rustfmt::skip]
const KAMIKAZE: &[Piece] = &[
    (LINEN, Matte, [[0., 4.2], [11.5, 22.], [-2.4, 2.4]]), (OLD_LINEN, Matte, [[0., 4.4], [12., 13.5], [-2.6, 2.6]]),
    (EMBER, Glowing, [[0., 2.6], [15., 20.4], [-3., 3.]]), (PITCH, Matte, [[0., 4.4], [17.2, 18.], [-3.1, 3.1]]),
    (EMBER, Glowing, [[0., 4.35], [14., 14.6], [-2.55, 2.55]]), (GOLD, Metal, [[0., 4.6], [21., 22.4], [-2.8, 2.8]]),
    (LINEN, Matte, [[4.2, 6.6], [19., 21.6], [-1.5, 10.]]), (OLD_LINEN, Matte, [[4., 6.8], [18.8, 21.8], [4., 6.]]),
    (PITCH, Matte, [[4.5, 6.3], [18.4, 20.6], [10., 12.]]), (LINEN, Matte, [[0., 3.], [22.4, 29.], [-3., 3.]]),
    (PITCH, Matte, [[0., 3.1], [25., 27.], [1., 3.1]]), (EMBER, Glowing, [[0.7, 2.3], [25.4, 26.6], [3., 3.3]]),
];

#[rustfmt::skip]
const FLASH: &[Piece] = &[
    (EMBER, Glowing, [[0., 4.7], [11.3, 21.], [-2.9, 2.9]]), (EMBER, Glowing, [[0., 3.05], [22.4, 29.2], [-3.05, 3.05]]),
    (EMBER, Glowing, [[4.1, 6.7], [18.9, 21.7], [-1.6, 10.1]]),
];

#[rustfmt::skip]
const LEG: &[Piece] = &[
    (LINEN, Matte, [[0., 1.8], [-11., 0.], [-1.8, 1.8]]), (OLD_LINEN, Matte, [[0., 2.], [-7., -5.], [-2., 2.]]),
    (OLD_LINEN, Matte, [[0., 1.8], [-12., -10.5], [-1.8, 3.6]]),
];

#[rustfmt::skip]
const PORTAL_STONE: &[Piece] = &[
    (PITCH, Matte, [[0., 5.], [-5., 5.], [-3., 4.]]), (GOLD, Metal, [[0., 3.], [-3., 3.], [4., 7.]]),
    ([196, 140, 255], Glowing, [[0., 5.2], [-5.2, 5.2], [-3.6, -2.]]),
];

#[rustfmt::skip]
const STRANGER: &[Piece] = &[
    (OLD_LINEN, Matte, [[0., 8.], [0., 16.], [-8., 8.]]), (EMBER, Glowing, [[2., 5.], [10., 13.], [8., 8.2]]),
];

#[rustfmt::skip]
const EXPLORER: &[Piece] = &[
    (FEATHER, Matte, [[0., 4.4], [8.5, 14.], [-2.6, 2.6]]), (GOLD, Metal, [[0., 4.5], [13.6, 14.8], [-2.7, 2.7]]),
    (SKIN, Matte, [[0., 4.], [14.8, 22.4], [-2.2, 2.2]]), (LAPIS, Matte, [[0., 4.2], [20., 22.6], [-2.4, 2.4]]),
    (SKIN, Matte, [[4.2, 6.4], [15., 22.], [-1.2, 1.2]]), (SKIN, Matte, [[4.2, 6.4], [15., 17.], [1.2, 6.4]]),
    (SKIN, Matte, [[0., 2.6], [22.6, 27.6], [-2.4, 2.8]]), (PITCH, Matte, [[0.6, 1.9], [25.2, 26.], [2.8, 2.9]]),
    (FEATHER, Matte, [[0., 3.6], [22.8, 28.8], [-3.2, 1.2]]), (LAPIS, Matte, [[0., 3.7], [24., 25.2], [-3.3, 1.3]]),
    (LAPIS, Matte, [[0., 3.7], [26.8, 28.], [-3.3, 3.]]),
];

#[rustfmt::skip]
const BARE_LEG: &[Piece] = &[
    (SKIN, Matte, [[0., 1.6], [-11.2, 0.], [-1.6, 1.6]]), (WOOD, Matte, [[0., 1.7], [-12., -11.], [-1.8, 3.6]]),
];

#[rustfmt::skip]
const FIST: &[Piece] = &[
    (SKIN, Matte, [[0., 0.9], [-6., 3.], [-0.8, 0.8]]), (GOLD, Metal, [[0., 1.], [1.6, 2.4], [-0.9, 0.9]]),
    (SKIN, Matte, [[0., 1.15], [3., 5.2], [-1., 1.]]),
];

#[rustfmt::skip]
const PARCEL: &[Piece] = &[
    (LINEN, Matte, [[0., 6.], [0., 9.], [-6., 6.]]), ([160, 56, 40], Matte, [[0., 1.], [-0.2, 9.2], [-6.2, 6.2]]),
];

fn pickaxe() -> Vec<Part> {
    let (wood, grip, gold) = ([128, 84, 50], [44, 66, 140], [240, 178, 62]);
    let mut parts = vec![
        Part::new(wood, Matte, [[-0.45, 0.45], [0., 16.], [-0.45, 0.45]]),
        Part::new(grip, Matte, [[-0.55, 0.55], [1., 6.], [-0.55, 0.55]]),
        Part::new(gold, Metal, [[-0.65, 0.65], [6., 6.6], [-0.65, 0.65]]),
        Part::new(gold, Metal, [[-0.9, 0.9], [13.2, 15.5], [-0.8, 0.8]]),
    ];
    // Each arm droops, thins and brightens toward its point.
    for n in 0..12_u8 {
        let share = f32::from(n) / 11.0;
        let (from, top) = (0.9 + 5.5 * share, 15.2 - 2.6 * share * share);
        let (y, half) = ([top - 1.6 + 0.9 * share, top], 0.6 - 0.45 * share);
        let iron = [104, 118, 146].map(|channel| channel + 8 * n);
        for x in [[from, from + 0.5], [-from - 0.5, -from]] {
            parts.push(Part::new(iron, Matte, [x, y, [-half, half]]));
        }
    }
    parts
}
