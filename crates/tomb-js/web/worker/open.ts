import { DEFAULT_SEED, type Recipe, sourceOf } from "../recipe.js";
import { Tomb, TombError } from "../tomb-js/index.js";

export function open(recipe: Recipe): Tomb {
  const { seed, plan } = recipe;
  if (plan === undefined) return new Tomb(seed ?? DEFAULT_SEED, sourceOf(recipe));
  const file = recipe.files[plan];
  if (!file) throw new TombError(`${plan}: this plan file is not in the link`);
  if (seed !== undefined) throw new TombError("a plan file has its own seed, so none may be given with it");
  return Tomb.fromPlan(file, { ...sourceOf(recipe), name: plan });
}
