import { DEFAULT_SEED, type Recipe, sourceOf } from "../recipe.js";
import { openPlan } from "../tomb-js/explorer.js";
import { Tomb, TombError } from "../tomb-js/index.js";

export function open(recipe: Recipe): Tomb {
  const { seed, plan } = recipe;
  if (plan === undefined) return new Tomb(seed ?? DEFAULT_SEED, sourceOf(recipe));
  if (seed !== undefined) throw new TombError("a plan file has its own seed, so none may be given with it");
  return openPlan(plan, sourceOf(recipe));
}
