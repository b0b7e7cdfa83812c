use tomb_core::{MaterialId, Materials};

use crate::Tool;

/// What a player can carry. Gold is blocks of gold, and a torch is a block too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// The tool that every player starts with.
    Pickaxe,
    /// A block of the game's world, which can be placed.
    Block(MaterialId),
    /// One of your own, with your own number.
    Custom(u32),
}

impl Item {
    /// What a swing is made with while it is held.
    pub fn tool(self) -> Tool {
        if self == Self::Pickaxe { Tool::Pickaxe } else { Tool::Hands }
    }

    /// `pickaxe`, the name of the material, or `custom`.
    pub fn name(self, materials: &Materials) -> &str {
        match self {
            Self::Pickaxe => Tool::Pickaxe.name(),
            Self::Block(material) => &materials[material].name,
            Self::Custom(_) => "custom",
        }
    }
}

crate::save::variants!(Item, "an item"; 0 => Pickaxe, 1 => Block(id), 2 => Custom(number));
