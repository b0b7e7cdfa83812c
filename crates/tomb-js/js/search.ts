import { TombError } from "./error.js";
import { call } from "./module.js";
import { json, seedText, sourceOf } from "./source.js";
import * as wasm from "./tomb_js.js";
import type { Seed, Source } from "./types/options.js";

/** A test of seeds by the measures of their tombs, as `tomb find` makes it. */
export class Search {
  readonly #search: wasm.Search;

  /** A condition is a measure, one of `= != < <= > >=` and a value, such as `rooms.crypt>=8`. */
  constructor(conditions: readonly string[], source: Source = {}) {
    this.#search = call(() => new wasm.Search(sourceOf(source), json({ conditions })));
  }

  /** Whether the seed's tomb meets every condition. */
  matches(seed: Seed): boolean {
    return this.#search.matches(seedText(seed));
  }

  /** The seeds that match, from `from` up to but not including `to`. Each is tried when it is reached. */
  *find(from: number, to: number): Generator<number, void> {
    if (!Number.isSafeInteger(from) || !Number.isSafeInteger(to) || to < from) {
      throw new TombError(`seeds from ${from} to ${to} are no range: give two whole numbers, the lower first`);
    }
    for (let seed = from; seed < to; seed++) if (this.matches(seed)) yield seed;
  }
}
