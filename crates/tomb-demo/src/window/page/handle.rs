//! The module's exports.

#![allow(unreachable_pub, reason = "JavaScript reaches them")]

use anyhow::anyhow;
use clap::Parser;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use winit::{
    event_loop::{EventLoop, EventLoopProxy},
    platform::web::EventLoopExtWebSys,
};

use super::{PageApp, requests::Request};
use crate::{
    args::Args,
    platform::{
        device,
        page::{self, Page},
    },
    source::{self, Planner},
    window::{App, Mode},
};

/// Starts the game that these words of a command line ask for. It is paused, unless the bot plays.
#[wasm_bindgen]
pub async fn start(
    page: Page,
    canvas: HtmlCanvasElement,
    words: Vec<String>,
) -> Result<Game, JsError> {
    page::connect(page);
    launch(canvas, words).await.map_err(|error| JsError::new(&format!("{error:#}")))
}

async fn launch(canvas: HtmlCanvasElement, words: Vec<String>) -> anyhow::Result<Game> {
    let args = Args::try_parse_from(["tomb-demo".into()].into_iter().chain(words));
    // What follows the cause is about `--help`.
    let cause =
        |error: String| error.split("\n\n").take(1).collect::<String>().replacen("error: ", "", 1);
    let args = Box::leak(Box::new(args.map_err(|error| anyhow!(cause(error.to_string())))?));
    let planner = Planner::new(args)?;
    let (loader, cast) = source::first_game(args, &planner)?;
    let graphics = device::for_canvas(&canvas).await?;

    let mut app = App::new(planner, loader, cast, args, Err("sound starts with a click".into()));
    if !args.autoplay {
        app.mode = Mode::Paused;
    }
    let event_loop = EventLoop::with_user_event().build()?;
    let game = Game(event_loop.create_proxy());
    event_loop.spawn_app(PageApp {
        app,
        canvas: Some((canvas, graphics)),
        resolution: Default::default(),
        in_flight: Default::default(),
        warming: None,
        shown: Default::default(),
    });
    Ok(game)
}

/// A running game. It does what it is asked soon after, and then shows its state.
#[wasm_bindgen]
pub struct Game(EventLoopProxy<Request>);

#[wasm_bindgen]
impl Game {
    /// Ends the pause.
    pub fn resume(&self) {
        self.ask(Request::Resume);
    }

    /// Stops time, if it runs.
    pub fn pause(&self) {
        self.ask(Request::Pause);
    }

    /// The person plays from now on.
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&self) {
        self.ask(Request::TakeOver);
    }

    /// The bot plays from now on.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self) {
        self.ask(Request::HandOver);
    }

    /// As F5.
    #[wasm_bindgen(js_name = quickSave)]
    pub fn quick_save(&self) {
        self.ask(Request::QuickSave);
    }

    /// As F9.
    #[wasm_bindgen(js_name = quickLoad)]
    pub fn quick_load(&self) {
        self.ask(Request::QuickLoad);
    }

    /// Loads a save or a replay. If it is neither, the game goes on.
    pub fn open(&self, name: String, bytes: Vec<u8>) {
        self.ask(Request::Open(name, bytes));
    }

    /// The browser has locked the pointer, or freed it.
    #[wasm_bindgen(js_name = pointerChanged)]
    pub fn pointer_changed(&self) {
        self.ask(Request::PointerChanged);
    }

    /// A browser allows that only after a click or a key.
    #[wasm_bindgen(js_name = startSound)]
    pub fn start_sound(&self) {
        self.ask(Request::StartSound);
    }

    /// Ends it, and saves what can be saved.
    pub fn fail(&self, cause: String) {
        self.ask(Request::Fail(cause));
    }

    fn ask(&self, request: Request) {
        // Sending fails only once the game has ended.
        _ = self.0.send_event(request);
    }
}
