use tomb_core::{Material, MaterialId, MaterialKind as Kind, Materials, Model, Pattern};

/// Declares the tomb's materials. Each field's name is the material's name.
macro_rules! palette {
    ($($name:ident: $kind:ident $(.$method:ident($($argument:expr),*))*,)*) => {
        /// The ids of the tomb's materials in the table that comes with it.
        #[derive(Clone, Copy)]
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

palette! {
    sandstone: Solid.with_pattern(Pattern::Ashlar, [194, 152, 108]).with_hardness(20),
    rock: Solid.with_pattern(Pattern::Courses, [142, 128, 112]).with_hardness(40),
    granite: Solid.with_pattern(Pattern::Granite, [128, 98, 92]).with_hardness(60),
    limestone: Solid.with_pattern(Pattern::Ashlar, [218, 196, 160]),
    basalt: Solid.with_pattern(Pattern::Granite, [74, 74, 80]).with_hardness(60),
    paving: Solid.with_pattern(Pattern::Paving, [168, 148, 120]).with_hardness(40),
    cracked_slab: Crumbling.with_pattern(Pattern::Cracked, [176, 150, 116]).with_hardness(10),
    gold: Solid.with_pattern(Pattern::Metal, [240, 178, 62]),
    glyphs: Solid.with_pattern(Pattern::Glyphs, [214, 186, 138]),
    frieze: Solid.with_pattern(Pattern::Frieze, [222, 204, 168]),
    stars: Solid.with_pattern(Pattern::Stars, [34, 58, 132]),
    lapis: Solid.with_pattern(Pattern::Granite, [52, 76, 140]),
    faience: Solid.with_pattern(Pattern::Tiles, [70, 156, 176]),
    ochre: Solid.with_pattern(Pattern::Panels, [164, 74, 50]),
    column: Solid.with_pattern(Pattern::Reeds, [214, 190, 146]),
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
    jackal: Solid.with_model(Model::Jackal, [36, 36, 42]).with_hardness(60),
    mummy: Decor.with_model(Model::Mummy, [206, 194, 164]).with_hardness(10),
    effigy: Decor.with_model(Model::Effigy, [244, 190, 70]).with_hardness(120),
}

/// The table of all materials that tombs are made of. Every plan's blueprint uses these ids.
pub fn materials() -> Materials {
    Palette::new().1
}
