//! What items are like.

use std::{collections::BTreeMap, time::Duration};

use tomb_core::{Materials, theme::ShortName};

use crate::{GameError, Item, Rules, Tool, save::record};

/// An item, as [`Rules::items`] has it under its name.
///
/// ```
/// use tomb_game::{ItemSettings, Rules, Tool};
///
/// let (mut rules, mut spear) = (Rules::default(), ItemSettings::new("sword"));
/// (spear.stack, spear.tool) = (1, Some(Tool::new(35, 7.0, 2.0)));
/// rules.items.insert("spear".into(), spear);
/// rules.kit.push(("spear".into(), 1));
/// assert_eq!(rules.validate(), Ok(()));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemSettings {
    /// The name of its model, for your renderer. The viewer looks it up in the theme's items.
    pub look: String,
    /// What a HUD calls it. If empty, as by default, that is up to the viewer.
    pub title: String,
    /// The most that one slot holds, from 1. The default is 64.
    pub stack: u16,
    /// What it strikes with. With none, as by default, it strikes like the item `hand`.
    pub tool: Option<Tool>,
    /// Hit points that [using](crate::Input::use_item) it gives back, which uses it up.
    pub heals: u32,
    /// With this, using it throws it.
    pub bomb: Option<BombSettings>,
    /// Whether any use takes one away: for an effect that your own [system](crate::GameSystem) gives.
    pub is_consumed: bool,
}

record!(ItemSettings { look, title, stack, tool, heals, bomb, is_consumed });

impl ItemSettings {
    pub(crate) const STACK: u16 = 64;

    /// One that has a look, and does nothing.
    pub fn new(look: impl Into<String>) -> Self {
        let (look, title) = (look.into(), String::new());
        Self {
            look,
            title,
            stack: Self::STACK,
            tool: None,
            heals: 0,
            bomb: None,
            is_consumed: false,
        }
    }

    pub(super) fn ours() -> BTreeMap<String, Self> {
        let tool = |name, tool| Self { stack: 1, tool: Some(tool), ..Self::new(name) };
        let bomb = BombSettings { damage: 120, crater: 2.6, ..BombSettings::default() };
        let items = [
            tool("hand", Tool::HAND),
            tool("pickaxe", Tool { mining: 10, ..Tool::new(25, 5.0, 4.0) }),
            tool("sword", Tool::new(45, 5.0, 4.0)),
            Self { stack: 8, heals: 50, ..Self::new("draught") },
            Self { stack: 8, bomb: Some(bomb), ..Self::new("bomb") },
        ];
        items.into_iter().map(|item| (item.look.clone(), item)).collect()
    }
}

/// An item that is thrown, and explodes. It hurts players too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BombSettings {
    /// Hit points at the centre of the blast. The default is 0.
    pub damage: u32,
    /// Metres at which that has fallen to nothing: 0.1 to 32. The default is 5.
    pub radius: f32,
    /// The radius of its crater: 0, as by default, to 8.
    pub crater: f32,
    /// The hardest block that it breaks. The default of 40 breaks paving, but not granite.
    pub power: u16,
    /// From the throw to the blast: up to a minute. The default is 2 s.
    pub fuse: Duration,
}

record!(BombSettings { damage, radius, crater, power, fuse });

impl Default for BombSettings {
    fn default() -> Self {
        Self { damage: 0, radius: 5.0, crater: 0.0, power: 40, fuse: Duration::from_secs(2) }
    }
}

impl Rules {
    /// The block of a name or, if there is no such material, the item.
    pub(crate) fn item(&self, name: &str, materials: &Materials) -> Result<Item, GameError> {
        let named = ShortName::new(name).filter(|_| self.items.contains_key(name)).map(Item::Named);
        let item = if name == Item::Pickaxe.name(materials) { Some(Item::Pickaxe) } else { named };
        let block = materials.id(name).map(Item::Block);
        block.or(item).ok_or_else(|| GameError::UnknownMaterial(name.to_owned()))
    }

    /// What a player strikes with who holds no tool.
    pub(crate) fn hand(&self) -> Tool {
        self.items.get("hand").and_then(|hand| hand.tool).unwrap_or(Tool::HAND)
    }
}
