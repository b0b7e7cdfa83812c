import { fragmentOf } from "../address.js";
import { hasOwnTheme, type Recipe, sourceOf, usesFiles } from "../recipe.js";
import { floorPlansOf, legendOf } from "../tomb-js/explorer.js";
import { type Catalogue, catalogue, TombError } from "../tomb-js/index.js";
import { open } from "./open.js";

export type Description = Awaited<ReturnType<typeof describe>>;

/** All that the page shows at once, with the shortest recipe for it. */
export async function describe(given: Recipe) {
  const tomb = open(given);
  const { seed, kind, measures, gates, solution, vault } = tomb.info();
  const fields = tomb.catalogue();
  const recipe = { ...(withoutConfig(given, fields) ?? given), seed: given.plan === undefined ? seed : undefined };
  if (!usesFiles(recipe)) recipe.files = {};
  return {
    recipe,
    fragment: await fragmentOf(recipe.files),
    catalogue: fields,
    // The rest is long in a large tomb.
    info: { seed, kind, measures, gates, solution, vault },
    plans: floorPlansOf(tomb),
    legend: legendOf(tomb),
  };
}

/** A settings file as single settings, which the game takes too. Not if that would lose a room, a band or a theme. */
function withoutConfig(recipe: Recipe, wanted: Catalogue): Recipe | undefined {
  if (recipe.config === undefined) return undefined;
  const pairs = (it: Catalogue) => [...it.settings, ...it.rules].map(({ key, toml }) => `${key}=${toml}`);
  const start = catalogue({ preset: recipe.preset, difficulty: recipe.difficulty });
  const unchanged = new Set(pairs(start));
  const set = pairs(wanted).filter((pair) => !unchanged.has(pair));
  const isNamed = !hasOwnTheme(recipe) && wanted.theme !== start.theme;
  const plain = { ...recipe, config: undefined, set, theme: isNamed ? wanted.theme : recipe.theme };
  try {
    return catalogue(sourceOf(plain)).toml === wanted.toml ? plain : undefined;
  } catch (refusal) {
    if (refusal instanceof TombError) return undefined;
    throw refusal;
  }
}
