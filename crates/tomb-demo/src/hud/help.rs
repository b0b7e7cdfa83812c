//! The keys, kept to the edges of the picture.

use egui::{Align, Align2, Painter, Pos2, vec2};

use super::card::Card;
use crate::platform::IS_PAGE;

const FIRST_STEPS: &[(&str, &str)] = &[
    ("W A S D", "walk"),
    ("Space, Shift", "jump, run"),
    ("Left click", "strike, mine"),
    ("Right click", "place, use"),
    ("E", "inventory"),
    ("H", "all keys"),
];

const PLAYING: &[(&str, &str)] = &[
    ("W A S D", "walk"),
    ("Mouse, arrows", "look"),
    ("Space, C", "jump or rise, sink"),
    ("Shift", "run"),
    ("Left click", "strike, mine"),
    ("Right click", "place, drink or throw"),
    ("1 to 9, wheel", "choose what to hold"),
    ("E", "inventory"),
    ("F5, F9", "quick save, quick load"),
    ("M", "mute"),
    ("Esc", "pause"),
    ("H", "hide the keys"),
];

/// Ctrl and Alt both jump to a view, but a browser keeps Ctrl+T for itself.
const TOURING: &[(&str, &str)] = &[
    ("F2", "inspector: seed and settings"),
    ("N", "a new tomb"),
    ("F", "fly"),
    (
        if IS_PAGE { "Alt 1 to 5" } else { "Ctrl 1 to 5" },
        "go to exterior, entrance,\ngallery, shaft, burial",
    ),
    (if IS_PAGE { "Alt 6 to 0" } else { "Ctrl 6 to 0" }, "lake, lava, river, vault, land"),
    (if IS_PAGE { "Alt R, T, U" } else { "Ctrl R, T, U" }, "next room, a trap, a nest"),
    ("O, F3", "occlusion, its counts"),
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Help {
    #[default]
    Brief,
    Full,
    Hidden,
}

impl Help {
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Brief => Self::Full,
            Self::Full => Self::Hidden,
            Self::Hidden => Self::Brief,
        }
    }

    /// Its cards stand in the bottom corners, or on the hotbar if that leaves them no room.
    pub(super) fn show(self, painter: &Painter, corners: [Pos2; 2], room: f32) {
        let lists = match self {
            Self::Brief => [FIRST_STEPS, &[]],
            Self::Full => [PLAYING, TOURING],
            Self::Hidden => return,
        };
        let lift = vec2(0.0, if self == Self::Full && room < 280.0 { 82.0 } else { 0.0 });
        let anchors = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM].into_iter().zip(corners);
        for (keys, (anchor, at)) in lists.into_iter().zip(anchors).filter(|pair| !pair.0.is_empty())
        {
            let mut card = Card::new(painter, Align::Min);
            (card.spacing, card.opacity) = (1.0, 0.74);
            card.keys(keys, 13.0).show(anchor, at - lift);
        }
    }
}
