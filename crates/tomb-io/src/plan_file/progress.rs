//! Gates and containers, since version 2.

use serde::{Deserialize, Serialize};
use tomb_core::{Facing, Floor, IVec3};
use tomb_plan::{Container, ContainerKind, Cycle, Gate, GateKind, Sign};

use super::{fields::BoxRecord, names::Name};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a gate")]
pub(super) struct GateRecord {
    kind: Name<GateKind>,
    bounds: BoxRecord,
    needs: Vec<[i32; 3]>,
    required: bool,
    stage: u32,
    facing: Name<Facing>,
    floor: u16,
    sign: Option<Name<Sign>>,
    cycle: Option<Name<Cycle>>,
}

impl GateRecord {
    pub(super) fn of(gate: &Gate) -> Self {
        Self {
            kind: Name(gate.kind),
            bounds: gate.bounds.into(),
            needs: gate.needs.iter().map(IVec3::to_array).collect(),
            required: gate.required,
            stage: gate.stage,
            facing: Name(gate.facing),
            floor: gate.floor.0,
            sign: gate.sign.map(Name),
            cycle: gate.cycle.map(Name),
        }
    }

    pub(super) fn restore(self) -> Gate {
        let mut gate = Gate::new(self.kind.0, self.bounds.into(), self.facing.0, Floor(self.floor));
        gate.needs = self.needs.into_iter().map(IVec3::from).collect();
        (gate.required, gate.stage) = (self.required, self.stage);
        (gate.sign, gate.cycle) = (self.sign.map(|it| it.0), self.cycle.map(|it| it.0));
        gate
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a container as [kind, at, front, floor, items]")]
pub(super) struct ContainerRecord(Name<ContainerKind>, [i32; 3], [i32; 3], u16, Vec<(String, u32)>);

impl ContainerRecord {
    pub(super) fn of(it: &Container) -> Self {
        Self(Name(it.kind), it.at.into(), it.front.into(), it.floor.0, it.items.clone())
    }

    pub(super) fn restore(self) -> Container {
        let Self(Name(kind), at, front, floor, items) = self;
        let mut container = Container::new(kind, at, front, Floor(floor));
        container.items = items;
        container
    }
}
