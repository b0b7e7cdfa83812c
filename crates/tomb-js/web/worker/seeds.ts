// The jobs that look at many seeds.

import { type Recipe, sourceOf } from "../recipe.js";
import { floorPlansOf, monumentOf } from "../tomb-js/explorer.js";
import { Search, Tomb } from "../tomb-js/index.js";

/** Milliseconds between a search's reports. */
const PACE = 100;

export type Card = ReturnType<typeof card>;

interface Seeds {
  recipe: Recipe;
  from: number;
  count: number;
}

function card(seed: number, recipe: Recipe) {
  const tomb = new Tomb(seed, sourceOf(recipe));
  const floors = floorPlansOf(tomb).filter((plan) => plan.name.startsWith("floor"));
  const made = { seed, measures: tomb.info().measures, monument: monumentOf(tomb), floors: floors.slice(0, 3) };
  tomb.free();
  return made;
}

export function sheet({ recipe, from, count }: Seeds, report: (card: Card) => void): void {
  for (let seed = from; seed < from + count; seed++) report(card(seed, recipe));
}

export function search(
  { recipe, from, count, conditions, limit }: Seeds & { conditions: string[]; limit: number },
  report: (progress: { tried: number; card?: Card }) => void,
): void {
  const test = new Search(conditions, sourceOf(recipe));
  for (let tried = 1, found = 0, last = 0; tried <= count && found < limit; tried++) {
    const seed = from + tried - 1;
    if (test.matches(seed)) {
      found++;
      report({ tried, card: card(seed, recipe) });
    } else if (tried === count || performance.now() - last > PACE) {
      last = performance.now();
      report({ tried });
    }
  }
}
