// All that the page asks of a worker. A job plans its tomb anew, which takes little beside the rest.

import { type Recipe, sourceOf } from "../recipe.js";
import { faultsOf, withLand } from "../tomb-js/explorer.js";
import { catalogue, type Format } from "../tomb-js/index.js";
import { open } from "./open.js";

export { describe } from "./describe.js";
export { model } from "./model.js";
export { search, sheet } from "./seeds.js";

export const audit = (recipe: Recipe) => faultsOf(open(recipe));

/** For the form, when the recipe itself is refused: as much of it as is not. */
export function baseline(recipe: Recipe) {
  for (const source of [sourceOf(recipe), { ...sourceOf(recipe), set: [] }, { preset: recipe.preset }]) {
    try {
      return catalogue(source);
    } catch {
      // The page shows the first of these errors already.
    }
  }
  return catalogue();
}

export function download(
  { recipe, format, land }: { recipe: Recipe; format: Format | "toml"; land: boolean },
  report: (share: number) => void,
): Blob {
  const tomb = open(recipe);
  const onProgress = (done: number, total: number) => {
    report(done / total);
  };
  const content =
    format === "toml" ? tomb.catalogue().toml : (land ? withLand(tomb) : tomb).export(format, { onProgress });
  return new Blob([content], { type: "application/octet-stream" });
}
