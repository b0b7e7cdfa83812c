//! Which Minecraft block stands for each material.

use tomb_art::Atlas;
use tomb_core::{Look, Material, MaterialKind as Kind};

/// A block, or the rule that picks one. Minecraft drops or breaks what nothing holds.
#[derive(Clone, Copy)]
pub(super) enum Block<'a> {
    /// The same anywhere.
    Fixed(&'a str),
    /// The first on a whole block, and the second elsewhere.
    Standing(&'a str, &'a str),
    /// Under a whole block, and air elsewhere.
    Hanging(&'a str),
    /// A plant on a block that it grows in, and those blocks.
    Rooted(&'a str, &'static [&'static str]),
    /// With a `facing` toward the open.
    Turned(&'a str),
    /// One of sixteen colours, and what is dyed in it. Only a carpet needs a floor.
    Dyed(&'static str, &'static str),
    /// With what comes before `torch` in its name.
    Torch(&'a str),
    Vine,
    Cascade,
}

pub(super) const AIR: &str = "air";
pub(super) const CARPET: &str = "carpet";

/// The block of each variant of each material, by id.
pub(super) fn blocks_of(atlas: &Atlas) -> Vec<Vec<Block<'_>>> {
    let (ours, skins) = (tomb_plan::materials(), &atlas.theme().materials);
    let blocks = |(id, material): (_, &Material)| {
        // A user's material may have one of our models.
        let is_twin = |ours: &&Material| {
            matches!(ours.look, Look::Model(_))
                && (ours.kind, ours.look) == (material.kind, material.look)
        };
        let twin = ours.iter().map(|(_, ours)| ours).find(is_twin);
        let twin = twin.and_then(|twin| skins.get(&twin.name)?.minecraft.as_deref());
        let is_ours = ours.id(&material.name).is_none_or(|id| ours[id].kind == material.kind);
        let variants = atlas.variants(id).iter().map(|variant| {
            let named = variant.minecraft.as_deref().filter(|_| is_ours).or(twin);
            named.map_or_else(
                || nearest(material, variant.colour),
                |state| rule_for(state, material.kind),
            )
        });
        variants.collect()
    };
    atlas.materials().iter().map(blocks).collect()
}

/// What it takes for a block to stay where it is put.
fn rule_for(state: &str, kind: Kind) -> Block<'_> {
    use Block::*;
    const SOILS: &[&str] = &["moss_block", "grass_block", "dirt", "coarse_dirt", "rooted_dirt"];
    let state = state.strip_prefix("minecraft:").unwrap_or(state);
    let name = state.split('[').next().unwrap_or(state);
    let lies_on_floor = ["_carpet", "_pressure_plate", "_button", "_cluster", "candle"];
    match name {
        "sand" => Standing(state, "sandstone"),
        "red_sand" => Standing(state, "red_sandstone"),
        "gravel" => Standing(state, "cobblestone"),
        _ if name.ends_with("_concrete_powder") => {
            Standing(state, name.trim_end_matches("_powder"))
        }
        "pointed_dripstone" if state.contains("=down") => Hanging(state),
        "pointed_dripstone" => Standing(state, "dripstone_block"),
        "glow_lichen" | "hanging_roots" | "spore_blossom" => Hanging(state),
        "fern" | "grass" => Rooted(state, SOILS),
        "dead_bush" => Rooted(state, &["sand"]),
        _ if name == "snow" || lies_on_floor.iter().any(|end| name.ends_with(end)) => {
            Standing(state, AIR)
        }
        // A block whose state is given is put as it is.
        _ if name != state => Fixed(state),
        "lantern" => Standing(state, "glowstone"),
        "soul_lantern" => Standing(state, "sea_lantern"),
        "chest" | "dispenser" | "dropper" | "furnace" | "barrel" => Turned(state),
        "torch" | "soul_torch" | "redstone_torch" => Torch(name.trim_end_matches("torch")),
        "vine" => Vine,
        "water" if kind != Kind::Water => Cascade,
        _ => Fixed(state),
    }
}

/// Each dye, and roughly the colour of its concrete.
#[rustfmt::skip]
const DYES: [(&str, [u8; 3]); 16] = [
    ("white", [208, 214, 214]), ("light_gray", [126, 126, 116]), ("gray", [54, 58, 62]),
    ("black", [8, 10, 16]), ("brown", [96, 60, 32]), ("red", [142, 32, 32]),
    ("orange", [224, 98, 0]), ("yellow", [240, 176, 22]), ("lime", [94, 168, 24]),
    ("green", [74, 92, 36]), ("cyan", [22, 120, 136]), ("light_blue", [36, 138, 198]),
    ("blue", [44, 46, 144]), ("purple", [100, 32, 156]), ("magenta", [170, 48, 160]),
    ("pink", [214, 102, 142]),
];

/// The muted colours that dyes lack, and maps of stone and earth are full of.
#[rustfmt::skip]
const EARTHS: [(&str, [u8; 3]); 9] = [
    ("smooth_sandstone", [224, 214, 170]), ("white_terracotta", [210, 178, 162]),
    ("stripped_oak_wood", [178, 144, 86]), ("terracotta", [152, 94, 68]),
    ("light_gray_terracotta", [136, 106, 98]), ("yellow_terracotta", [186, 134, 36]),
    ("cyan_terracotta", [86, 92, 92]), ("smooth_stone", [158, 158, 158]),
    ("lime_terracotta", [104, 118, 52]),
];

const LAMPS: [(&str, [u8; 3]); 3] = [
    ("glowstone", [250, 214, 130]),
    ("sea_lantern", [172, 200, 190]),
    ("shroomlight", [240, 146, 70]),
];

/// For a user's material: a block that behaves like it, in the nearest colour.
fn nearest(material: &Material, wanted: [u8; 3]) -> Block<'static> {
    let closest = |choices: &[(&'static str, [u8; 3])]| {
        // The eye minds green most. Unweighted, a bright red is nearer to orange than to red.
        let distance = |colour: [u8; 3]| -> u32 {
            let gap = |n: usize| u32::from(colour[n].abs_diff(wanted[n])).pow(2);
            2 * gap(0) + 4 * gap(1) + 3 * gap(2)
        };
        choices.iter().map(|&(name, colour)| (distance(colour), name)).min().unwrap_or((0, AIR))
    };
    let (dye, earth) = (closest(&DYES), closest(&EARTHS));
    let (is_seen, shines) = (material.look != Look::Invisible, material.emission != [0; 3]);
    let is_solid = material.kind.blocks_bodies();
    match material.kind {
        Kind::Untouched => Block::Fixed("structure_void"),
        Kind::Water => Block::Fixed("water[level=0]"),
        Kind::Lava => Block::Fixed("lava[level=0]"),
        Kind::Climbable => Block::Vine,
        _ if is_solid && !is_seen => Block::Fixed("barrier"),
        _ if is_solid && shines => Block::Fixed(closest(&LAMPS).1),
        _ if is_solid && material.opacity < u8::MAX => Block::Dyed(dye.1, "stained_glass"),
        _ if is_solid && earth < dye => Block::Fixed(earth.1),
        _ if is_solid => Block::Dyed(dye.1, "concrete"),
        _ if shines => Block::Fixed("light[level=12]"),
        _ if is_seen => Block::Dyed(dye.1, CARPET),
        _ => Block::Fixed(AIR),
    }
}
