//! The settings of what there is to solve and to find.

use std::collections::BTreeMap;

use crate::ContainerKind;

/// The gates. A tomb that is too small for them all has fewer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GateSettings {
    /// Whether there are any. The vault's offering door is not one of them.
    pub enabled: bool,
    /// How many key doors and lever gates are required, one after another: 0 to 64. The others guard
    /// treasure.
    pub depth: u32,
    /// How many key doors there are, 0 to 32.
    pub key_doors: u32,
    /// How many gates there are that a lever or some plates open, 0 to 32.
    pub lever_gates: u32,
    /// How many short cuts there are that open from behind, 0 to 32.
    pub barred_doors: u32,
    /// How many secret walls there are, 0 to 32.
    pub secret_walls: u32,
}

/// What containers hold. A table gives the mean number of each item, from 0 to 1,000, in a container
/// on the route of the top floor. Each bonus, from 0 to 10, adds that many times as much.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LootSettings {
    /// The table for chests.
    pub chest: BTreeMap<String, f64>,
    /// The table for urns.
    pub urn: BTreeMap<String, f64>,
    /// The table for sarcophagi.
    pub sarcophagus: BTreeMap<String, f64>,
    /// The bonus on the last floor. Those above get their share of it.
    pub depth_bonus: f64,
    /// The bonus at 12 squares or more from the route. Nearer places get their share of it.
    pub distance_bonus: f64,
    /// The bonus in a closet behind a gate.
    pub gate_bonus: f64,
}

impl LootSettings {
    /// The table for one kind of container.
    pub fn table(&self, kind: ContainerKind) -> &BTreeMap<String, f64> {
        match kind {
            ContainerKind::Chest => &self.chest,
            ContainerKind::Urn => &self.urn,
            ContainerKind::Sarcophagus => &self.sarcophagus,
        }
    }
}

impl Default for GateSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            depth: 6,
            key_doors: 4,
            lever_gates: 4,
            barred_doors: 5,
            secret_walls: 4,
        }
    }
}

impl Default for LootSettings {
    fn default() -> Self {
        let table = |entries: &[(&str, f64)]| {
            entries.iter().map(|&(item, mean)| (item.to_owned(), mean)).collect()
        };
        Self {
            chest: table(&[("coins", 2.0), ("draught", 0.1), ("bomb", 0.08), ("sword", 0.02)]),
            urn: table(&[("coins", 1.0), ("draught", 0.1), ("torch", 0.5)]),
            sarcophagus: table(&[("coins", 4.0), ("bomb", 0.1), ("sword", 0.06)]),
            depth_bonus: 1.0,
            distance_bonus: 1.0,
            gate_bonus: 5.0,
        }
    }
}
