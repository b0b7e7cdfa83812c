use tomb_core::{
    Material, MaterialId, MaterialKind as Kind, Materials, Model, Orientation, Pattern,
    theme::ShortName,
};

/// Declares the tomb's materials. Each field's name is the material's name.
macro_rules! palette {
    ($($name:ident: $kind:ident $(.$method:ident($($argument:expr),*))*,)*) => {
        /// The ids of the tomb's materials in the table that comes with it.
        #[derive(Clone, Copy)]
        #[expect(dead_code, reason = "only a game places some, such as bedrock and an open chest")]
        pub(crate) struct Palette {
            $(pub(crate) $name: MaterialId,)*
        }

        impl Palette {
            pub(crate) fn new() -> (Self, Materials) {
                let mut table = Materials::new();
                let palette = Self {$(
                    $name: table
                        .add(Material::new(stringify!($name), Kind::$kind)$(.$method($($argument),*))*)
                        .expect("field names are distinct"),
                )*};
                (palette, table)
            }
        }
    };
}

const fn pattern(name: &'static str) -> Pattern {
    Pattern::named(ShortName::of(name))
}

const fn model(name: &'static str, orientation: Orientation) -> Model {
    Model::named(ShortName::of(name), orientation)
}

// The looks are those of the theme `egypt`, for hosts that use no theme.
palette! {
    sandstone: Solid.with_pattern(Pattern::Ashlar, [194, 152, 108]).with_hardness(20),
    rock: Solid.with_pattern(Pattern::Courses, [142, 128, 112]).with_hardness(40),
    granite: Solid.with_pattern(Pattern::Granite, [128, 98, 92]).with_hardness(60),
    limestone: Solid.with_pattern(Pattern::Ashlar, [218, 196, 160]),
    basalt: Solid.with_pattern(Pattern::Granite, [74, 74, 80]).with_hardness(60),
    paving: Solid.with_pattern(Pattern::Paving, [168, 148, 120]).with_hardness(40),
    cracked_slab: Crumbling.with_pattern(Pattern::Cracked, [176, 150, 116]).with_hardness(10),
    gold: Solid.with_pattern(Pattern::Metal, [240, 178, 62]),
    glyphs: Solid.with_pattern(pattern("glyphs"), [214, 186, 138]),
    frieze: Solid.with_pattern(Pattern::Frieze, [222, 204, 168]),
    stars: Solid.with_pattern(Pattern::Stars, [34, 58, 132]),
    lapis: Solid.with_pattern(Pattern::Granite, [52, 76, 140]),
    faience: Solid.with_pattern(Pattern::Tiles, [70, 156, 176]),
    ochre: Solid.with_pattern(Pattern::Panels, [164, 74, 50]),
    column: Solid.with_pattern(pattern("reeds"), [214, 190, 146]),
    sarcophagus: Solid.with_pattern(Pattern::Panels, [40, 56, 116]).with_hardness(120),
    coins: Decor.with_model(Model::Hoard, [240, 186, 72]).with_hardness(10),
    water: Water.with_pattern(Pattern::Waves, [60, 150, 190]).with_opacity(130).with_emission([2, 6, 8]),
    torch: Decor.with_model(Model::Torch, [96, 66, 40]).with_emission([13, 11, 8]).with_hardness(1),
    brazier: Decor.with_model(Model::Brazier, [128, 86, 44]).with_emission([14, 12, 9]),
    spirit_flame: Decor.with_model(Model::Brazier, [150, 156, 168]).with_emission([7, 12, 14]),
    grave_flame: Decor.with_model(Model::Brazier, [84, 92, 88]).with_emission([10, 12, 10]),
    urn: Decor.with_model(Model::Urn, [190, 120, 76]).with_hardness(1),
    chest: Solid.with_model(Model::Chest, [104, 62, 36]),
    statue: Solid.with_model(Model::Statue, [176, 132, 96]).with_hardness(60),
    jackal: Solid.with_model(model("jackal", Orientation::OffWall), [36, 36, 42]).with_hardness(60),
    mummy: Decor.with_model(model("mummy", Orientation::OffWall), [206, 194, 164]).with_hardness(10),
    effigy: Decor.with_model(Model::Effigy, [244, 190, 70]).with_hardness(120),
    arrow_slit: Solid.with_pattern(Pattern::Slit, [150, 132, 112]).with_hardness(60),
    siltstone: Solid.with_pattern(Pattern::Bedding, [192, 150, 106]).with_hardness(20),
    slate: Solid.with_pattern(Pattern::Crag, [134, 130, 126]).with_hardness(40),
    gneiss: Solid.with_pattern(Pattern::Crag, [142, 112, 106]).with_hardness(60),
    chalk: Solid.with_pattern(Pattern::Bedding, [222, 210, 186]).with_hardness(20),
    ironstone: Solid.with_pattern(Pattern::Bedding, [160, 96, 62]).with_hardness(60),
    shale: Solid.with_pattern(Pattern::Bedding, [88, 92, 104]).with_hardness(20),
    scoria: Solid.with_pattern(Pattern::Crag, [78, 70, 70]).with_hardness(40),
    dripstone: Solid.with_pattern(Pattern::Flowstone, [206, 184, 148]),
    shingle: Solid.with_pattern(Pattern::Pebbles, [170, 150, 118]).with_hardness(10),
    moss: Solid.with_pattern(Pattern::Moss, [92, 126, 62]).with_hardness(10),
    stalactite: Decor.with_model(Model::Stalactite, [206, 184, 148]).with_hardness(10),
    stalagmite: Solid.with_model(Model::Stalagmite, [206, 184, 148]).with_hardness(10),
    crystals: Decor.with_model(Model::Crystals, [120, 226, 220]).with_emission([8, 13, 13]).with_hardness(10),
    glow_worms: Decor.with_model(Model::GlowWorms, [150, 240, 220]).with_emission([7, 10, 9]).with_hardness(1),
    vine: Climbable.with_model(Model::Vine, [84, 140, 58]).with_hardness(10),
    papyrus: Decor.with_model(model("papyrus", Orientation::Random), [110, 160, 70]).with_hardness(1),
    cascade: Decor.with_pattern(Pattern::Streaks, [190, 224, 240]).with_opacity(150).with_emission([9, 12, 13]).with_hardness(None),
    spray: Decor.with_model(Model::Spray, [214, 234, 244]).with_hardness(None),
    planks: Solid.with_model(Model::Planks, [150, 106, 64]).with_hardness(50),
    handrails: Decor.with_model(Model::Handrails, [186, 156, 104]).with_hardness(10),
    lava: Lava.with_pattern(Pattern::Crust, [255, 112, 20]).with_emission([15, 11, 7]),
    idol: Solid.with_model(Model::Idol, [244, 190, 70]).with_hardness(120),
    warded_stone: Solid.with_pattern(Pattern::Panels, [34, 32, 44]).with_hardness(None),
    offering_door: Door.with_pattern(pattern("seals"), [246, 190, 72]),
    sand: Solid.with_pattern(Pattern::Sand, [228, 184, 126]).with_hardness(10),
    red_sand: Solid.with_pattern(Pattern::Sand, [214, 156, 102]).with_hardness(10),
    gravel: Solid.with_pattern(Pattern::Pebbles, [216, 174, 124]).with_hardness(10),
    red_beds: Solid.with_pattern(Pattern::Bedding, [188, 126, 90]).with_hardness(20),
    boulder: Solid.with_pattern(Pattern::Crag, [170, 136, 108]).with_hardness(40),
    stones: Decor.with_model(Model::Stones, [170, 136, 108]).with_hardness(10),
    pyramidion: Decor.with_model(model("pyramidion", Orientation::OffWall), [240, 178, 62]),
    palm_trunk: Solid.with_model(model("palm_trunk", Orientation::OffWall), [138, 102, 68]).with_hardness(20),
    fronds: Decor.with_model(model("fronds", Orientation::Random), [98, 142, 56]).with_hardness(10),
    tussock: Decor.with_model(Model::Tussock, [156, 158, 84]).with_hardness(1),
    ribs: Decor.with_model(Model::Ribs, [240, 222, 184]).with_hardness(10),
    skull: Decor.with_model(Model::Skull, [240, 222, 184]).with_hardness(10),
    lamp: Decor.with_model(Model::Brazier, [84, 92, 88]).with_emission([10, 12, 10]),
    nest_fire: Solid.with_model(Model::Fire, [0; 3]).with_emission([12, 14, 10]).with_hardness(None),
    bedrock: Solid.with_pattern(Pattern::Granite, [40, 38, 42]).with_hardness(None),
    disc_door: Gate.with_pattern(pattern("disc"), [226, 72, 56]).with_emission([9, 7, 7]),
    triangle_door: Gate.with_pattern(pattern("triangle"), [72, 132, 240]).with_emission([7, 8, 9]),
    diamond_door: Gate.with_pattern(pattern("diamond"), [84, 206, 110]).with_emission([7, 9, 7]),
    cross_door: Gate.with_pattern(pattern("cross"), [238, 232, 220]).with_emission([8, 8, 8]),
    disc_key: Decor.with_model(model("disc_key", Orientation::OffWall), [226, 72, 56]).with_emission([13, 11, 11]).with_hardness(None),
    triangle_key: Decor.with_model(model("triangle_key", Orientation::OffWall), [72, 132, 240]).with_emission([11, 12, 13]).with_hardness(None),
    diamond_key: Decor.with_model(model("diamond_key", Orientation::OffWall), [84, 206, 110]).with_emission([11, 13, 11]).with_hardness(None),
    cross_key: Decor.with_model(model("cross_key", Orientation::OffWall), [238, 232, 220]).with_emission([12, 12, 12]).with_hardness(None),
    bars: Gate.with_model(model("bars", Orientation::AlongRow), [150, 104, 52]),
    barred_door: Gate.with_model(model("boards", Orientation::AlongRow), [128, 88, 52]),
    secret_wall: Gate.with_pattern(Pattern::Cracked, [194, 152, 108]),
    lever: Decor.with_model(model("lever", Orientation::OffWall), [150, 104, 52]).with_emission([12, 10, 8]).with_hardness(None),
    pulled_lever: Decor.with_model(model("pulled_lever", Orientation::OffWall), [150, 104, 52]).with_hardness(None),
    plate: Decor.with_model(model("plate", Orientation::OffWall), [150, 104, 52]).with_emission([12, 10, 8]).with_hardness(None),
    pressed_plate: Decor.with_model(model("pressed_plate", Orientation::OffWall), [150, 104, 52]).with_hardness(None),
    gate_stone: Solid.with_pattern(Pattern::Tiles, [226, 176, 84]).with_hardness(None),
    grate: Solid.with_model(model("grate", Orientation::OffWall), [150, 104, 52]).with_hardness(60),
    open_chest: Solid.with_model(model("open_chest", Orientation::OffWall), [104, 62, 36]),
    sealed_urn: Decor.with_model(model("sealed_urn", Orientation::OffWall), [190, 120, 76]).with_hardness(1),
    broken_urn: Decor.with_model(model("broken_urn", Orientation::OffWall), [190, 120, 76]).with_hardness(1),
    coffin: Solid.with_model(model("coffin", Orientation::OffWall), [52, 76, 140]).with_hardness(60),
    open_coffin: Solid.with_model(model("open_coffin", Orientation::OffWall), [52, 76, 140]).with_hardness(60),
}

/// The table of all materials that tombs, deserts and props are made of. Their blueprints all use
/// these ids.
pub fn materials() -> Materials {
    Palette::new().1
}
