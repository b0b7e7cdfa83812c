//! The needs that the players have visited, and the gates that those open.

use tomb_core::{CellBox, IVec3, MaterialKind, Vec3};
use tomb_plan::{Gate, GateKind, Plan};
use tomb_voxel::World;

use super::{Game, quest};
use crate::{Event, LoadError, Player, arena::Arena, save::record, world::space::soles_in};

/// Metres along the ground within which a need is visited. A secret wall's is not found by walking past.
const REACH: f32 = 1.2;
const SECRET_REACH: f32 = 0.7;
/// Metres from a key door at which the party's keys open it.
const KEY_REACH: f32 = 4.0;

/// A gate of the plan, and how far the players have got with it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GateState<'a> {
    /// Its place in [`Plan::gates`].
    pub number: usize,
    /// What the plan says of it.
    pub gate: &'a Gate,
    /// Whether its blocks are gone.
    pub is_open: bool,
    /// Whether it is beside ground that has been [seen](Game::exploration). A secret wall is not
    /// seen until it is open.
    pub is_seen: bool,
    visited: u16,
}

impl GateState<'_> {
    /// Those of its needs that no player has visited. The party holds the key of each of the others.
    pub fn missing(&self) -> impl Iterator<Item = IVec3> {
        let needs = self.gate.needs.iter().enumerate();
        needs.filter(|(need, _)| self.visited >> need & 1 == 0).map(|(_, &cell)| cell)
    }
}

/// For each of the plan's gates, a bit for each need that has been visited, and whether it is open.
#[derive(Debug, Default)]
pub(crate) struct Gates(Vec<(u16, bool)>);

record!(Gates { 0 });

impl Gates {
    pub(crate) fn new(plan: &Plan) -> Self {
        Self(vec![(0, false); plan.gates().len()])
    }

    pub(crate) fn check(&self, plan: &Plan) -> Result<(), LoadError> {
        LoadError::unless(self.0.len() == plan.gates().len(), "the gates are not the plan's")
    }

    pub(crate) fn react(&mut self, player: &Player, Arena { plan, world, events, .. }: &mut Arena) {
        let all = plan.gates().iter().zip(&mut self.0).enumerate();
        for (number, (gate, (visited, is_open))) in all.filter(|(_, (_, state))| !state.1) {
            let reach = if gate.kind == GateKind::SecretWall { SECRET_REACH } else { REACH };
            for (need, &cell) in gate.needs.iter().enumerate() {
                if *visited >> need & 1 == 0 && is_near(player.feet(), soles_in(world, cell), reach)
                {
                    *visited |= 1 << need;
                    let [before, after] = gate.need_materials();
                    replace(world, cell, before, after);
                    events.push(Event::Visited { player: player.id(), gate: number, need });
                }
            }
            let is_at_hand = || is_near(player.feet(), soles_in(world, gate.front()), KEY_REACH);
            if visited.count_ones() as usize >= gate.needs.len()
                && (gate.kind != GateKind::KeyDoor || is_at_hand())
            {
                *is_open = true;
                quest::clear(world, gate.bounds, MaterialKind::Gate);
                events.push(Event::GateOpened(number));
            }
        }
    }
}

/// `reach` is along the ground. A jump does not pass over a thing.
pub(super) fn is_near(feet: Vec3, thing: Vec3, reach: f32) -> bool {
    (-0.6..1.5).contains(&(feet.y - thing.y))
        && (feet - thing).with_y(0.0).length_squared() <= reach * reach
}

/// Swaps one material for another, if the cell still has the first.
pub(super) fn replace(world: &mut World, cell: IVec3, before: &str, after: &str) {
    let id = world
        .materials()
        .id(after)
        .filter(|_| before != after && world.material_at(cell).name == before);
    id.map(|id| world.place(cell, id));
}

impl Game {
    /// The plan's gates, in its order.
    pub fn gates(&self) -> impl Iterator<Item = GateState<'_>> {
        (0..self.plan().gates().len()).filter_map(|number| self.gate(number))
    }

    /// The one at this place in [`Plan::gates`].
    pub fn gate(&self, number: usize) -> Option<GateState<'_>> {
        let (gate, &(visited, is_open)) =
            (self.plan().gates().get(number)?, self.gates.0.get(number)?);
        let sill = CellBox::cell(gate.front() - gate.facing.step());
        let mut sides = sill.grown(gate.facing.step().abs()).cells();
        let is_seen = is_open
            || gate.kind != GateKind::SecretWall
                && sides.any(|cell| self.exploration.contains(cell));
        Some(GateState { number, gate, is_open, is_seen, visited })
    }
}
