//! Small models, built from boxes.
//!
//! Each is written in sixteenths of a cell and faces south: x runs from the middle of the cell, y
//! from its floor, and z from the wall behind.

mod desert;
mod figures;
mod furniture;
mod nature;
mod part;
mod torch;

use desert::*;
pub use figures::Figure;
use furniture::*;
use nature::*;
pub use part::{Part, PartKind};
use tomb_core::{Facing, Look, Material, Model, Vec3};
pub use torch::bare_torch;
pub(crate) use torch::supported;

#[derive(Clone, Copy)]
enum Paint {
    /// The material's own colour.
    Main,
    /// The same, darker.
    Shade,
    Gold,
    Lapis,
    Red,
    Linen,
    /// Dead leaves.
    Straw,
    Dark,
    Fire,
    Glow,
    Mist,
}

/// From and to along x, y and z. An x that starts at zero spans the middle, one that runs from
/// high to low is just as given, and any other is mirrored.
type Piece = (Paint, [f32; 2], [f32; 2], [f32; 2]);

/// The boxes of a material that is drawn as a model, turned to face `facing`. Any other has none.
pub fn model(material: &Material, facing: Facing) -> impl Iterator<Item = Part> + use<> {
    let pieces: &[Piece] = match material.look {
        Look::Model(Model::Pyramidion) => &pyramidion(),
        Look::Model(Model::Fronds) => &fronds(),
        Look::Model(Model::Tussock) => &tussock(),
        Look::Model(Model::PalmTrunk) => PALM_TRUNK,
        Look::Model(Model::Stones) => STONES,
        Look::Model(Model::Ribs) => RIBS,
        Look::Model(Model::Skull) => SKULL,
        Look::Model(Model::Torch) => TORCH,
        Look::Model(Model::Brazier) => BRAZIER,
        Look::Model(Model::Fire) => FIRE,
        Look::Model(Model::Urn) => URN,
        Look::Model(Model::Chest) => CHEST,
        Look::Model(Model::Hoard) => HOARD,
        Look::Model(Model::Statue | Model::Idol) => STATUE,
        Look::Model(Model::Jackal) => JACKAL,
        Look::Model(Model::Mummy) => MUMMY,
        Look::Model(Model::Effigy) => EFFIGY,
        Look::Model(Model::Planks) => PLANKS,
        Look::Model(Model::Handrails) => HANDRAILS,
        Look::Model(Model::Stalactite) => STALACTITE,
        Look::Model(Model::Stalagmite) => STALAGMITE,
        Look::Model(Model::Crystals) => CRYSTALS,
        Look::Model(Model::GlowWorms) => GLOW_WORMS,
        Look::Model(Model::Vine) => VINE,
        Look::Model(Model::Papyrus) => PAPYRUS,
        Look::Model(Model::Spray) => SPRAY,
        _ => &[],
    };
    // The idol is the statue, larger and cast in metal.
    let is_idol = material.look == Look::Model(Model::Idol);
    let (scale, main_kind) = if is_idol { (1.6, PartKind::Metal) } else { (1.0, PartKind::Matte) };
    let (main, fire) = (material.colour, material.emission.map(|channel| channel.min(15) * 17));
    let (ahead, right) = (facing.step().as_vec3(), facing.turned(3).step().as_vec3());
    let point = move |x: f32, y: f32, z: f32| {
        ((right * x + Vec3::Y * y + ahead * z) * scale - ahead * 8.0) / 16.0
            + Vec3::new(0.5, 0.0, 0.5)
    };
    Vec::from(pieces).into_iter().flat_map(move |(paint, [inner, outer], y, z)| {
        use Paint::*;
        let (colour, kind) = match paint {
            Main => (main, main_kind),
            Shade => (main.map(|channel| channel - channel / 4), PartKind::Matte),
            Gold => ([240, 178, 62], PartKind::Metal),
            Lapis => ([36, 64, 150], PartKind::Matte),
            Red => ([160, 56, 40], PartKind::Matte),
            Linen => ([228, 218, 192], PartKind::Matte),
            Straw => ([158, 124, 66], PartKind::Matte),
            Dark => ([38, 32, 30], PartKind::Matte),
            Fire => (fire, PartKind::Flame),
            Glow => (main, PartKind::Glowing),
            Mist => (main, PartKind::Mist),
        };
        let spans = match inner {
            0.0 => [Some([-outer, outer]), None],
            _ if inner > outer => [Some([inner, outer]), None],
            _ => [Some([inner, outer]), Some([-inner, -outer])],
        };
        spans.into_iter().flatten().map(move |x| {
            let [a, b] = [0, 1].map(|end| point(x[end], y[end], z[end]));
            Part { min: a.min(b), max: a.max(b), colour, kind }
        })
    })
}
