// Starts the game, and passes the browser's events on to it.

import { commandLine } from "./address.js";
import { button, canvas, part } from "./elements.js";
import { explain, hasFailed, showFailure } from "./failure.js";
import { fetchModule, showStage } from "./loading.js";
import { Menu } from "./menu.js";
import * as pointer from "./pointer.js";
import * as saves from "./saves.js";
import init, { type Game, type Page, type State, start } from "./tomb-demo.js";

let menu: Menu | undefined;
let isRescued = false;

const page: Page = {
  show,
  holdsPointer: pointer.isLocked,
  read: saves.read,
  write(name, bytes) {
    isRescued ||= name === saves.RESCUED;
    saves.write(name, bytes);
  },
  fail(cause) {
    pointer.want(false);
    showFailure("The game has stopped", cause, isRescued);
  },
};

function show(state: State): void {
  if (hasFailed()) return;
  const { mode, pilot, progress } = state;
  document.body.dataset.mode = mode;
  part("loading").hidden = !progress;
  menu?.show(state);
  if (progress) {
    // The pointer stays as it is through a quick load.
    showStage(...progress);
    return;
  }
  const locks = mode === "playing" && pilot === "person" && pointer.hasMouse();
  pointer.want(locks);
  button("pause").hidden = mode !== "playing" || locks;
  if (mode !== "paused") canvas.focus();
}

function listen(game: Game, menu: Menu): void {
  button("pause").onclick = () => {
    game.pause();
  };
  pointer.listen(
    () => {
      game.pointerChanged();
    },
    () => {
      game.pause();
      menu.tell("The browser has not given the game the mouse. Click again in a moment.");
    },
  );
  // A browser lets no sound start sooner.
  for (const gesture of ["click", "keyup"]) {
    addEventListener(gesture, () => {
      game.startSound();
    });
  }
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) game.pause();
  });
  // wgpu tells only of WebGPU's loss.
  canvas.addEventListener("webglcontextlost", () => {
    game.fail("the graphics device was lost");
  });
  addEventListener("beforeunload", (event) => {
    if (saves.areAtRisk()) event.preventDefault();
  });
}

// Running out of memory is no panic, so the game cannot tell of it.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) page.fail(explain(error));
});
for (const link of document.querySelectorAll<HTMLAnchorElement>("a.explorer")) {
  link.search = location.search;
}
try {
  await init({ module_or_path: await fetchModule() });
  const game = await start(page, canvas, commandLine(new URLSearchParams(location.search)));
  menu = new Menu(game);
  listen(game, menu);
} catch (error) {
  showFailure("The game cannot start", explain(error));
}
