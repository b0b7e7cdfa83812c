// The page's address, as the game's command line.

const OPTIONS = ["seed", "preset", "theme", "difficulty", "set", "view", "view-distance", "megapixels"];
const SWITCHES = ["peaceful", "autoplay", "counts", "trace"];

/** Other parameters are left out, since sites add their own to links. */
export function commandLine(query: URLSearchParams): string[] {
  return [...query].flatMap(([name, value]) => {
    if (SWITCHES.includes(name) && value === "") return [`--${name}`];
    return [...OPTIONS, ...SWITCHES].includes(name) ? [`--${name}=${value}`] : [];
  });
}
