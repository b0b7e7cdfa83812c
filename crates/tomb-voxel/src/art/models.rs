//! Small models, built from boxes.
//!
//! Each is written in sixteenths of a cell and faces south: x runs from the middle of the cell, y
//! from its floor, and z from the wall behind.

use tomb_core::{Facing, Look, Material, Model, Vec3};

/// How a part of a model takes light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartKind {
    /// Stone, wood, clay or cloth.
    Matte,
    /// Polished metal.
    Metal,
    /// The space that a flame fills. It gives the material's light.
    Flame,
}

/// One box of a model, in metres from the lowest corner of its cell. It may reach past the cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
    /// The colour, in sRGB.
    pub colour: [u8; 3],
    /// How it takes light.
    pub kind: PartKind,
}

#[derive(Clone, Copy)]
enum Stuff {
    /// The material's own colour.
    Main,
    Gold,
    Lapis,
    Red,
    Linen,
    Dark,
    Fire,
}

use Stuff::{Dark, Fire, Gold, Lapis, Linen, Main, Red};

/// From and to along x, y and z. An x that starts at zero spans the middle, and any other is
/// mirrored, so every model is symmetrical.
type Piece = (Stuff, [f32; 2], [f32; 2], [f32; 2]);

#[rustfmt::skip]
const TORCH: &[Piece] = &[
    (Dark, [0., 1.5], [-1., 4.], [0., 0.6]), (Dark, [0., 0.5], [1., 2.], [0., 4.]),
    (Dark, [0., 1.2], [0.6, 2.4], [3.3, 5.7]), (Main, [0., 0.7], [-3., 6.], [3.8, 5.2]),
    (Gold, [0., 1.3], [5., 6.], [3.2, 5.8]), (Dark, [0., 1.8], [6., 7.5], [2.7, 6.3]),
    (Fire, [0., 3.], [7., 17.], [1.5, 7.5]),
];

#[rustfmt::skip]
const BRAZIER: &[Piece] = &[
    (Dark, [2.5, 4.5], [0., 1.], [3.5, 5.5]), (Dark, [2.5, 4.5], [0., 1.], [10.5, 12.5]),
    (Main, [2.5, 3.5], [1., 9.], [4.5, 5.5]), (Main, [2.5, 3.5], [1., 9.], [10.5, 11.5]),
    (Main, [0., 3.2], [4., 4.6], [4.8, 11.2]), (Main, [0., 4.], [8., 9.5], [4., 12.]),
    (Main, [0., 5.], [9.5, 11.], [3., 13.]), (Gold, [0., 5.8], [11., 12.], [2.2, 13.8]),
    (Dark, [0., 4.5], [12., 12.6], [3.5, 12.5]), (Fire, [0., 6.5], [11.5, 30.], [1.5, 14.5]),
];

#[rustfmt::skip]
const URN: &[Piece] = &[
    (Main, [0., 2.], [0., 2.], [6., 10.]), (Main, [0., 3.], [2., 5.], [5., 11.]),
    (Main, [0., 3.8], [5., 7.], [4.2, 11.8]), (Lapis, [0., 3.9], [7., 8.], [4.1, 11.9]),
    (Main, [0., 3.5], [8., 10.], [4.5, 11.5]), (Main, [0., 1.8], [10., 12.], [6.2, 9.8]),
    (Linen, [0., 2.5], [12., 13.], [5.5, 10.5]), (Main, [3.5, 5.], [8.5, 9.5], [7.5, 8.5]),
];

#[rustfmt::skip]
const CHEST: &[Piece] = &[
    (Main, [0., 7.], [1.5, 10.], [2.5, 13.5]), (Gold, [6., 7.5], [0., 10.], [2., 3.5]),
    (Gold, [6., 7.5], [0., 10.], [12.5, 14.]), (Gold, [0., 7.8], [10., 11.], [1.7, 14.3]),
    (Main, [0., 7.], [11., 13.], [3., 13.]), (Lapis, [0., 6.], [13., 14.5], [5., 11.]),
    (Lapis, [1.5, 5.], [3.5, 8.], [2.3, 13.7]), (Gold, [0., 0.8], [7., 12.], [13., 14.5]),
];

#[rustfmt::skip]
const HOARD: &[Piece] = &[
    (Gold, [0., 8.], [0., 0.6], [3., 13.]), (Gold, [0., 5.5], [0., 1.2], [0.5, 15.5]),
    (Gold, [0., 6.5], [0., 1.9], [4., 11.]), (Gold, [0., 4.], [0., 2.8], [2.5, 12.5]),
    (Gold, [0., 3.], [0., 4.], [5., 10.]), (Gold, [0., 1.5], [0., 5.2], [6., 8.5]),
    (Gold, [5.8, 7.2], [0., 4.5], [1., 2.4]), (Gold, [4.4, 5.8], [0., 3.2], [12.6, 14.]),
    (Red, [0., 0.7], [2.8, 4.], [10.6, 12.]), (Lapis, [4.4, 5.6], [1.9, 3.], [6., 7.2]),
];

#[rustfmt::skip]
const STATUE: &[Piece] = &[
    // The base, the back pillar, the legs and the kilt.
    (Dark, [0., 7.], [0., 2.], [1., 15.]), (Main, [0., 3.5], [2., 38.], [1., 5.]),
    (Main, [0.6, 3.6], [2., 3.5], [5., 13.]), (Main, [0.8, 3.4], [3.5, 15.], [5., 9.]),
    (Linen, [0., 4.8], [14., 18.], [4.5, 10.4]), (Linen, [0., 4.3], [18., 22.], [4.5, 10.]),
    (Gold, [0., 1.3], [13., 22.], [10., 10.9]), (Gold, [0., 4.4], [22., 23.], [4.4, 10.2]),
    // The body, the crossed arms and the collar.
    (Main, [0., 3.8], [23., 28.], [5., 9.5]), (Main, [0., 5.], [28., 33.5], [5., 10.]),
    (Main, [5., 7.2], [25., 33.], [5.5, 9.]), (Main, [0.3, 7.], [25., 27.2], [9., 11.6]),
    (Gold, [2., 2.8], [26., 35.], [11., 11.8]), (Lapis, [0., 4.], [30., 33.7], [6., 10.4]),
    // The head in its striped cloth.
    (Main, [0., 2.5], [34., 40.], [6., 11.]), (Main, [0., 0.5], [36., 38.], [11., 11.7]),
    (Dark, [0.8, 2.], [37.8, 38.4], [11., 11.1]), (Dark, [0., 0.6], [31.5, 34.6], [10.2, 11.4]),
    (Gold, [2.5, 4.5], [31., 34.], [9., 10.8]), (Lapis, [2.5, 6.], [34., 35.5], [4., 9.6]),
    (Gold, [2.5, 5.6], [35.5, 37.], [4., 9.6]), (Lapis, [2.5, 5.], [37., 38.5], [4., 9.6]),
    (Gold, [0., 4.4], [38.5, 40.], [4., 9.6]), (Lapis, [0., 3.6], [40., 41.3], [4., 11.2]),
    (Gold, [0., 2.6], [41.3, 42.6], [4.5, 10.5]), (Gold, [0., 0.5], [40., 43.], [11., 12.]),
];

#[rustfmt::skip]
const JACKAL: &[Piece] = &[
    (Gold, [0., 5.], [0., 1.], [0., 16.]), (Main, [0., 2.5], [1., 6.], [1., 10.]),
    (Main, [2., 3.8], [1., 5.], [0.5, 5.5]), (Main, [1., 2.6], [1., 2.6], [9., 15.5]),
    (Main, [0., 2.2], [5., 9.], [7., 11.]), (Gold, [0., 2.4], [8., 9.4], [7.4, 11.3]),
    (Main, [0., 1.6], [9., 12.], [8., 11.]), (Main, [0., 2.], [11.5, 14.5], [8., 12.5]),
    (Main, [0., 0.9], [11.5, 13.2], [12.5, 16.5]), (Gold, [1., 2.1], [13.3, 13.8], [11.4, 12.6]),
    (Main, [0.7, 2.1], [14.5, 17.5], [8.2, 9.6]), (Main, [1.1, 1.9], [17.5, 19.5], [8.4, 9.4]),
    (Gold, [1.1, 1.7], [14.8, 17.3], [9.6, 9.7]),
];

#[rustfmt::skip]
const MUMMY: &[Piece] = &[
    (Gold, [0., 2.2], [0., 4.6], [1.5, 6.5]), (Lapis, [0., 3.4], [0., 3.], [0.5, 7.]),
    (Main, [0., 4.6], [0., 4.2], [7., 15.]), (Main, [0., 3.8], [4.2, 5.2], [10., 13.]),
    (Main, [0., 3.8], [0., 3.6], [15., 22.]), (Main, [0., 2.8], [0., 3.], [22., 29.]),
    (Main, [0., 2.4], [0., 5.], [29., 31.]), (Red, [0., 3.9], [0., 3.7], [17., 18.]),
    (Red, [0., 2.9], [0., 3.1], [24., 25.]),
];

#[rustfmt::skip]
const EFFIGY: &[Piece] = &[
    // The lid.
    (Gold, [0., 25.], [-1.5, 0.5], [-1., 81.]), (Dark, [0., 22.], [0., 1.], [2., 78.]),
    // The head in its striped cloth.
    (Gold, [0., 13.], [0., 3.], [5., 21.8]), (Lapis, [0., 12.], [3., 5.], [5., 20.7]),
    (Gold, [0., 10.5], [5., 7.], [5., 19.6]), (Lapis, [0., 8.5], [7., 9.], [5., 18.4]),
    (Gold, [0., 5.], [7., 13.], [8.4, 20.7]), (Gold, [0., 0.9], [13., 14.5], [12.8, 16.2]),
    (Dark, [1.5, 3.8], [13., 13.2], [11.7, 12.8]), (Lapis, [0., 1.1], [10., 13.], [20.7, 27.4]),
    // The collar, the crossed arms, the crook and the flail.
    (Gold, [0., 14.], [0., 8.], [21.8, 40.8]), (Lapis, [0., 10.], [8., 9.], [20.7, 27.4]),
    (Red, [0., 9.], [8., 9.2], [27.4, 29.6]), (Gold, [1., 12.], [8., 11.], [31.9, 36.4]),
    (Lapis, [5., 6.2], [11., 12.], [22.9, 38.6]),
    // The wrapped legs and the feet.
    (Gold, [0., 12.], [0., 7.5], [40.8, 54.3]), (Gold, [0., 9.5], [0., 6.5], [54.3, 67.7]),
    (Lapis, [0., 2.], [6., 8.], [37.5, 67.7]), (Lapis, [0., 12.2], [0., 7.7], [44.2, 46.4]),
    (Red, [0., 12.2], [0., 7.7], [49.8, 50.9]), (Lapis, [0., 9.7], [0., 6.7], [58.8, 61.]),
    (Gold, [0., 8.], [0., 12.], [67.7, 74.4]),
];

/// The boxes of a material that is drawn as a model, turned to face `facing`. Any other has none.
pub fn model(material: &Material, facing: Facing) -> impl Iterator<Item = Part> + use<> {
    let pieces = match material.look {
        Look::Model(Model::Torch) => TORCH,
        Look::Model(Model::Brazier) => BRAZIER,
        Look::Model(Model::Urn) => URN,
        Look::Model(Model::Chest) => CHEST,
        Look::Model(Model::Hoard) => HOARD,
        Look::Model(Model::Statue) => STATUE,
        Look::Model(Model::Jackal) => JACKAL,
        Look::Model(Model::Mummy) => MUMMY,
        Look::Model(Model::Effigy) => EFFIGY,
        _ => &[],
    };
    let (main, fire) = (material.colour, material.emission.map(|channel| channel.min(15) * 17));
    let (ahead, right) = (facing.step().as_vec3(), facing.turned(3).step().as_vec3());
    let point = move |x: f32, y: f32, z: f32| {
        (right * x + Vec3::Y * y + ahead * (z - 8.0)) / 16.0 + Vec3::new(0.5, 0.0, 0.5)
    };
    pieces.iter().flat_map(move |&(stuff, [inner, outer], y, z)| {
        let (colour, kind) = match stuff {
            Main => (main, PartKind::Matte),
            Gold => ([240, 178, 62], PartKind::Metal),
            Lapis => ([36, 64, 150], PartKind::Matte),
            Red => ([160, 56, 40], PartKind::Matte),
            Linen => ([228, 218, 192], PartKind::Matte),
            Dark => ([38, 32, 30], PartKind::Matte),
            Fire => (fire, PartKind::Flame),
        };
        let spans = match inner {
            0.0 => [Some([-outer, outer]), None],
            _ => [Some([inner, outer]), Some([-inner, -outer])],
        };
        spans.into_iter().flatten().map(move |x| {
            let [a, b] = [0, 1].map(|end| point(x[end], y[end], z[end]));
            Part { min: a.min(b), max: a.max(b), colour, kind }
        })
    })
}
