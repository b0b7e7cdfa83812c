//! What the page asks of the game.

use std::path::Path;

use anyhow::anyhow;
use tomb_game::Loader;
use winit::event_loop::ActiveEventLoop;

use crate::{
    platform::{files, speakers},
    play::{Cast, Play, Tone},
    window::{
        App, Mode,
        loading::{Loading, Next},
    },
};

pub(super) enum Request {
    Resume,
    Pause,
    TakeOver,
    HandOver,
    QuickSave,
    QuickLoad,
    /// A save or a replay, with its name.
    Open(String, Vec<u8>),
    /// The browser has locked the pointer, or freed it.
    PointerChanged,
    StartSound,
    Fail(String),
}

impl App<'_> {
    pub(super) fn grant(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        match request {
            Request::Resume => self.set_mode(Mode::Playing),
            Request::Pause if matches!(self.mode, Mode::Playing | Mode::Inventory) => {
                self.set_mode(Mode::Paused)
            }
            Request::Pause => {}
            Request::TakeOver => self.play.iter_mut().for_each(Play::take_over),
            Request::HandOver => self.play.iter_mut().for_each(Play::hand_over),
            Request::QuickSave => self.quick_save(),
            Request::QuickLoad => self.quick_load(),
            Request::Open(name, bytes) => self.open(&name, &bytes),
            Request::PointerChanged => {
                let had_mouse = self.has_mouse;
                self.set_mode(self.mode);
                // Esc does that, and the game never sees the key.
                if had_mouse && !self.has_mouse {
                    self.set_mode(Mode::Paused);
                }
            }
            Request::StartSound if self.speakers.is_err() => self.speakers = speakers::open(),
            Request::StartSound => {}
            Request::Fail(cause) => self.fail(event_loop, anyhow!(cause)),
        }
    }

    fn open(&mut self, name: &str, bytes: &[u8]) {
        match read(name, bytes) {
            Ok((loader, cast)) => {
                let next = Next { news: vec![format!("Loaded {name}")], ..Next::new(cast) };
                self.loading = Some((Loading::Building(Box::new(loader)), next));
            }
            Err(error) => self.tell(Tone::Trouble, format!("Nothing was loaded: {error:#}")),
        }
    }
}

/// Either sort of file, whatever its name. That only says which complaint is of use.
fn read(name: &str, bytes: &[u8]) -> anyhow::Result<(Loader, Cast)> {
    let sorts = (tomb_io::save_from_bytes(name, bytes), tomb_io::replay_from_bytes(name, bytes));
    let (snapshot, cast) = match sorts {
        (Ok(snapshot), _) => (snapshot, Cast::Person),
        (_, Ok(replay)) => (replay.start().clone(), Cast::Replay(Box::new(replay))),
        (_, Err(error)) if name.ends_with(".replay") => return Err(error.into()),
        (Err(error), _) => return Err(error.into()),
    };
    Ok((files::resume(snapshot, Path::new(name), None)?, cast))
}
