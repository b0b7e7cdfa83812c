import { ask } from "./module.js";
import { sourceOf } from "./source.js";
import * as wasm from "./tomb_js.js";
import type { Catalogue } from "./types/catalogue.js";
import type { Source } from "./types/options.js";

/** Every setting and rule, with the value that it has under these options. No tomb is planned. */
export function catalogue(source: Source = {}): Catalogue {
  return ask(() => wasm.catalogue(sourceOf(source))) as Catalogue;
}
