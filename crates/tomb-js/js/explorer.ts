// What only the explorer needs. It is not packed, and works only with the site's wasm.

import { ask, call } from "./module.js";
import { pictureOf } from "./picture.js";
import { sourceOf } from "./source.js";
import { Tomb } from "./tomb.js";
import * as wasm from "./tomb_js.js";
import type { Box, Cell } from "./types/info.js";
import type { Source } from "./types/options.js";
import type { Picture } from "./types/results.js";

/** One storey from above, with north up and a pixel for each cell. */
export interface FloorPlan extends Picture {
  name: string;
  /** The layer that it shows, which is where feet are. */
  cells: Box;
}

/** Opens the plan file that has this path among the source's files. */
export const openPlan = (path: string, source: Source) =>
  new Tomb(call(() => wasm.explorer_open(sourceOf(source), path)));

/** A tomb whose blocks, meshes and exports include the ground, the desert and its props. */
export const withLand = (tomb: Tomb) => new Tomb(call(() => wasm.explorer_with_land(tomb.raw)));

/** What `tomb check` finds. */
export const faultsOf = (tomb: Tomb) =>
  ask(() => wasm.explorer_audit(tomb.raw)) as { rule: string; at: Cell; detail: string }[];

/** From the top down. */
export function floorPlansOf(tomb: Tomb): FloorPlan[] {
  const pictures: Picture[] = [];
  const plans = ask(() => wasm.explorer_floor_plans(tomb.raw, into(pictures))) as FloorPlan[];
  return plans.map((plan, number) => ({ ...plan, ...pictures[number] }));
}

/** What each colour of the floor plans means. */
export const legendOf = (tomb: Tomb) => ask(() => wasm.explorer_legend(tomb.raw)) as { name: string; colour: string }[];

/** An authored level has none. */
export function monumentOf(tomb: Tomb): Picture | undefined {
  const pictures: Picture[] = [];
  call(() => {
    wasm.explorer_monument(tomb.raw, into(pictures));
  });
  return pictures[0];
}

const into = (pictures: Picture[]) => ({
  picture: (width: number, rgb: Uint8Array) => pictures.push(pictureOf(width, rgb)),
});
