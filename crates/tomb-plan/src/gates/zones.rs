//! The parts of a tomb that its required gates lead to.

use tomb_core::Floor;

use crate::{FloorLayout, Gate, Plan, Square, maze::distances::Distances};

/// The squares of one floor that are reached with the same required gates open.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// The floor that it is on.
    pub floor: Floor,
    /// How many required gates have to be open to reach it.
    pub stage: u32,
    /// Row by row.
    pub squares: Vec<Square>,
}

impl Plan {
    /// The gates, from the top floor down. The vault's offering door is not among them.
    pub fn gates(&self) -> &[Gate] {
        &self.parts().gates
    }

    /// The required gates in the order of their [stages](Gate::stage), each with its place in
    /// [`gates`](Self::gates). To solve the tomb, visit the needs of each in turn.
    pub fn solution(&self) -> impl Iterator<Item = (usize, &Gate)> {
        self.gates().iter().enumerate().filter(|(_, gate)| gate.required)
    }

    /// The zones, in the order in which they are reached. A square that no way leads to is in none.
    pub fn zones(&self) -> Vec<Zone> {
        let (mut zones, mut stage) = (Vec::new(), 0);
        for floor in self.floors() {
            let gates =
                Vec::from_iter(self.gates().iter().filter(|gate| gate.floor == floor.floor()));
            let last = stage + gates.iter().filter(|gate| gate.required).count() as u32;
            let mut is_zoned = vec![false; floor.grid().count()];
            for stage in stage..=last {
                let ways = ways_at(floor, &gates, stage);
                let all = floor.grid().squares().iter().zip(&mut is_zoned);
                let new = all.filter_map(|(square, is_zoned)| {
                    (ways.to(square).is_some() && !std::mem::replace(is_zoned, true))
                        .then_some(square)
                });
                zones.push(Zone { floor: floor.floor(), stage, squares: new.collect() });
            }
            stage = last;
        }
        zones
    }
}

/// From the stairs that arrive, with the gates open that can be by a stage.
fn ways_at(floor: &FloorLayout, gates: &[&Gate], stage: u32) -> Distances {
    let mut layout = floor.clone();
    for gate in gates.iter().filter(|gate| gate.stage.saturating_add(gate.required.into()) > stage)
    {
        let before = floor.grid().square_at(gate.front());
        before.into_iter().for_each(|square| layout.disconnect(square, gate.facing.opposite()));
    }
    Distances::over(&layout, [floor.stairs_up().foot()], |_| true, &[])
}
