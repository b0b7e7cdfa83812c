// What is shown when the game cannot start, or cannot go on.

import { button, part } from "./elements.js";
import * as saves from "./saves.js";

export const hasFailed = () => !part("failure").hidden;

export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A trap. One from a panic comes after that has been shown.
  const isTrap = error.name === "RuntimeError";
  return isTrap ? `It has probably run out of memory (${error.message})` : error.message;
}

/** Only the first cause is shown, since later ones follow from it. */
export function showFailure(title: string, cause: string, isRescued = false): void {
  if (hasFailed()) return;
  document.body.dataset.mode = "failed";
  for (const id of ["canvas", "pause", "loading", "menu"]) part(id).hidden = true;
  part("failure").hidden = false;
  part("failure-title").textContent = title;
  part("cause").textContent = cause.charAt(0).toUpperCase() + cause.slice(1);
  offer("download-rescued", saves.RESCUED, isRescued);
  offer("download-last", saves.QUICK, saves.has(saves.QUICK));
  button("reload").onclick = () => {
    location.reload();
  };
}

function offer(id: string, name: string, exists: boolean): void {
  button(id).hidden = !exists;
  button(id).onclick = () => {
    saves.download(name);
  };
}
