/** A number or any text. `7`, `"7"` and `"007"` are one seed, and letter case counts. */
export type Seed = string | number | bigint;

/** A file's content. Bytes may be UTF-8 or UTF-16, as for the command line. */
export type FileData = string | Uint8Array | ArrayBuffer;

/** All that decides a tomb but its seed. Later ones win, as on the command line. */
export interface Source {
  /** `tiny`, `small`, `default` or `vast`. */
  preset?: string;
  /** `easy`, `normal` or `hard`. */
  difficulty?: string;
  /** The path in `files` of a settings file. */
  config?: string;
  /** The text of a settings file. */
  settings?: string;
  /** Each is `KEY=VALUE`, such as `maze.floors=8`. */
  set?: readonly string[];
  /** `egypt`, `jungle`, `ice`, or the path in `files` of a theme file. */
  theme?: string;
  /** By path, the files that these name, and the rooms, images and models that those name. No disk is read. */
  files?: Readonly<Record<string, FileData>>;
}

export interface PathOptions {
  /** Whether the gates and the vault's door are `open`. By default they are `shut`, as a game starts. */
  gates?: "shut" | "open";
}

/** `json` is a plan file. */
export type Format = "glb" | "vox" | "schem" | "npy" | "json";

export interface ExportOptions {
  /** Gives a `.glb` a real light for every flame, in place of baked light. */
  allLights?: boolean;
  /** Is told how many steps are done, and how many there are. */
  onProgress?: (done: number, total: number) => void;
}
