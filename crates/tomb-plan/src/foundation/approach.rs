//! The stair from the forecourt to the host's ground.

use std::collections::BTreeSet;

use tomb_core::{Body, CellBox, Facing, Floor, IVec3, Marker, MarkerKind};

use super::{
    FoundationError, Host, LONGEST_APPROACH, MOST_RELIEF,
    pads::{Pad, Precinct, Role, graded},
};

/// Steps in each flight.
const FLIGHT: i32 = 6;
/// Cells of landing after each flight, and how much a cell of such a stair counts against it.
const GAITS: [(i32, i32); 2] = [(3, 1), (0, 3)];
/// The ways that it can lead, and how much a cell counts against each.
const WAYS: [(Facing, i32); 3] = [(Facing::South, 1), (Facing::East, 2), (Facing::West, 2)];
/// Cells from the works that a body must be able to walk, so that the foot is in no pit and on no
/// pinnacle.
const CLEAR: i32 = 12;

pub(super) struct Approach {
    /// The terrace and the forecourt, and then each step.
    pub(super) pads: Vec<Pad>,
    pub(super) foot: Marker,
}

impl Approach {
    /// Prefers a stair that leads straight on and has landings, unless another is much shorter.
    pub(super) fn shortest(precinct: &Precinct, host: &Host) -> Result<Self, FoundationError> {
        let mut choices = Vec::new();
        for (way, way_cost) in WAYS {
            for (landing, gait_cost) in GAITS {
                // A short stair is never so much better that it is worth turning aside for.
                let cost = |length: i32| (length + FLIGHT) * way_cost * gait_cost;
                choices.extend(
                    (1..=LONGEST_APPROACH).map(|length| (cost(length), way, landing, length)),
                );
            }
        }
        choices.sort();
        let mut stairs = choices.into_iter().filter_map(|(_, way, landing, length)| {
            Self::new(precinct, host, way, landing, length)
        });
        let from = host.frame.cell(precinct.landing.centre());
        stairs.find(|stair| stair.leads_away(host)).ok_or(FoundationError::NoApproach { from })
    }

    /// `None` if it is too short to get to the height of the ground at its end.
    fn new(
        precinct: &Precinct,
        host: &Host,
        way: Facing,
        landing: i32,
        length: i32,
    ) -> Option<Self> {
        let (court, step) = (precinct.forecourt, way.step());
        // The columns just outside the forecourt on that side.
        let edge = court.moved(step * court.size()).intersection(court.moved(step));
        let lane = precinct.landing.union(precinct.landing.moved(step * court.size()));
        let row = |number: i32| edge.intersection(lane).moved(step * number);
        let steps_in = |rows: i32| {
            rows / (FLIGHT + landing) * FLIGHT + (rows % (FLIGHT + landing)).min(FLIGHT)
        };

        let foot = row(length).centre();
        let rise = host.height(foot);
        (rise.abs() <= steps_in(length).min(MOST_RELIEF)).then(|| {
            let steps = (0..length).map(|number| Pad {
                columns: row(number),
                level: rise.signum() * steps_in(number + 1).min(rise.abs()),
                role: Role::Stair,
            });
            Self {
                pads: precinct.pads().into_iter().chain(steps).collect(),
                foot: Marker::new(
                    MarkerKind::Approach,
                    foot.with_y(rise),
                    way.opposite(),
                    Floor(0),
                ),
            }
        })
    }

    /// Whether a body can walk from the foot until it is clear of the works, and back, on ground that
    /// they leave as it was.
    fn leads_away(&self, host: &Host) -> bool {
        let start = self.foot.at.with_y(0);
        let near = CellBox::cell(start).grown([2 * CLEAR, 0, 2 * CLEAR]);
        let (mut open, mut seen) = (vec![start], BTreeSet::from([start.to_array()]));
        while let Some(at) = open.pop() {
            let column = graded(&self.pads, at, host.height(at));
            if column.role != Role::Land {
                continue;
            } else if column.distance >= CLEAR {
                return true;
            }
            let is_a_step = |&to: &IVec3| {
                near.contains(to)
                    && (host.height(to) - column.ground).abs() <= Body::STANDARD.step.into()
            };
            let beside = Facing::ALL.map(|way| at + way.step()).into_iter();
            open.extend(beside.filter(is_a_step).filter(|to| seen.insert(to.to_array())));
        }
        false
    }

    /// The columns on both sides of the last step.
    pub(super) fn newels(&self) -> [IVec3; 2] {
        let last = self.pads[self.pads.len() - 1].columns;
        let across = self.foot.facing.turned(1).step().abs();
        [last.min - across, last.max - 1 + across]
    }
}
