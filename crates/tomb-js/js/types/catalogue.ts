export type Value = number | boolean | string | Value[] | { [name: string]: Value };

/** The values that a field takes. A number with `any` also takes that word, which leaves it to the seed. */
export type Allowed =
  | { type: "number"; min: number; max: number; whole: boolean; any: boolean }
  | { type: "switch" }
  | { type: "word"; words: string[] }
  | { type: "text" }
  | { type: "list"; length: number; each: Allowed }
  | { type: "table"; each: Allowed };

/** A setting or a rule. */
export interface Field {
  /** Such as `maze.floors`. */
  key: string;
  help: string;
  allowed: Allowed;
  /** What is allowed, in words. */
  takes: string;
  value: Value;
  /** The value, as `set` takes it. */
  toml: string;
}

export interface Catalogue {
  presets: string[];
  difficulties: string[];
  /** The built-in ones. */
  themes: string[];
  /** The one in use, or `own`. */
  theme: string;
  /** Those of the tomb, by section. */
  settings: Field[];
  /** Those of the game, by section. */
  rules: Field[];
  /** All of them as the settings file that `tomb config` prints. */
  toml: string;
}
