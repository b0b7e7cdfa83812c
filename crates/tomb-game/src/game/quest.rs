//! What the players are there for: the gold, the door and the treasure.

use tomb_core::{Body, CellBox, IVec3, MarkerKind, MaterialId, MaterialKind, Role, Terrain, Vec3};
use tomb_plan::{FeatureKind, Plan};
use tomb_voxel::{World, WorldEvent};

use crate::{
    Event, Item, LoadError, Player, PlayerId, Rules,
    arena::Arena,
    clock,
    rules::pieces::{Offering, OfferingDoor},
    save::record,
    world::limits::markers_near,
};

/// Metres from the middle of a body within which it takes the treasure.
const GRASP: f32 = 2.0;

/// What a player has to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Get more gold.
    #[non_exhaustive]
    MineGold {
        /// How many blocks are missing.
        missing: u32,
    },
    /// Strike the offering door.
    PayTribute,
    /// Walk up to the treasure.
    TakeTreasure,
    /// Nothing: someone has taken it, or there is none.
    Roam,
    /// Get through the vault's door, which [the rules](Rules::door_takes_tribute) leave to the host.
    OpenDoor,
    /// Open a required gate of their floor that the players have seen. It comes before all the others.
    #[non_exhaustive]
    OpenGate {
        /// Its place in [`Plan::gates`].
        gate: usize,
        /// How many of its needs are missing. With none, it is a key door that waits for a player.
        missing: u32,
    },
}

/// How a game has ended. It can still be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This player took the treasure, and so all have won.
    Won(PlayerId),
    /// Every player is defeated. A [new try](crate::Input::retry) undoes it.
    Died,
}

#[derive(Debug)]
pub(crate) struct Quest {
    pub(crate) door: Option<OfferingDoor>,
    /// Until it is taken.
    pub(crate) treasure: Option<IVec3>,
    pub(crate) victor: Option<PlayerId>,
    /// Whether there is a door that takes no tribute, and has not been opened yet.
    pub(crate) is_shut: bool,
}

record!(Quest { door, treasure, victor, is_shut since 2 });

impl Quest {
    pub(crate) fn new(plan: &Plan, world: &World, rules: &Rules) -> Self {
        let door = plan.vault_door().filter(|_| rules.door_takes_tribute);
        Self {
            door: door.map(|cells| OfferingDoor::new(cells, plan.tribute())),
            treasure: treasure_of(plan).filter(|_| rules.treasure_wins),
            victor: None,
            is_shut: !rules.door_takes_tribute && is_vault_shut(plan, world),
        }
    }

    pub(crate) fn check(&self, plan: &Plan) -> Result<(), LoadError> {
        let planned = plan.vault_door().unwrap_or_default();
        let fits = |door: &OfferingDoor| door.is_open() || planned.encloses(door.standing());
        LoadError::unless(self.door.iter().all(fits), "the door is not the plan's")
    }

    pub(crate) fn objective(&self, gold: u32) -> Objective {
        match self.door.as_ref().filter(|door| !door.is_paid()).map(OfferingDoor::tribute) {
            Some(tribute) if gold < tribute => Objective::MineGold { missing: tribute - gold },
            Some(_) => Objective::PayTribute,
            None if self.treasure.is_none() => Objective::Roam,
            None if self.is_shut => Objective::OpenDoor,
            None => Objective::TakeTreasure,
        }
    }

    /// Answers what a player has just done, which gave the world's events from `first` on.
    pub(crate) fn react(&mut self, player: &mut Player, first: usize, arena: &mut Arena) {
        let (id, gold) = (player.id(), arena.gold);
        for &event in &arena.world.events()[first..] {
            if let (WorldEvent::Damaged { cell, .. }, Some(door)) = (event, &mut self.door) {
                let answer = door.strike(cell, player.inventory.count(gold));
                if let Some(Offering::Accepted { paid }) = answer {
                    player.inventory.take(gold, paid);
                }
                arena.events.extend(answer.map(|answer| Event::Offered { player: id, answer }));
            }
        }

        let middle = player.feet() + Vec3::Y * Body::STANDARD.height / 2.0;
        let may_take = !player.is_defeated() && self.door.iter().all(OfferingDoor::is_paid);
        let is_grasped = |cell: &mut IVec3| {
            may_take
                && (has_mined(player, *cell, arena) || is_within_grasp(&arena.world, middle, *cell))
        };
        if let Some(cell) = self.treasure.take_if(is_grasped) {
            if let Some(material) = arena.world.destroy(cell) {
                player.receive(Item::Block(material), arena);
            }
            self.victor = Some(id);
            arena.events.push(Event::Won(id));
        }
    }

    pub(crate) fn step(&mut self, arena: &mut Arena) {
        if self.is_shut && !is_vault_shut(&arena.plan, &arena.world) {
            self.is_shut = false;
            arena.events.push(Event::DoorOpened);
        }
        let Some(door) = self.door.as_mut().filter(|door| !door.is_open()) else { return };
        clear(&mut arena.world, door.step(clock::STEP), MaterialKind::Door);
        if door.is_open() {
            arena.events.push(Event::DoorOpened);
        }
    }
}

/// Whether the plan has a door, and no body can walk straight through it.
pub(crate) fn is_vault_shut(plan: &Plan, world: &World) -> bool {
    let Some(door) = plan.vault_door() else { return false };
    let sill = door.layers(door.min.y, door.min.y + 1);
    let (along, depth) = match sill.size() {
        size if size.x < size.z => (IVec3::X, size.x),
        size => (IVec3::Z, size.z),
    };
    let front = CellBox::new(sill.min, sill.max - along * (depth - 1));
    !front.cells().any(|cell| (0..depth).all(|nth| Body::STANDARD.fits(world, cell + along * nth)))
}

/// Turns the blocks of one kind in a box into air.
pub(crate) fn clear(world: &mut World, cells: CellBox, kind: MaterialKind) {
    for cell in cells.cells() {
        if world.kind_at(cell) == kind {
            world.place(cell, MaterialId::AIR).ok();
            crate::player::tool::drop_what_hung_on(world, cell);
        }
    }
}

/// Whether the treasure is gone from its place, and the player carries it.
fn has_mined(player: &Player, treasure: IVec3, Arena { plan, world, .. }: &Arena) -> bool {
    let material = || world.materials().id(&plan.material_at(treasure).name);
    world.kind_at(treasure).is_empty()
        && material().is_some_and(|material| player.inventory.count(Item::Block(material)) > 0)
}

fn is_within_grasp(world: &World, middle: Vec3, cell: IVec3) -> bool {
    let way = world.centre_of(cell) - middle;
    way.length() <= GRASP
        && world.raycast(middle, way, way.length()).is_none_or(|hit| hit.cell == cell)
}

/// The idol in the vault or, in a tomb without one, the effigy on the sarcophagus.
fn treasure_of(plan: &Plan) -> Option<IVec3> {
    let (room, marker) = match plan.feature(FeatureKind::Vault) {
        Some(vault) => (vault.bounds, MarkerKind::Vault),
        None => (plan.burial_chamber(), MarkerKind::BurialChamber),
    };
    let marker = markers_near(plan, marker).next()?.at;
    let near = CellBox::cell(marker).grown([24, 4, 24]).intersection(room);
    near.cells().find(|&cell| plan.material_at(cell).role == Role::Treasure).or(Some(marker))
}
