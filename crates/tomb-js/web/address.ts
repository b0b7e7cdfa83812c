// The page's address: the command line's options in the query, and files of one's own after the `#`.

import type { Recipe } from "./recipe.js";

const OPTIONS = ["seed", "preset", "difficulty", "theme", "config", "plan"] as const;
/** Characters after the `#`. Every browser takes this many, and no server sees them. */
const LONGEST = 500_000;
/** Bytes that would never pack into that. */
const HOPELESS = 16 << 20;

/** As `play.html` takes it too. */
export function queryOf(recipe: Recipe): string {
  const query = new URLSearchParams();
  for (const name of OPTIONS) if (recipe[name] !== undefined) query.set(name, recipe[name]);
  for (const pair of recipe.set) query.append("set", pair);
  return `?${query.toString()}`;
}

/** It is `undefined` if the files are too large for an address. */
export async function fragmentOf(files: Recipe["files"]): Promise<string | undefined> {
  const fragment = new URLSearchParams();
  for (const [name, bytes] of Object.entries(files)) {
    if (bytes.length > HOPELESS) return undefined;
    const packed = await piped(bytes, new CompressionStream("deflate"));
    const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
    fragment.set(`file.${name}`, base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  const text = fragment.toString();
  return text.length > LONGEST ? undefined : text && `#${text}`;
}

/** Other parameters are left out, since sites add their own to links. */
export async function readAddress(): Promise<Recipe> {
  const query = new URLSearchParams(location.search);
  const recipe: Recipe = { set: query.getAll("set"), files: { ...(history.state as Recipe["files"] | null) } };
  for (const name of OPTIONS) recipe[name] = query.get(name) ?? undefined;
  for (const [key, text] of new URLSearchParams(location.hash.slice(1))) {
    if (!key.startsWith("file.")) continue;
    const name = key.slice("file.".length);
    try {
      const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
      recipe.files[name] = await piped(packed, new DecompressionStream("deflate"));
    } catch (cause) {
      throw new Error(`${name}: the link's copy of this file is damaged or cut short`, { cause });
    }
  }
  return recipe;
}

/** Files that the address cannot hold stay with its entry in the history, for Back and a reload. */
export function writeAddress(recipe: Recipe, fragment: string | undefined, isNew: boolean): void {
  const address = new URL(queryOf(recipe) + (fragment ?? ""), location.href).href;
  const state = fragment === undefined ? recipe.files : null;
  if (isNew && (state || address !== location.href)) history.pushState(state, "", address);
  else history.replaceState(state, "", address);
}

async function piped(bytes: Uint8Array<ArrayBuffer>, through: GenericTransformStream) {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(through)).arrayBuffer());
}
