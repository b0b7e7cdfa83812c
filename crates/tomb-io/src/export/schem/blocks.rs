//! Which Minecraft block stands for each material.

use tomb_core::{Look, Material, MaterialKind as Kind, Materials};

/// A block, or the rule that picks one. Minecraft drops or breaks what nothing holds.
#[derive(Clone, Copy)]
pub(super) enum Block {
    /// The same anywhere.
    Fixed(&'static str),
    /// The first on a whole block, and the second elsewhere.
    Standing(&'static str, &'static str),
    /// Under a whole block, and air elsewhere.
    Hanging(&'static str),
    /// A plant on the block that it grows in, and that block.
    Rooted(&'static str, &'static str),
    /// With a `facing` toward the open.
    Turned(&'static str),
    /// One of sixteen colours, and what is dyed in it. Only a carpet needs a floor.
    Dyed(&'static str, &'static str),
    Torch,
    Vine,
    Cascade,
}

pub(super) const AIR: &str = "air";
pub(super) const CARPET: &str = "carpet";

/// The block of each material of a table, by id.
pub(super) fn blocks_of(materials: &Materials) -> Vec<Block> {
    let ours = tomb_plan::materials();
    let block = |(_, material): (_, &Material)| {
        // A user's material may share a name with one of ours, or just a model.
        let alike = || {
            let all = ours.iter().map(|(_, material)| material);
            all.filter(|ours| (ours.kind, ours.look) == (material.kind, material.look))
        };
        let is_model = matches!(material.look, Look::Model(_));
        let twin = alike().find(|ours| ours.name == material.name);
        let twin = twin.or_else(|| alike().next().filter(|_| is_model));
        twin.and_then(|twin| named(&twin.name)).unwrap_or_else(|| nearest(material))
    };
    materials.iter().map(block).collect()
}

fn named(material: &str) -> Option<Block> {
    use Block::*;
    Some(match material {
        "untouched" => Fixed("structure_void"),
        // The handrails' own cell is the way between them.
        "air" | "spray" | "handrails" => Fixed(AIR),

        "sandstone" => Fixed("cut_sandstone"),
        "rock" => Fixed("stone_bricks"),
        "granite" => Fixed("polished_granite"),
        "limestone" => Fixed("smooth_sandstone"),
        "basalt" => Fixed("polished_deepslate"),
        "paving" => Fixed("polished_andesite"),
        "cracked_slab" => Fixed("cracked_stone_bricks"),
        "gold" | "idol" | "pyramidion" => Fixed("gold_block"),
        "glyphs" => Fixed("chiseled_sandstone"),
        "frieze" => Fixed("chiseled_red_sandstone"),
        "stars" => Fixed("blue_glazed_terracotta"),
        "lapis" => Fixed("lapis_block"),
        "faience" => Fixed("prismarine_bricks"),
        "ochre" => Fixed("red_terracotta"),
        "column" => Fixed("quartz_pillar[axis=y]"),
        "sarcophagus" => Fixed("blue_terracotta"),
        "arrow_slit" => Turned("dispenser"),
        "warded_stone" => Fixed("bedrock"),
        "offering_door" => Fixed("raw_gold_block"),

        "torch" => Torch,
        "brazier" => Fixed("campfire[lit=true]"),
        "spirit_flame" | "grave_flame" => Fixed("soul_campfire[lit=true]"),
        "coins" => Standing("light_weighted_pressure_plate", AIR),
        "urn" => Fixed("flower_pot"),
        "chest" => Turned("chest"),
        "statue" => Fixed("chiseled_quartz_block"),
        "jackal" => Fixed("chiseled_polished_blackstone"),
        "mummy" => Dyed("white", CARPET),
        "effigy" => Dyed("yellow", CARPET),
        "planks" => Fixed("spruce_slab[type=top]"),

        "siltstone" => Fixed("sandstone"),
        "slate" => Fixed("andesite"),
        "gneiss" => Fixed("granite"),
        "chalk" => Fixed("calcite"),
        "ironstone" => Fixed("terracotta"),
        "shale" => Fixed("deepslate[axis=y]"),
        "scoria" => Fixed("blackstone"),
        "dripstone" => Fixed("dripstone_block"),
        "shingle" | "gravel" => Standing("gravel", "cobblestone"),
        "moss" => Fixed("moss_block"),
        "stalactite" => Hanging("pointed_dripstone[thickness=tip,vertical_direction=down]"),
        "stalagmite" => {
            Standing("pointed_dripstone[thickness=tip,vertical_direction=up]", "dripstone_block")
        }
        "crystals" => Standing("amethyst_cluster[facing=up]", AIR),
        "glow_worms" => Hanging("glow_lichen[up=true]"),
        "vine" => Vine,
        "papyrus" => Rooted("fern", "moss_block"),
        "water" => Fixed("water[level=0]"),
        "cascade" => Cascade,
        "lava" => Fixed("lava[level=0]"),

        "sand" => Standing("sand", "sandstone"),
        "red_sand" => Standing("red_sand", "red_sandstone"),
        "red_beds" => Fixed("red_sandstone"),
        "boulder" => Fixed("cobblestone"),
        "stones" => Standing("stone_button[face=floor]", AIR),
        "palm_trunk" => Fixed("jungle_log[axis=y]"),
        "fronds" => Fixed("jungle_leaves[persistent=true]"),
        "tussock" => Rooted("dead_bush", "sand"),
        "ribs" => Fixed("bone_block[axis=y]"),
        "skull" => Fixed("skeleton_skull"),
        _ => return None,
    })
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
fn nearest(material: &Material) -> Block {
    let closest = |choices: &[(&'static str, [u8; 3])]| {
        // The eye minds green most. Unweighted, a bright red is nearer to orange than to red.
        let distance = |colour: [u8; 3]| -> u32 {
            let gap = |n: usize| u32::from(colour[n].abs_diff(material.colour[n])).pow(2);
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

#[cfg(test)]
mod tests {
    #[test]
    fn every_material_of_ours_has_a_block_picked_for_it() {
        for (_, material) in tomb_plan::materials().iter() {
            assert!(super::named(&material.name).is_some(), "{}", material.name);
        }
    }
}
