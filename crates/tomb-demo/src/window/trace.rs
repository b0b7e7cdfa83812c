//! The state that `--trace` prints.

use serde_json::{Map, Value, json};

use super::{App, Mode};
use crate::play::Pilot;

impl App<'_> {
    pub(super) fn trace(&self) -> String {
        let Some(play) = &self.play else {
            let stage = self.loading.as_ref().map_or("done", |loading| loading.0.progress().0);
            return json!({ "loading": stage }).to_string();
        };
        let (game, player) = (&play.scene.game, play.scene.player());
        let hundredths = |value: f32| (f64::from(value) * 100.0).round() / 100.0;
        let stacks = player.inventory().slots().filter_map(|(slot, stack)| {
            Some((
                slot.0.to_string(),
                json!([stack?.item.name(game.world().materials()), stack?.count]),
            ))
        });
        let mut state = json!({
            "seed": game.plan().seed().to_string(),
            "feet": player.feet().to_array().map(hundredths),
            "yaw": hundredths(player.gaze().yaw),
            "hit_points": player.hit_points(),
            "tribute": play.scene.tribute(),
            "flying": player.is_flying(),
            "paused": self.mode == Mode::Paused,
            "asks": self.mode == Mode::NewTomb,
            "pointer": self.screen.as_ref().map(|screen| format!("{:?}", screen.pointer)),
            "loaded": play.scene.building().is_none(),
            "selected": player.selected().0,
            "inventory": stacks.collect::<Map<_, _>>(),
            "news": play.messages.latest,
            "pilot": match &play.pilot {
                Pilot::Person => "person".to_owned(),
                Pilot::Bot(_) => "bot".to_owned(),
                Pilot::Replay(_) => "replay".to_owned(),
                Pilot::Finished => "finished".to_owned(),
                Pilot::Failed(error) => error.to_string(),
            },
        });
        // While the game runs, these would change every line.
        if !self.is_running() || play.pilot.has_stopped() {
            state["step"] = game.steps().into();
            state["hash"] = format!("{:016x}", game.state_hash()).into();
        }
        match (self.mode, &self.screen, &self.inspector) {
            (Mode::Inventory, Some(screen), _) => {
                let scale = screen.egui.egui_ctx().pixels_per_point();
                let places = self.hud.slot_places().map(|(slot, rect)| {
                    let middle = rect.center() * scale;
                    (slot.0.to_string(), json!([middle.x as i32, middle.y as i32]))
                });
                state["slots"] = Value::Object(places.collect());
            }
            (Mode::Inspector, _, Some(inspector)) => {
                state["preview"] = inspector.previewed().map(ToString::to_string).into();
            }
            _ => {}
        }
        state.to_string()
    }
}
