use std::ops::Index;

use strum::{VariantArray, VariantNames};

use crate::{Look, Model, Pattern};

/// A material's place in one [`Materials`] table. It means nothing in another table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MaterialId(u16);

impl MaterialId {
    /// In every table: a cell that nothing has painted. It leaves a host's world as it was.
    pub const UNTOUCHED: Self = Self(0);
    /// In every table: a cell that has been hollowed out.
    pub const AIR: Self = Self(1);

    /// The position in the table, for use as an index into your own arrays.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0
    }
}

/// How a material behaves. Rules ask for this and never for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MaterialKind {
    /// Nothing was painted here.
    Untouched,
    /// Open space.
    Air,
    /// Blocks bodies and carries them.
    Solid,
    /// Solid for now: a cracked slab. No route relies on one.
    Crumbling,
    /// The vault's door: solid until it is opened.
    Door,
    /// Still water.
    Water,
    /// A liquid that burns.
    Lava,
    /// Can be climbed.
    Climbable,
    /// Seen, but without collision.
    Decor,
    /// A shut gate: solid until each of its needs has been visited, and then air.
    Gate,
}

crate::names!(MaterialKind);

impl MaterialKind {
    /// Whether a body collides with it.
    #[inline]
    pub const fn blocks_bodies(self) -> bool {
        matches!(self, Self::Solid | Self::Crumbling | Self::Door | Self::Gate)
    }

    /// Whether there is nothing in the cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        matches!(self, Self::Untouched | Self::Air)
    }
}

/// What a material means to a game, whatever its look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Nothing.
    None,
    /// The vault's door takes it.
    Tribute,
    /// To take it wins the game.
    Treasure,
    /// It gets a brazier's marker in a room of your own.
    Brazier,
}

crate::names!(Role);

impl Role {
    /// The role of the tomb's material of this name, which any other of that name starts with too.
    pub fn default_for(name: &str) -> Self {
        match name {
            "gold" => Self::Tribute,
            "idol" | "effigy" => Self::Treasure,
            "brazier" => Self::Brazier,
            _ => Self::None,
        }
    }
}

/// What a block is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Material {
    /// The identity of the material. Give your own a prefix, as in `mygame:ice`.
    pub name: String,
    /// How it behaves.
    pub kind: MaterialKind,
    /// What it means to a game.
    pub role: Role,
    /// The damage that destroys a block, or `None` if nothing can.
    pub hardness: Option<u16>,
    /// The main colour, in sRGB.
    pub colour: [u8; 3],
    /// 255 hides what is behind a block and stops light. Less is translucent.
    pub opacity: u8,
    /// The red, green and blue light that it gives, each from 0 to 15: the cells that it reaches.
    /// More counts as 15.
    pub emission: [u8; 3],
    /// How it is drawn.
    pub look: Look,
}

impl Material {
    /// A plain grey material of this kind, with a hardness of 30 unless it is empty, liquid, a door or a gate.
    pub fn new(name: impl Into<String>, kind: MaterialKind) -> Self {
        use MaterialKind::{Door, Gate, Lava, Water};
        let unbreakable = matches!(kind, Water | Lava | Door | Gate);
        let name = name.into();
        Self {
            role: Role::default_for(&name),
            name,
            kind,
            hardness: (!kind.is_empty() && !unbreakable).then_some(30),
            colour: [150; 3],
            opacity: u8::MAX,
            emission: [0; 3],
            look: if kind.is_empty() { Look::Invisible } else { Look::Block(Pattern::Plain) },
        }
    }

    /// A plain grey solid.
    pub fn solid(name: impl Into<String>) -> Self {
        Self::new(name, MaterialKind::Solid)
    }

    /// Draws it as a block with this pattern and colour.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern, colour: [u8; 3]) -> Self {
        Self { look: Look::Block(pattern), colour, ..self }
    }

    /// Draws it as a model with this main colour.
    #[must_use]
    pub fn with_model(self, model: Model, colour: [u8; 3]) -> Self {
        Self { look: Look::Model(model), colour, ..self }
    }

    /// Sets [`hardness`](Self::hardness).
    #[must_use]
    pub fn with_hardness(self, hardness: impl Into<Option<u16>>) -> Self {
        Self { hardness: hardness.into(), ..self }
    }

    /// Sets [`opacity`](Self::opacity).
    #[must_use]
    pub fn with_opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Sets [`emission`](Self::emission).
    #[must_use]
    pub fn with_emission(self, emission: [u8; 3]) -> Self {
        Self { emission, ..self }
    }

    /// Whether a block of it stops light and hides the faces that touch it.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.opacity == u8::MAX && matches!(self.look, Look::Block(_))
    }
}

/// Why a material was not added to a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MaterialError {
    /// The table has a different material of this name.
    #[error("a different material is already named `{0}`")]
    NameTaken(String),
    /// Every id is in use.
    #[error("no room for `{0}`: a table holds at most 65,536 materials")]
    TableFull(String),
}

/// A table of materials, which starts with `untouched` and `air`.
///
/// Indexing with an id that the table does not have gives `untouched`; [`get`](Self::get) tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Materials(Vec<Material>);

impl Default for Materials {
    fn default() -> Self {
        Self::new()
    }
}

impl Materials {
    /// A table of just `untouched` and `air`.
    pub fn new() -> Self {
        let empty = [MaterialKind::Untouched, MaterialKind::Air];
        Self(empty.map(|kind| Material::new(kind.name(), kind)).to_vec())
    }

    /// Adds a material. Adding the very same one again gives the same id.
    pub fn add(&mut self, material: Material) -> Result<MaterialId, MaterialError> {
        match self.id(&material.name) {
            Some(id) if self[id] == material => Ok(id),
            Some(_) => Err(MaterialError::NameTaken(material.name)),
            None => {
                let Ok(index) = u16::try_from(self.0.len()) else {
                    return Err(MaterialError::TableFull(material.name));
                };
                self.0.push(material);
                Ok(MaterialId(index))
            }
        }
    }

    /// The same table after a change to each material but `untouched` and `air`. A material keeps
    /// its name, and so its id.
    #[must_use]
    pub fn changed(&self, mut change: impl FnMut(&mut Material)) -> Self {
        let mut table = self.clone();
        for (material, old) in table.0.iter_mut().zip(&self.0).skip(2) {
            change(material);
            material.name.clone_from(&old.name);
        }
        table
    }

    /// The id of the material with this name.
    pub fn id(&self, name: &str) -> Option<MaterialId> {
        self.iter().find(|(_, material)| material.name == name).map(|(id, _)| id)
    }

    /// The material with this id.
    #[inline]
    pub fn get(&self, id: MaterialId) -> Option<&Material> {
        self.0.get(usize::from(id.0))
    }

    /// Every material, in the order of the ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (MaterialId, &Material)> {
        self.0.iter().enumerate().map(|(index, material)| (MaterialId(index as u16), material))
    }
}

impl Index<MaterialId> for Materials {
    type Output = Material;

    #[inline]
    fn index(&self, id: MaterialId) -> &Material {
        self.get(id).unwrap_or(&self.0[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_an_identity() {
        let mut table = Materials::new();
        let ice = table.add(Material::solid("mygame:ice")).unwrap();
        assert_eq!(table.add(Material::solid("mygame:ice")), Ok(ice));
        assert_eq!(
            table.add(Material::solid("mygame:ice").with_hardness(1)),
            Err(MaterialError::NameTaken("mygame:ice".into()))
        );
        assert_eq!(table.id("air"), Some(MaterialId::AIR));
        assert_eq!(Materials::new().get(ice), None);
        assert_eq!(Materials::new()[ice].kind, MaterialKind::Untouched);
    }
}
