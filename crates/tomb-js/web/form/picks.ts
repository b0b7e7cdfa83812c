// The choices at the top of the page, and the list of what else has been changed.

import { button, element, input, make, offer, part, select, words } from "../dom.js";
import { DEFAULT_SEED, hasOwnTheme, keyOf, type Recipe, withSetting } from "../recipe.js";
import type { Catalogue } from "../tomb-js/index.js";

export type Change = (change: (recipe: Recipe) => Recipe) => void;

const FORM = "monument.form";
let shownSeed: string | undefined;

export function startPicks(change: Change): void {
  const seed = input("seed");
  seed.onchange = () => {
    shownSeed = seed.value;
    change((old) => ({ ...old, seed: seed.value }));
  };
  part("roll").onclick = () => {
    change((old) => ({ ...old, seed: String(Math.floor(Math.random() * 1e6)) }));
  };
  for (const name of ["preset", "theme", "difficulty"]) {
    select(name).onchange = () => {
      change((old) => ({ ...old, [name]: select(name).value }));
    };
  }
  select("shape").onchange = () => {
    change((old) => withSetting(old, FORM, select("shape").value));
  };
}

/** `seed` is that of a plan file, if one is open. */
export function showPicks(
  recipe: Recipe,
  catalogue: Catalogue,
  change: Change,
  seed = recipe.seed ?? DEFAULT_SEED,
): void {
  const isFixed = recipe.plan !== undefined;
  // Someone may be typing the next one.
  if (seed !== shownSeed) input("seed").value = shownSeed = seed;
  offer(select("preset"), catalogue.presets, isFixed ? "" : (recipe.preset?.toLowerCase() ?? "default"));
  offer(select("difficulty"), catalogue.difficulties, recipe.difficulty?.toLowerCase() ?? "normal");
  const theme = hasOwnTheme(recipe) ? (recipe.theme ?? "") : catalogue.theme;
  offer(select("theme"), [...new Set([...catalogue.themes, theme])], theme, (name) => name);
  const form = catalogue.settings.find((field) => field.key === FORM);
  const given = recipe.set.findLast((pair) => keyOf(pair) === FORM)?.split("=")[1];
  if (form?.allowed.type === "word") {
    offer(select("shape"), form.allowed.words, form.allowed.words.find((it) => it === given) ?? (form.value as string));
  }

  for (const id of ["picks", "fields"]) element(id, HTMLFieldSetElement).disabled = isFixed;
  select("difficulty").disabled = isFixed;
  showChanges(recipe, change);
}

function showChanges(recipe: Recipe, change: Change): void {
  const chip = (text: string, without: (old: Recipe) => Recipe) => {
    const remove = () => {
      select("theme").focus();
      change(without);
    };
    return make("li", {}, button(text, remove, `Take back ${text}`));
  };
  const roles = (["plan", "config", "theme"] as const).filter((role) => role !== "theme" || hasOwnTheme(recipe));
  const files = roles.flatMap((role) => {
    const name = recipe[role];
    return name === undefined ? [] : [chip(name, (old) => ({ ...old, [role]: undefined }))];
  });
  const settings = recipe.set.map((pair) => {
    const text = `${words(keyOf(pair))} = ${pair.slice(pair.indexOf("=") + 1)}`;
    return chip(text, (old) => ({ ...old, set: old.set.filter((it) => it !== pair) }));
  });
  part("changes").replaceChildren(...files, ...settings);
}
