//! What a host can read of a game.

use tomb_combat::Combat;
use tomb_core::{Blueprint, CellBox, IVec3};
use tomb_nav::NavGraph;
use tomb_plan::{Desert, Plan, Prop};
use tomb_voxel::World;

use super::Game;
use crate::{
    Actor, Bomb, Creature, CreatureId, CreatureState, Event, GameSystem, Item, ItemSettings,
    Objective, Outcome, Player, PlayerId, Rules,
    rules::pieces::{Exploration, OfferingDoor, Piles, Slabs},
};

impl Game {
    /// What the last [`step`](Self::step) returned.
    pub fn events(&self) -> &[Event] {
        &self.arena.events[..self.reported]
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_lost = !self.players.is_empty() && self.players.iter().all(Player::is_defeated);
        self.quest.victor.map(Outcome::Won).or(is_lost.then_some(Outcome::Died))
    }

    /// What a player has to do next, unless they have left.
    pub fn objective(&self, id: PlayerId) -> Option<Objective> {
        let player = self.player(id)?;
        let own = self.plan().solution().filter(|(_, gate)| Some(gate.floor) == player.floor());
        let mut gates =
            own.filter_map(|(number, _)| self.gate(number)).filter(|_| self.treasure().is_some());
        Some(match gates.find(|it| it.is_seen && !it.is_open) {
            Some(it) => {
                Objective::OpenGate { gate: it.number, missing: it.missing().count() as u32 }
            }
            None => self.quest.objective(player.inventory().count(self.gold())),
        })
    }

    /// The places in [`Plan::containers`] of those that have been opened, in order.
    pub fn opened_containers(&self) -> impl ExactSizeIterator<Item = usize> {
        self.containers.opened.iter().map(|&number| number as usize)
    }

    /// The item that the door takes.
    pub fn gold(&self) -> Item {
        self.arena.gold
    }

    /// The offering door, if there is one and the rules let it take a tribute.
    pub fn door(&self) -> Option<&OfferingDoor> {
        self.quest.door.as_ref()
    }

    /// The cell of the treasure, until it is taken: the idol in the vault or, with no vault, the
    /// effigy in the burial chamber. A player takes it by coming within 2 m or by mining it, once the
    /// door is paid. A level has none.
    pub fn treasure(&self) -> Option<IVec3> {
        self.quest.treasure
    }

    /// The slabs that are about to fall, unless the rules let them hold.
    pub fn slabs(&self) -> Option<&Slabs> {
        self.slabs.as_ref()
    }

    /// The items that lie about.
    pub fn piles(&self) -> &Piles<Item> {
        &self.arena.piles
    }

    /// The bombs whose fuses burn.
    pub fn bombs(&self) -> &[Bomb] {
        &self.arena.bombs
    }

    /// What the rules say of an item, if anything.
    pub fn item_settings(&self, item: Item) -> Option<&ItemSettings> {
        self.arena.item_settings(item)
    }

    /// The ground that the players have seen between them.
    pub fn exploration(&self) -> &Exploration {
        &self.exploration
    }

    /// How many steps have been made in this tomb.
    pub fn steps(&self) -> u64 {
        self.arena.steps
    }

    /// A player, unless they have left.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id() == id)
    }

    /// The players, in the order in which they joined.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// A creature, unless it is gone.
    pub fn creature(&self, id: CreatureId) -> Option<CreatureState<'_>> {
        self.crowd.get(id, self.combat())
    }

    /// A creature's own state, if it is there and of this type.
    pub fn creature_as<T: Creature>(&self, id: CreatureId) -> Option<&T> {
        self.crowd.downcast(id)
    }

    /// The state of the first of the rules' systems that has this type.
    pub fn system<T: GameSystem>(&self) -> Option<&T> {
        self.systems.get()
    }

    /// All creatures, nests and portals, in no set order.
    pub fn creatures(&self) -> impl Iterator<Item = CreatureState<'_>> {
        self.crowd.ids().filter_map(|id| self.creature(id))
    }

    /// The plan of the tomb or the level.
    pub fn plan(&self) -> &Plan {
        &self.arena.plan
    }

    /// The rules in force. After a load, their settings are the save's.
    pub fn rules(&self) -> &Rules {
        &self.arena.rules
    }

    /// The desert, unless it is switched off or this is a level.
    pub fn desert(&self) -> Option<&Desert> {
        self.desert.as_ref()
    }

    /// The props that were scattered over the desert.
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// The box around the land and its props, however tall a theme makes them. Empty if it has none.
    pub fn land_bounds(&self) -> CellBox {
        let ground = self.desert.iter().map(Desert::bounds);
        ground
            .chain(self.scenery.iter().map(Blueprint::bounds))
            .fold(CellBox::EMPTY, CellBox::union)
    }

    /// Where the standard body can walk, for paths and flow fields. It follows edits with each step.
    ///
    /// It covers the plan and its desert. Of a plan with more than 2²⁵ cells it covers at least 60 m
    /// around the first player, and moves with them: see its [`bounds`](NavGraph::bounds).
    pub fn graph(&self) -> &NavGraph {
        self.arena.navigation.graph()
    }

    /// The bodies, the traps and the bolts, to draw or to read.
    pub fn combat(&self) -> &Combat<Actor> {
        &self.arena.combat
    }

    /// The blocks. The world's origin is the tomb's base position.
    pub fn world(&self) -> &World {
        &self.arena.world
    }
}
