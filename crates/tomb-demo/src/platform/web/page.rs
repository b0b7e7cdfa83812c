//! What the game asks of `web/play.ts`.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface State {
  mode: "loading" | "playing" | "paused" | "dialog";
  /** While it loads: the stage, and the share of all that is done. */
  progress?: [string, number];
  pilot?: "person" | "bot" | "replay";
  seed?: string;
  /** The game's latest message. */
  news?: string;
}

export interface Page {
  /** The state has changed. */
  show(state: State): void;
  /** The game has ended, for this cause. */
  fail(cause: string): void;
  holdsPointer(): boolean;
  /** Throws if there is no such file. */
  read(name: string): Uint8Array;
  /** Throws if the file will last only as long as the page. */
  write(name: string, bytes: Uint8Array<ArrayBuffer>): void;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Page")]
    pub(crate) type Page;

    #[wasm_bindgen(method)]
    pub(crate) fn show(page: &Page, state: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn fail(page: &Page, cause: &str);
    #[wasm_bindgen(method, js_name = holdsPointer)]
    pub(super) fn holds_pointer(page: &Page) -> bool;
    #[wasm_bindgen(method, catch)]
    pub(super) fn read(page: &Page, name: &str) -> Result<Vec<u8>, js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn write(page: &Page, name: &str, bytes: Vec<u8>) -> Result<(), js_sys::Error>;

    #[wasm_bindgen(js_namespace = console)]
    pub(super) fn log(line: &str);
}

thread_local!(static PAGE: OnceCell<Page> = const { OnceCell::new() });

/// From now on the page also hears of a panic, which would leave a still picture and no word.
pub(crate) fn connect(page: Page) {
    PAGE.with(|only| _ = only.set(page));
    std::panic::set_hook(Box::new(|panic| with(|page| page.fail(&format!("the game {panic}")))));
}

pub(crate) fn with<T>(ask: impl FnOnce(&Page) -> T) -> T {
    PAGE.with(|page| ask(page.get().expect("the page connects first")))
}
