use tomb_core::{MaterialId, Materials};

use crate::{LoadError, Reader, Saved, Tool, Writer};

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

impl Saved for Item {
    fn save(&self, out: &mut Writer) {
        match self {
            Self::Pickaxe => out.put(&0_u8),
            Self::Block(material) => out.put(&1_u8).put(material),
            Self::Custom(number) => out.put(&2_u8).put(number),
        };
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        match from.take::<u8>()? {
            0 => Ok(Self::Pickaxe),
            1 => from.take().map(Self::Block),
            2 => from.take().map(Self::Custom),
            _ => Err(LoadError::damaged("an item is of no known sort")),
        }
    }
}
