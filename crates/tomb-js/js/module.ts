import { TombError } from "./error.js";
import load from "./tomb_js.js";

/** Bundlers leave this alone, as they would not an import of `node:fs`. */
interface Node {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(file: URL): BufferSource } };
}

let loading: Promise<unknown> | undefined;
let isLoaded = false;

/**
 * Loads the wasm, once however often it is called. Await it before all else.
 *
 * @param wasm Its address, its bytes or the compiled module. By default it is beside this file.
 */
export async function init(wasm?: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void> {
  const place = wasm ?? new URL("tomb_js_bg.wasm", import.meta.url);
  const isFile = place instanceof URL && place.protocol === "file:";
  const fs = isFile ? (globalThis as Node).process?.getBuiltinModule?.("node:fs") : undefined;
  loading ??= load({ module_or_path: isFile && fs ? fs.readFileSync(place) : place });
  try {
    await loading;
    isLoaded = true;
  } catch (failure) {
    loading = undefined;
    throw failure;
  }
}

/** Calls into the wasm, which throws its errors as JSON. */
export function call<T>(work: () => T): T {
  if (!isLoaded) throw new TombError("the wasm is not loaded; `await init()` first");
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { message, keys, reason } = JSON.parse(thrown) as TombError;
    throw new TombError(message, keys, reason);
  }
}

/** The same, for a call that returns JSON. */
export const ask = (work: () => string): unknown => JSON.parse(call(work));
