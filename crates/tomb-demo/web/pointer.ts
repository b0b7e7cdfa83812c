// The pointer lock. A browser may refuse it, as Chromium does for a second after Esc.

import { canvas } from "./elements.js";

export const hasMouse = () => matchMedia("(any-pointer: fine)").matches;
export const isLocked = () => document.pointerLockElement === canvas;

let isWanted = false;
/** Esc also closes the inventory, and its release would end a lock that had just been taken. */
let isEscapeDown = false;

/** Asks for the lock or gives it up, if that is a change. */
export function want(wanted: boolean): void {
  if (wanted === isWanted) return;
  isWanted = wanted;
  if (!wanted) document.exitPointerLock();
  else if (!isEscapeDown) request();
}

function request(): void {
  // `pointerlockerror` tells of a refusal too, and older browsers return no promise.
  Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
}

export function listen(changed: () => void, refused: () => void): void {
  document.addEventListener("pointerlockchange", () => {
    // It may be granted after the game has paused.
    if (isLocked() && !isWanted) document.exitPointerLock();
    changed();
  });
  document.addEventListener("pointerlockerror", refused);
  for (const type of ["keydown", "keyup", "click"]) {
    const note = (event: Event) => {
      const wasDown = isEscapeDown;
      // Any other event ends the wait too, since the release may go to another window.
      isEscapeDown = type === "keydown" && (event as KeyboardEvent).key === "Escape";
      if (wasDown && !isEscapeDown && isWanted && !isLocked()) request();
    };
    addEventListener(type, note, { capture: true });
  }
}
