//! What the bot wants of its legs, eyes and hands, and the input that does it.

use std::f32::consts::TAU;

use tomb_combat::Target;
use tomb_core::{IVec3, Vec3};

use super::scene::Scene;
use crate::{
    Doing, Gaze, Input, Item, Player, Slot, Stack, Transfer,
    player::{controller::STEP_TIME, tool},
};

/// The most that the gaze turns in a second, in radians, and the share of the rest that it turns in
/// a step: when it looks ahead, and when it takes aim.
const GLANCE: [f32; 2] = [3.5, 0.09];
const AIM: [f32; 2] = [7.0, 0.25];
/// The most by which the turning changes from one step to the next, in radians.
const JERK: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hands {
    Idle,
    /// Keep up with a creature, but hold back.
    Ready,
    Fight,
    /// Strike this block, or what hides it.
    Mine(IVec3),
    Place(Item, IVec3),
    Use(Item),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    pub(super) doing: Doing,
    /// Level, and at most of unit length.
    pub(super) way: Vec3,
    pub(super) up: f32,
    pub(super) run: bool,
    pub(super) jump: bool,
    /// Whether to break off now would mean a fall.
    pub(super) is_committed: bool,
    pub(super) look_at: Option<Vec3>,
    pub(super) hands: Hands,
}

impl Intent {
    pub(super) fn still(doing: Doing) -> Self {
        Self {
            doing,
            way: Vec3::ZERO,
            up: 0.0,
            run: false,
            jump: false,
            is_committed: false,
            look_at: None,
            hands: Hands::Idle,
        }
    }

    /// Heads for a point, and brakes in time by aiming off by as far as the body would coast.
    pub(super) fn toward(scene: Scene, soles: Vec3, doing: Doing) -> Self {
        let coasting = scene.player.velocity() * if scene.is_settled() { 0.06 } else { 0.2 };
        let lead = (soles + Vec3::Y * 0.03 - scene.feet() - coasting) * 4.0;
        let way = lead.with_y(0.0).clamp_length_max(1.0);
        Self { way, up: if scene.is_held() { lead.y } else { 0.0 }, ..Self::still(doing) }
    }

    pub(super) fn using(self, hands: Hands, point: Vec3) -> Self {
        Self { hands, look_at: Some(point), ..self }
    }

    /// `turning` is the last step's change of gaze, and becomes this step's.
    pub(super) fn input(self, scene: Scene, turning: &mut Gaze) -> Input {
        // The body moves before it swings.
        let eye = scene.player.eye() + scene.player.velocity() * STEP_TIME;
        let now = scene.player.gaze();
        let wanted = self.look_at.map_or(now, |point| Gaze::along(point - eye));
        let [rate, share] = if self.hands == Hands::Idle { GLANCE } else { AIM };
        let turn = |rest: f32, last: f32| {
            (rest * share)
                .clamp(-rate * STEP_TIME, rate * STEP_TIME)
                .clamp(last - JERK, last + JERK)
        };
        turning.yaw = turn(libm::remainderf(wanted.yaw - now.yaw, TAU), turning.yaw);
        turning.pitch = turn(wanted.pitch - now.pitch, turning.pitch);
        let gaze = Gaze { yaw: now.yaw + turning.yaw, pitch: now.pitch + turning.pitch };
        let gaze = gaze.normalised();

        let mut input = Input {
            gaze: Some(gaze),
            forward: self.way.dot(gaze.ahead()),
            right: self.way.dot(gaze.right()),
            up: self.up.clamp(-1.0, 1.0),
            run: self.run,
            jump: self.jump,
            ..Input::default()
        };
        let item = match self.hands {
            Hands::Place(item, _) | Hands::Use(item) => item,
            Hands::Ready | Hands::Fight => scene.weapon(),
            Hands::Idle | Hands::Mine(_) => Item::Pickaxe,
        };
        take_in_hand(scene.player, item, &mut input);
        if matches!(self.doing, Doing::Mining | Doing::Collecting) {
            input.toss = ballast(scene);
        }
        let is_aligned = gaze.direction().dot(wanted.direction()) > 0.9999;
        match self.hands {
            Hands::Idle | Hands::Ready => {}
            Hands::Use(_) => input.use_item = true,
            Hands::Fight => input.mine = matches!(met(scene, eye, gaze), Target::Body { .. }),
            Hands::Mine(cell) => {
                input.mine = is_aligned
                    || matches!(met(scene, eye, gaze), Target::Wall { hit, .. } if hit == cell);
            }
            Hands::Place(_, cell) => {
                input.place = is_aligned && scene.player.placing_target(scene.world) == Some(cell);
            }
        }
        input
    }
}

/// What a swing would meet.
fn met(scene: Scene, eye: Vec3, gaze: Gaze) -> Target<IVec3> {
    let blocks = |eye: Vec3, direction: Vec3, reach: f32| {
        tool::block_in_reach(scene.world, eye, direction, reach).map(|hit| (hit.distance, hit.cell))
    };
    let melee = scene.player.tool().melee();
    let (combat, body) = (scene.game.combat(), scene.player.body());
    combat.target(body, eye, gaze.direction(), &melee, &blocks).unwrap_or(Target::Air)
}

/// Selects an item, and first drags it to the hotbar if it is not there.
fn take_in_hand(player: &Player, item: Item, input: &mut Input) {
    match player.inventory().find(item).filter(|&slot| slot != player.selected()) {
        Some(slot) if slot.0 < Player::HOTBAR => input.select = Some(slot),
        Some(slot) => {
            let spare = Slot(Player::HOTBAR - 1 - u16::from(item == Item::Pickaxe));
            (input.transfer, input.select) = (Some(Transfer::all(slot, spare)), Some(spare));
        }
        None => {}
    }
}

/// A stack to throw away, if there is no room for gold.
fn ballast(scene: Scene) -> Option<Slot> {
    let (bag, gold) = (scene.player.inventory(), scene.game.gold());
    let has_room =
        |stack: Stack<Item>| stack.item == gold && stack.count < bag.limit_of(gold).into();
    let is_full = !bag.slots().any(|(_, stack)| stack.is_none_or(has_room));
    let is_junk = |stack: Stack<Item>| ![gold, Item::Pickaxe].contains(&stack.item);
    bag.slots().filter(|slot| is_full && slot.1.is_some_and(is_junk)).last().map(|slot| slot.0)
}
