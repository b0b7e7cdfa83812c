//! Small models, built from boxes.
//!
//! Each is written in sixteenths of a cell and faces south: x runs from the middle of the cell, y
//! from its floor, and z from the wall behind.

mod barrow;
mod creatures;
mod egypt;
mod furniture;
mod gates;
mod items;
mod jungle;
mod land;
pub(crate) mod mounting;
mod nature;
mod part;

pub use part::{Part, PartKind};
use tomb_core::{
    Theme, Vec3,
    theme::{ShortName, Skin, VoxelModel},
};

use crate::colours::{Colours, bytes};

/// What a box is painted with. Most are a theme's paints.
#[derive(Clone, Copy)]
pub(crate) enum Ink {
    /// The material's own colour.
    Main,
    /// The same, darker.
    Shade,
    /// The same, as metal.
    Cast,
    /// The same, shining.
    Lit,
    Primary,
    Secondary,
    Accent,
    Highlight,
    Metal,
    Dark,
    Cloth,
    Wood,
    Growth,
    Glow,
    Fire,
    Mist,
}

/// From and to along x, y and z. An x that starts at zero spans the middle, one that runs from
/// high to low is just as given, and any other is mirrored.
type Piece = (Ink, [f32; 2], [f32; 2], [f32; 2]);
type Builder = fn() -> Vec<Piece>;

pub(crate) const MODELS: &[(&str, Builder)] = &[
    ("torch", || furniture::TORCH.into()),
    ("brazier", || furniture::BRAZIER.into()),
    ("fire", || furniture::FIRE.into()),
    ("urn", || furniture::URN.into()),
    ("chest", || furniture::CHEST.into()),
    ("open_chest", || furniture::OPEN_CHEST.into()),
    ("sealed_urn", || furniture::SEALED_URN.into()),
    ("broken_urn", || furniture::BROKEN_URN.into()),
    ("coffin", || furniture::COFFIN.into()),
    ("open_coffin", || furniture::OPEN_COFFIN.into()),
    ("hoard", || furniture::HOARD.into()),
    ("planks", || furniture::PLANKS.into()),
    ("handrails", || furniture::HANDRAILS.into()),
    ("bars", || gates::BARS.into()),
    ("boards", || gates::BOARDS.into()),
    ("grate", || gates::GRATE.into()),
    ("lever", || gates::LEVER.into()),
    ("pulled_lever", || gates::PULLED_LEVER.into()),
    ("plate", || gates::PLATE.into()),
    ("pressed_plate", || gates::PRESSED_PLATE.into()),
    ("disc_key", || gates::key(gates::DISC)),
    ("triangle_key", || gates::key(gates::TRIANGLE)),
    ("diamond_key", || gates::key(gates::DIAMOND)),
    ("cross_key", || gates::key(gates::CROSS)),
    ("statue", || egypt::STATUE.into()),
    ("jackal", || egypt::JACKAL.into()),
    ("mummy", || egypt::MUMMY.into()),
    ("effigy", || egypt::EFFIGY.into()),
    ("papyrus", || egypt::PAPYRUS.into()),
    ("warrior", || jungle::WARRIOR.into()),
    ("jaguar", || jungle::JAGUAR.into()),
    ("masked_king", || jungle::MASKED_KING.into()),
    ("seated_god", || jungle::SEATED_GOD.into()),
    ("stone_bowl", || jungle::STONE_BOWL.into()),
    ("roof_comb", || jungle::ROOF_COMB.into()),
    ("hanging_roots", || jungle::HANGING_ROOTS.into()),
    ("mushrooms", || jungle::MUSHROOMS.into()),
    ("trunk", || jungle::TRUNK.into()),
    ("crown", || jungle::CROWN.into()),
    ("swordsman", || barrow::SWORDSMAN.into()),
    ("wolf", || barrow::WOLF.into()),
    ("skeleton", || barrow::SKELETON.into()),
    ("sleeping_king", || barrow::SLEEPING_KING.into()),
    ("horned_king", || barrow::HORNED_KING.into()),
    ("cresset", || barrow::CRESSET.into()),
    ("shard", || barrow::SHARD.into()),
    ("icicles", || barrow::ICICLES.into()),
    ("chain", || barrow::CHAIN.into()),
    ("fir", || barrow::FIR.into()),
    ("stalactite", || nature::STALACTITE.into()),
    ("stalagmite", || nature::STALAGMITE.into()),
    ("crystals", || nature::CRYSTALS.into()),
    ("glow_worms", || nature::GLOW_WORMS.into()),
    ("vine", || nature::VINE.into()),
    ("spray", || nature::SPRAY.into()),
    ("palm_trunk", || land::PALM_TRUNK.into()),
    ("stones", || land::STONES.into()),
    ("ribs", || land::RIBS.into()),
    ("skull", || land::SKULL.into()),
    ("pyramidion", land::pyramidion),
    ("fronds", land::fronds),
    ("tussock", land::tussock),
    ("fern", land::fern),
    ("idol", idol),
    ("slime", || centred(creatures::SLIME)),
    ("face_urn", || centred(creatures::FACE_URN)),
    ("burning_mummy", || centred(creatures::BURNING_MUMMY)),
    ("toad", || centred(creatures::TOAD)),
    ("pod", || centred(creatures::POD)),
    ("masked_dancer", || centred(creatures::MASKED_DANCER)),
    ("shard_crab", || centred(creatures::SHARD_CRAB)),
    ("cairn", || centred(creatures::CAIRN)),
    ("draugr", || centred(creatures::DRAUGR)),
    ("jackal_lord", || centred(creatures::JACKAL_LORD)),
    ("stone_chief", || centred(creatures::STONE_CHIEF)),
    ("frost_king", || centred(creatures::FROST_KING)),
    ("armoured_leg", || centred(creatures::ARMOURED_LEG)),
    ("portal_stone", || centred(creatures::PORTAL_STONE)),
    ("cube", || centred(creatures::CUBE)),
    ("scribe", || centred(creatures::SCRIBE)),
    ("traveller", || centred(creatures::TRAVELLER)),
    ("trapper", || centred(creatures::TRAPPER)),
    ("wrapped_leg", || centred(creatures::WRAPPED_LEG)),
    ("bare_leg", || centred(creatures::BARE_LEG)),
    ("booted_leg", || centred(creatures::BOOTED_LEG)),
    ("arrow", || centred(items::ARROW)),
    ("lit_slit", || centred(items::LIT_SLIT)),
    ("fist", || centred(items::FIST)),
    ("parcel", || centred(items::PARCEL)),
    ("pickaxe", || centred(&items::pickaxe())),
    ("sword", || centred(items::SWORD)),
    ("flask", || centred(items::FLASK)),
    ("fire_pot", || centred(items::FIRE_POT)),
    ("orb", || centred(items::ORB)),
];

/// For pieces whose z runs from the middle.
fn centred(pieces: &[Piece]) -> Vec<Piece> {
    pieces.iter().map(|&(ink, x, y, z)| (ink, x, y, z.map(|end| end + 8.0))).collect()
}

/// The statue, larger and cast in metal.
fn idol() -> Vec<Piece> {
    let cast = |&(ink, x, y, z): &Piece| {
        let [x, y, z] = [x, y, z].map(|ends| ends.map(|end| end * 1.6));
        (if matches!(ink, Ink::Main) { Ink::Cast } else { ink }, x, y, z)
    };
    egypt::STATUE.iter().map(cast).collect()
}

/// The boxes of a built-in model or of the theme's own, facing south. One that is unknown has none.
pub(crate) fn parts(name: ShortName, skin: &Skin, theme: &Theme, fire: [u8; 3]) -> Vec<Part> {
    let main = if skin.metal >= Some(0.5) { PartKind::Metal } else { PartKind::Matte };
    let built_in = MODELS.iter().find(|(known, _)| *known == name.as_str());
    let parts = match (theme.models.get(&name), built_in) {
        (Some(model), _) => of_voxels(model, skin, main, fire),
        (None, Some((_, pieces))) => of_pieces(pieces(), Colours::of(skin, theme), main, fire),
        (None, None) => Vec::new(),
    };
    let foot = Vec3::new(0.5, 0.0, 0.5);
    let placed = |point: Vec3| foot + (point - Vec3::Z / 2.0) * skin.scale.unwrap_or(1.0);
    parts.into_iter().map(|part| part.between(placed(part.min), placed(part.max))).collect()
}

fn of_pieces(pieces: Vec<Piece>, c: Colours, main: PartKind, fire: [u8; 3]) -> Vec<Part> {
    let boxes = |(ink, [inner, outer], y, z): Piece| {
        use PartKind::*;
        let (colour, kind) = match ink {
            Ink::Main => (c.main, main),
            Ink::Shade => (c.main * 0.75, Matte),
            Ink::Cast => (c.main, Metal),
            Ink::Lit => (c.main, Glowing),
            Ink::Primary => (c.primary, Matte),
            Ink::Secondary => (c.secondary, Matte),
            Ink::Accent => (c.accent, Matte),
            Ink::Highlight => (c.highlight, Metal),
            Ink::Metal => (c.metal, Metal),
            Ink::Dark => (c.dark, Matte),
            Ink::Cloth => (c.cloth, Matte),
            Ink::Wood => (c.wood, Matte),
            Ink::Growth => (c.growth, Matte),
            Ink::Glow => (c.glow, Glowing),
            Ink::Fire => (fire.map(f32::from).into(), Flame),
            Ink::Mist => (c.main, Mist),
        };
        let spans = match inner {
            0.0 => [Some([-outer, outer]), None],
            _ if inner > outer => [Some([outer, inner]), None],
            _ => [Some([inner, outer]), Some([-outer, -inner])],
        };
        spans.into_iter().flatten().map(move |x| Part::new(bytes(colour), kind, [x, y, z]))
    };
    pieces.into_iter().flat_map(boxes).collect()
}

/// The voxels of the flame's colour become one flame, in the box around them.
fn of_voxels(model: &VoxelModel, skin: &Skin, main: PartKind, fire: [u8; 3]) -> Vec<Part> {
    let [x, z] = model.base.map(|size| f32::from(size) / 2.0);
    let (mut parts, mut flame) = (Vec::new(), None::<Part>);
    for &(a, b, colour) in &model.boxes {
        let ranges = [(0, x), (1, 0.0), (2, z - 8.0)].map(|(axis, middle)| {
            [f32::from(a[axis].min(b[axis])), f32::from(a[axis].max(b[axis])) + 1.0]
                .map(|end| end - middle)
        });
        if skin.flame == Some(colour) {
            let new = Part::new(fire, PartKind::Flame, ranges);
            flame = Some(
                flame.map_or(new, |old| old.between(old.min.min(new.min), old.max.max(new.max))),
            );
        } else {
            let shines = skin.glowing.iter().flatten().any(|&glowing| glowing == colour);
            parts.push(Part::new(colour.0, if shines { PartKind::Glowing } else { main }, ranges));
        }
    }
    parts.into_iter().chain(flame).collect()
}
