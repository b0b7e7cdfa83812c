//! What a player does with what they carry.

use std::time::Duration;

use tomb_combat::Target;
use tomb_core::{CellBox, IVec3, MaterialKind, Terrain, Vec3};
use tomb_voxel::{Face, World};

use super::{Player, tool};
use crate::{Actor, Bomb, Event, Input, Item, Slot, Stack, arena::Arena};

/// Steps from one placed block to the next, and from one use of an item to the next.
const PLACING_STEPS: u8 = 12;
const USING_STEPS: u8 = 40;
const PLACING_REACH: f32 = 5.0;
/// Metres that an item is thrown, and the time until it can be picked up again.
const TOSS: f32 = 2.5;
const TOSS_WAIT: Duration = Duration::from_secs(2);

impl Player {
    /// The cell that [placing](Input::place) would fill now: the one before the block in sight, if
    /// it is free. A block that stops bodies may also replace water or lava.
    pub fn placing_target(&self, world: &World) -> Option<IVec3> {
        let Item::Block(material) = self.held()?.item else { return None };
        let hit = world.raycast(self.eye(), self.gaze.direction(), PLACING_REACH)?;
        let cell = hit.cell + hit.face.map(Face::normal)?;
        let (old, new) = (world.kind_at(cell), world.materials()[material].kind);
        let is_liquid = matches!(old, MaterialKind::Water | MaterialKind::Lava);
        (old.is_empty() || is_liquid && new.blocks_bodies()).then_some(cell)
    }

    pub(super) fn use_hands(&mut self, input: &Input, arena: &mut Arena) {
        self.selected = input.select.filter(|slot| slot.0 < Self::HOTBAR).unwrap_or(self.selected);
        if let Some(transfer) = input.transfer {
            self.inventory.transfer(transfer);
        }
        if let Some(slot) = input.toss {
            self.toss(slot, arena);
        }
        self.placing_wait = self.placing_wait.saturating_sub(1);
        let holds_block = matches!(self.held(), Some(Stack { item: Item::Block(_), .. }));
        if input.mine {
            self.swing(arena);
        } else if input.place && holds_block && self.placing_wait == 0 {
            self.place(arena);
        } else if input.use_item && self.placing_wait == 0 {
            self.use_held(arena);
        }
        if !self.is_defeated() {
            let (player, events) = (self.id, &mut arena.events);
            let report = |stack| events.push(Event::PickedUp { player, stack });
            let (feet, world) = (self.motion.feet, &arena.world);
            let is_at_hand = |point: Vec3| is_at_hand(world, feet, point);
            arena.piles.collect_where(feet, is_at_hand, &mut self.inventory, report);
        }
    }

    /// Puts an item in the inventory or, if that is full, at the player's feet.
    pub(crate) fn receive(&mut self, item: Item, arena: &mut Arena) {
        let count = self.inventory.add(item, 1);
        arena.drop_items(Stack { item, count }, self.feet() + Vec3::Y * 0.5, Duration::ZERO);
    }

    fn swing(&mut self, arena: &mut Arena) {
        let (Arena { world, combat, .. }, tool) = (&mut *arena, self.tool());
        let blocks = |eye: Vec3, direction: Vec3, reach: f32| {
            tool::block_in_reach(world, eye, direction, reach).map(|hit| (hit.distance, hit.cell))
        };

        let met =
            combat.strike(self.body, self.eye(), self.gaze.direction(), &tool.melee(), &blocks);
        let Ok(Some(met)) = met else { return };
        let item = self.held().map(|stack| stack.item);
        arena.events.push(Event::Swung { player: self.id, item, point: self.eye() });
        if let Target::Wall { hit: cell, .. } = met
            && let Some(material) = tool.mine(&mut arena.world, cell)
        {
            arena.events.push(Event::Mined { player: self.id, cell, material });
            self.receive(Item::Block(material), arena);
        }
    }

    fn place(&mut self, Arena { world, combat, events, .. }: &mut Arena) {
        let (Some(cell), Some(Stack { item: Item::Block(material), .. })) =
            (self.placing_target(world), self.held())
        else {
            return;
        };
        let buries = |body: &tomb_combat::BodyState<Actor>| {
            let size = body.settings.shape.size() - 0.01;
            let low = body.position - size.with_y(-0.01) / 2.0;
            CellBox::new(world.cell_at(low), world.cell_at(low + size) + 1).contains(cell)
        };
        let is_in_the_way =
            world.materials()[material].kind.blocks_bodies() && combat.bodies().any(buries);
        if !is_in_the_way && world.place(cell, material).is_ok() {
            self.inventory.take_from(self.selected, 1);
            self.placing_wait = PLACING_STEPS;
            events.push(Event::Built { player: self.id, cell, material });
        }
    }

    fn use_held(&mut self, arena: &mut Arena) {
        let Some(Stack { item, .. }) = self.held() else { return };
        if let Some(it) = arena.item_settings(item) {
            let (heals, bomb) = (it.heals, it.bomb);
            let has_other_effect = bomb.is_some() || it.is_consumed;
            // A draught is not wasted on a healthy player.
            if heals > 0 && !has_other_effect && self.hit_points == self.max_hit_points {
                return;
            }
            self.inventory.take_from(self.selected, u32::from(heals > 0 || has_other_effect));
            arena.combat.heal(self.body, heals).ok();
            arena.bombs.extend(bomb.map(|bomb| Bomb::thrown(item, bomb.fuse, self)));
        }
        self.placing_wait = USING_STEPS;
        arena.events.push(Event::Used { player: self.id, item, point: self.eye() });
    }

    fn toss(&mut self, slot: Slot, arena: &mut Arena) {
        let Some(stack) = self.inventory.take_from(slot, u32::MAX) else { return };
        let (hand, ahead) = (self.feet() + Vec3::Y * 1.2, self.gaze.ahead());
        let flight = arena.world.raycast(hand, ahead, TOSS).map_or(TOSS, |hit| hit.distance);
        arena.drop_items(stack, hand + ahead * (flight - 0.3).max(0.0), TOSS_WAIT);
    }
}

/// Whether a straight line leads to a pile from the waist or, as over the rim of a hole or onto a
/// ledge, from the head.
fn is_at_hand(world: &World, feet: Vec3, pile: Vec3) -> bool {
    [0.9, 1.7].into_iter().any(|height| {
        let from = feet + Vec3::Y * height;
        let way = pile + Vec3::Y * 0.25 - from;
        world.raycast(from, way, way.length()).is_none()
    })
}
