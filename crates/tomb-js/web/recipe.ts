import type { Source } from "./tomb-js/index.js";

/** All that decides the tomb on the page. `config`, `plan` and a theme of one's own are among the files. */
export interface Recipe extends Pick<Source, "preset" | "difficulty" | "theme" | "config"> {
  seed?: string;
  plan?: string;
  set: string[];
  files: Record<string, Uint8Array<ArrayBuffer>>;
}

export const DEFAULT_SEED = "7";

export const sourceOf = ({ preset, difficulty, config, set, theme, files }: Recipe): Source => ({
  preset,
  difficulty,
  config,
  set,
  theme,
  files,
});

export const keyOf = (pair: string) => pair.split("=", 1)[0]?.trim() ?? "";

/** Whether a key is that of a field, or of an entry of its table. */
export const isWithin = (key: string, field: string) => key === field || key.startsWith(`${field}.`);

/** It keeps its place, since the rule that makes a creature has to come before those that change it. */
export function withSetting(recipe: Recipe, key: string, toml: string): Recipe {
  const isOld = (pair: string) => isWithin(keyOf(pair), key);
  const [place, rest] = [recipe.set.findIndex(isOld), recipe.set.filter((pair) => !isOld(pair))];
  return { ...recipe, set: rest.toSpliced(place < 0 ? rest.length : place, 0, `${key}=${toml}`) };
}

export const hasOwnTheme = ({ theme, files }: Recipe) => theme !== undefined && Object.hasOwn(files, theme);

export const usesFiles = (recipe: Recipe) => (recipe.config ?? recipe.plan) !== undefined || hasOwnTheme(recipe);
