//! From keys and the mouse to the game's input.

use std::collections::{HashSet, VecDeque};

use tomb_game::{
    Gaze, Input, Player,
    pieces::{Slot, Transfer},
};
use winit::{event::MouseButton, keyboard::KeyCode};

/// Radians for each count of the mouse.
const MOUSE_SPEED: f32 = 0.0022;
/// Radians a second, for the arrow keys.
const TURN_SPEED: f32 = 2.2;

/// Something that is done once. An input has room for one, so they wait their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Strike,
    Place,
    Select(Slot),
    /// So many slots along the hotbar, and round its ends.
    Scroll(i32),
    Transfer(Transfer),
    /// Up to so many of a stack.
    Toss(Slot, u32),
    Retry,
}

#[derive(Default)]
pub(crate) struct Controls {
    held: HashSet<KeyCode>,
    /// Pressed since the last step, so that a tap between two steps is not lost.
    tapped: HashSet<KeyCode>,
    buttons: HashSet<MouseButton>,
    pub(crate) actions: VecDeque<Action>,
    pub(crate) gaze: Gaze,
    pub(crate) flying: bool,
}

impl Controls {
    pub(crate) fn key(&mut self, key: KeyCode, pressed: bool) {
        if pressed {
            self.held.insert(key);
            self.tapped.insert(key);
        } else {
            self.held.remove(&key);
        }
    }

    pub(crate) fn button(&mut self, button: MouseButton, pressed: bool) {
        if !pressed {
            self.buttons.remove(&button);
            return;
        }
        self.buttons.insert(button);
        match button {
            MouseButton::Left => self.actions.push_back(Action::Strike),
            MouseButton::Right => self.actions.push_back(Action::Place),
            _ => {}
        }
    }

    pub(crate) fn mouse_moved(&mut self, right: f32, down: f32) {
        self.turn(right * MOUSE_SPEED, -down * MOUSE_SPEED);
    }

    pub(super) fn turn_by_keys(&mut self, seconds: f32) {
        let right = self.axis(KeyCode::ArrowRight, KeyCode::ArrowLeft);
        let up = self.axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
        self.turn(right * TURN_SPEED * seconds, up * TURN_SPEED * seconds);
    }

    /// Actions that are waiting stay.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
        self.buttons.clear();
    }

    pub(super) fn is_hurrying(&self) -> bool {
        self.is_down(KeyCode::ShiftLeft) || self.is_down(KeyCode::ShiftRight)
    }

    /// The input for one step.
    pub(super) fn take_input(&mut self, player: &Player) -> Input {
        let mut input = Input::default();
        input.gaze = Some(self.gaze);
        input.forward = self.axis(KeyCode::KeyW, KeyCode::KeyS);
        input.right = self.axis(KeyCode::KeyD, KeyCode::KeyA);
        input.up = self.axis(KeyCode::Space, KeyCode::KeyC);
        input.jump = self.is_down(KeyCode::Space);
        input.run = self.is_hurrying();
        input.fly = self.flying;
        match self.actions.pop_front() {
            Some(action) => action.add_to(&mut input, player),
            // Held buttons wait too, or they would act with what was in the hand before.
            None => {
                input.mine = self.buttons.contains(&MouseButton::Left);
                input.place = self.buttons.contains(&MouseButton::Right);
            }
        }
        // The game places a block, and uses anything else.
        input.use_item = input.place;
        self.tapped.clear();
        input
    }

    fn turn(&mut self, right: f32, up: f32) {
        self.gaze = Gaze { yaw: self.gaze.yaw + right, pitch: self.gaze.pitch + up }.normalised();
    }

    fn is_down(&self, key: KeyCode) -> bool {
        self.held.contains(&key) || self.tapped.contains(&key)
    }

    fn axis(&self, positive: KeyCode, negative: KeyCode) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }
}

impl Action {
    fn add_to(self, input: &mut Input, player: &Player) {
        let inventory = player.inventory();
        match self {
            Self::Strike => input.mine = true,
            Self::Place => input.place = true,
            Self::Retry => input.retry = true,
            Self::Select(slot) => input.select = Some(slot),
            Self::Scroll(slots) => {
                let slot = i32::from(player.selected().0).saturating_add(slots);
                input.select = Some(Slot(slot.rem_euclid(Player::HOTBAR.into()) as u16));
            }
            Self::Transfer(transfer) => input.transfer = Some(transfer),
            Self::Toss(from, count)
                if inventory.get(from).is_none_or(|stack| stack.count <= count) =>
            {
                input.toss = Some(from);
            }
            // The game tosses whole stacks, so a part goes by way of an empty slot.
            Self::Toss(from, count) => {
                input.toss =
                    inventory.slots().find(|(_, stack)| stack.is_none()).map(|slot| slot.0);
                input.transfer = input.toss.map(|to| Transfer { from, to, count });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tomb_game::{Game, Rules};
    use tomb_plan::{Plan, Settings};

    use super::*;

    #[test]
    fn all_that_is_done_between_two_steps_happens_in_order() {
        let mut settings = Settings::default();
        (settings.monument.base_size, settings.desert.enabled) = (91, false);
        let plan = Plan::new(7, &settings).unwrap();
        let mut game = Game::new(plan, Rules::peaceful()).unwrap();
        let (id, mut controls) = (game.join(), Controls::default());
        controls.actions.extend([
            Action::Transfer(Transfer { from: Slot(1), to: Slot(40), count: 10 }),
            Action::Transfer(Transfer { from: Slot(40), to: Slot(7), count: 7 }),
            Action::Toss(Slot(7), 2),
            Action::Select(Slot(1)),
            Action::Scroll(-3),
        ]);
        controls.release_all();
        for _ in 0..5 {
            let input = controls.take_input(game.player(id).unwrap());
            game.step(&[(id, input)]);
        }
        let player = game.player(id).unwrap();
        let stacks =
            player.inventory().slots().filter_map(|(at, stack)| Some((at.0, stack?.count)));
        assert_eq!(stacks.collect::<Vec<_>>(), [(0, 1), (1, 6), (7, 5), (40, 3)]);
        assert_eq!(game.piles().iter().map(|pile| pile.stack.count).collect::<Vec<_>>(), [2]);
        assert_eq!(player.selected(), Slot(7));
    }
}
