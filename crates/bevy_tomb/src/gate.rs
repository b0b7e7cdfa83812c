use bevy_ecs::prelude::*;
use tomb_core::{MaterialId, MaterialKind, Terrain};
use tomb_plan::Gate;

use crate::TombWorld;

/// One of the plan's gates, as a child of the tomb. It stands in the middle of its sill, and its
/// `Transform` looks toward the side that is reached first.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "render", require(bevy::prelude::Visibility))]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct TombGate(pub Gate);

impl TombWorld {
    /// Turns a gate's blocks into air, which is reported as any edit is. Returns whether it had any.
    pub fn open_gate(&mut self, gate: &Gate) -> bool {
        let was_shut = self.is_shut(gate);
        for cell in gate.bounds.cells() {
            if self.kind_at(cell) == MaterialKind::Gate {
                self.place(cell, MaterialId::AIR).ok();
            }
        }
        was_shut
    }

    /// Whether any of a gate's blocks stand.
    pub fn is_shut(&self, gate: &Gate) -> bool {
        gate.bounds.cells().any(|cell| self.kind_at(cell) == MaterialKind::Gate)
    }
}
