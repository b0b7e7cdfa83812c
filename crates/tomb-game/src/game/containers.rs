//! Chests, urns and sarcophagi, which open for a player who walks up to them.

use std::{collections::BTreeSet, time::Duration};

use tomb_core::{IVec3, Materials, Vec3};
use tomb_plan::{ContainerKind, Plan};

use super::gates;
use crate::{
    Event, GameError, LoadError, Player, Rules, Stack, arena::Arena, world::space::soles_in,
};

/// Metres from the place before a container within which it opens.
const REACH: f32 = 1.3;

/// A cell by its y, x and z, and a place in the plan's list.
type Entry = ([i32; 3], u32);

#[derive(Debug)]
pub(crate) struct Containers {
    /// Places in the plan's list, in order. They are all the state.
    pub(crate) opened: Vec<u32>,
    fronts: BTreeSet<Entry>,
    blocks: BTreeSet<Entry>,
}

impl Containers {
    pub(crate) fn new(plan: &Plan) -> Self {
        let all = (0..).zip(plan.containers());
        let fronts = all.clone().map(|(number, it)| (key(it.front), number)).collect();
        Self {
            opened: Vec::new(),
            fronts,
            blocks: all.map(|(number, it)| (key(it.at), number)).collect(),
        }
    }

    pub(crate) fn check(opened: &[u32], plan: &Plan) -> Result<(), LoadError> {
        let are_known = opened.iter().all(|&number| (number as usize) < plan.containers().len());
        LoadError::unless(
            are_known && opened.is_sorted_by(|a, b| a < b),
            "the containers are not the plan's",
        )
    }

    pub(crate) fn react(&mut self, player: &Player, arena: &mut Arena) {
        let cell = arena.world.cell_at(player.feet() + Vec3::Y * 0.1);
        let (first, last) = (
            key(cell.saturating_sub(IVec3::X).with_z(i32::MIN)),
            key(cell.saturating_add(IVec3::X).with_z(i32::MAX)),
        );
        for &([y, x, z], number) in self.fronts.range((first, 0)..=(last, u32::MAX)) {
            if gates::is_near(player.feet(), soles_in(&arena.world, IVec3::new(x, y, z)), REACH) {
                open(&mut self.opened, number, arena);
            }
        }
    }

    /// One that is mined or blasted spills its loot.
    pub(crate) fn lose_block(&mut self, cell: IVec3, arena: &mut Arena) {
        for &(_, number) in self.blocks.range((key(cell), 0)..=(key(cell), u32::MAX)) {
            open(&mut self.opened, number, arena);
        }
    }
}

fn key(cell: IVec3) -> [i32; 3] {
    [cell.y, cell.x, cell.z]
}

fn open(opened: &mut Vec<u32>, number: u32, arena: &mut Arena) {
    let Err(place) = opened.binary_search(&number) else { return };
    opened.insert(place, number);
    let container = arena.plan.containers()[number as usize].clone();
    gates::replace(
        &mut arena.world,
        container.at,
        container.kind.material(),
        container.kind.open_material(),
    );
    arena.events.push(Event::ContainerOpened(number as usize));
    let point = arena.world.centre_of(container.front);
    for (name, count) in container.items {
        if let Ok(item) = arena.rules.item(&name, arena.world.materials()) {
            arena.drop_items(Stack { item, count }, point, Duration::from_millis(200));
        }
    }
}

/// Checks that the rules or the world have each item that a plan's loot names.
pub(super) fn check_loot(
    plan: &Plan,
    rules: &Rules,
    materials: &Materials,
) -> Result<(), GameError> {
    let kinds = ContainerKind::ALL.iter().filter(|_| !plan.containers().is_empty());
    let tables = kinds
        .flat_map(|&kind| plan.settings().loot.table(kind).keys().map(move |name| (kind, name)));
    let held =
        plan.containers().iter().flat_map(|it| it.items.iter().map(|(name, _)| (it.kind, name)));
    let mut names = BTreeSet::from_iter(tables.chain(held)).into_iter();
    match names.find(|(_, name)| rules.item(name, materials).is_err()) {
        Some((kind, name)) => Err(GameError::UnknownLoot(kind, name.clone())),
        None => Ok(()),
    }
}
