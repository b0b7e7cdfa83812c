use tomb_core::{MaterialId, Materials, theme::ShortName};

/// What a player can carry. Gold is blocks of gold, and a torch is a block too.
/// [`Rules::items`](crate::Rules::items) says what each is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// The tool that every player starts with.
    Pickaxe,
    /// A block of the game's world, which can be placed.
    Block(MaterialId),
    /// One of your own that needs no more than a number.
    Custom(u32),
    /// Any other, such as `sword`.
    Named(ShortName),
}

impl Item {
    /// For a constant. It panics unless the name is a [`ShortName`].
    pub const fn named(name: &'static str) -> Self {
        match name.as_bytes() {
            b"pickaxe" => Self::Pickaxe,
            _ => Self::Named(ShortName::of(name)),
        }
    }

    /// `pickaxe`, the name of the material, `custom`, or its own name.
    pub fn name<'a>(&'a self, materials: &'a Materials) -> &'a str {
        match self {
            Self::Pickaxe => "pickaxe",
            Self::Block(material) => &materials[*material].name,
            Self::Custom(_) => "custom",
            Self::Named(name) => name.as_str(),
        }
    }
}

crate::save::variants!(Item, "an item";
    0 => Pickaxe, 1 => Block(id), 2 => Custom(number), 3 => Named(name)
);
