// Files of one's own.

import { input, part, tell } from "./dom.js";
import { hasOwnTheme, type Recipe } from "./recipe.js";

/** `named` is for the files that one which is open already names. They may lie in another folder. */
export type Purpose = "config" | "plan" | "theme" | "named";

const MOST_BYTES = 256 << 20;

/** Asks for files, and gives `use` what they do to a recipe. */
export function pick(purpose: Purpose, use: (change: (recipe: Recipe) => Recipe) => void): void {
  const picker = input("picker");
  [picker.multiple, picker.value] = [purpose !== "plan", ""];
  picker.onchange = async () => {
    try {
      const files = Object.fromEntries(await Promise.all(Array.from(picker.files ?? [], read)));
      if (Object.keys(files).length === 0) return;
      const name = purpose === "named" ? "" : mainOf(files);
      tell(part("open-news"), "");
      use((old) => withFiles(old, purpose, name, files));
    } catch (failure) {
      tell(part("open-news"), failure as Error);
    }
  };
  picker.click();
}

async function read(file: File) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name}: the file is over 256 MiB, too large for a browser`);
  return [file.name, new Uint8Array(await file.arrayBuffer())] as const;
}

/** The only file, or else the TOML file that no other names. */
function mainOf(files: Recipe["files"]): string {
  const names = Object.keys(files);
  const texts = names.length === 1 ? names : names.filter((name) => /\.toml$/i.test(name));
  const isNamed = (name: string) =>
    texts.some((it) => it !== name && new TextDecoder().decode(files[it]).includes(name));
  const [main, ...others] = texts.filter((name) => !isNamed(name));
  if (main !== undefined && others.length === 0) return main;
  throw new Error(`Choose one .toml file, with only the files that it names. These were chosen: ${names.join(", ")}.`);
}

function withFiles(old: Recipe, purpose: Purpose, name: string, added: Recipe["files"]): Recipe {
  const files = { ...old.files, ...added };
  // Settings and plans bring all else with them, but seldom a theme of one's own.
  const fresh = hasOwnTheme(old) ? { set: [], theme: old.theme, files } : { set: [], files: added };
  switch (purpose) {
    case "config":
      return { ...fresh, seed: old.seed, config: name };
    case "plan":
      return { ...fresh, plan: name };
    case "theme":
      return { ...old, theme: name, files };
    case "named":
      return { ...old, files };
  }
}
