// The pointer lock. A browser may refuse it, as Chromium does for a second after Esc.

import { canvas } from "./elements.js";

export const hasMouse = () => matchMedia("(any-pointer: fine)").matches;
export const isLocked = () => document.pointerLockElement === canvas;

let isWanted = false;

/** Asks for the lock or gives it up, if that is a change. */
export function want(wanted: boolean): void {
  if (wanted === isWanted) return;
  isWanted = wanted;
  // `pointerlockerror` tells of a refusal too, and older browsers return no promise.
  if (wanted) Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
  else document.exitPointerLock();
}

export function listen(changed: () => void, refused: () => void): void {
  document.addEventListener("pointerlockchange", () => {
    // It may be granted after the game has paused.
    if (isLocked() && !isWanted) document.exitPointerLock();
    changed();
  });
  document.addEventListener("pointerlockerror", refused);
}
