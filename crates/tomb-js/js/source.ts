// Options, on their way into the wasm. That checks all of them but what JSON cannot carry.

import { TombError } from "./error.js";
import * as wasm from "./tomb_js.js";
import type { Source } from "./types/options.js";

/** Files and options are copied into the wasm, which would abort if it had no room. */
const [MOST_BYTES, MOST_TEXT] = [256 << 20, 2 << 20];

export function seedText(seed: unknown): string {
  if (typeof seed === "string" || typeof seed === "bigint" || Number.isSafeInteger(seed)) return String(seed);
  throw new TombError(`the seed is ${described(seed)}, but must be a text, a bigint or a safe integer`);
}

/** A `Map` or a list would pass for an object with nothing in it. */
export function checked<T>(name: string, object: T): T {
  if (Object.prototype.toString.call(object) === "[object Object]") return object;
  throw new TombError(`${name} must be a plain object, and not ${described(object)}`);
}

/** A typed array or a bigint counts as the list or the number that it holds. */
export function json(value: object): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (ArrayBuffer.isView(item)) return Array.from(item as Int32Array);
    return typeof item === "bigint" ? Number(item) : item;
  });
}

export function sourceOf(source: Source): wasm.Source {
  const { files = {}, ...options } = checked("the options", source);
  const all = Object.entries(checked("`files`", files)).map(([path, data]) => [path, bytesOf(path, data)] as const);
  const text = json(options);
  if (all.reduce((sum, [, bytes]) => sum + bytes.length, 0) > MOST_BYTES || text.length > MOST_TEXT) {
    throw new TombError("the files are over 256 MiB, or the other options over 2 MiB: too large for wasm's memory");
  }
  const made = new wasm.Source(text);
  for (const [path, bytes] of all) made.add_file(path, bytes);
  return made;
}

function bytesOf(path: string, data: unknown): Uint8Array {
  const given = typeof data === "string" ? new TextEncoder().encode(data) : data;
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!(bytes instanceof Uint8Array)) {
    throw new TombError(`${path}: a file must be a text, a Uint8Array or an ArrayBuffer, and not ${described(data)}`);
  }
  return bytes;
}

function described(value: unknown): string {
  return typeof value === "object" && value ? Object.prototype.toString.call(value) : String(value);
}
