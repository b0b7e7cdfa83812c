//! The checks of gates and containers.

use tomb_core::CellBox;

use super::{PartsError, PlanParts, box_within, cell_within, each, require, tomb::MOST_POINTS};
use crate::Allowed;

const MOST_GATES: usize = 256;
const GATE_VOLUME: u64 = 1024;
const MOST_NEEDS: usize = 16;
const MOST_ITEMS: usize = 256;

impl PlanParts {
    pub(super) fn check_progress(&self, near: CellBox) -> Result<(), PartsError> {
        let mut stage = 0;
        each("gates", &self.gates, MOST_GATES, |gate| {
            let (cells, needs) = (gate.bounds.volume(), gate.needs.len());
            box_within(gate.bounds, near)?;
            require(
                (1..=GATE_VOLUME).contains(&cells),
                format_args!("it has {cells} cells, but must have 1 to {GATE_VOLUME}"),
            )?;
            require(
                (1..=MOST_NEEDS).contains(&needs),
                format_args!("it has {needs} needs, but must have 1 to {MOST_NEEDS}"),
            )?;
            gate.needs.iter().try_for_each(|&need| cell_within(need, near))?;
            require(
                !gate.required || gate.stage == stage,
                format_args!("its stage is {}, after {stage} required gates", gate.stage),
            )?;
            stage += u32::from(gate.required);
            self.check_floor(gate.floor)
        })?;
        each("containers", &self.containers, MOST_POINTS, |container| {
            let is_sound = |(name, _): &(String, u32)| name.len() <= Allowed::MAX_TEXT;
            require(
                container.items.len() <= MOST_ITEMS && container.items.iter().all(is_sound),
                format_args!(
                    "it may have {MOST_ITEMS} items, with names of {} bytes",
                    Allowed::MAX_TEXT
                ),
            )?;
            [container.at, container.front].into_iter().try_for_each(|at| cell_within(at, near))?;
            self.check_floor(container.floor)
        })
    }
}
