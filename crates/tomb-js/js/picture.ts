import type { Picture } from "./types/results.js";

export function pictureOf(width: number, rgb: Uint8Array): Picture {
  const pixels = new Uint8ClampedArray((rgb.length / 3) * 4);
  for (let at = 0; at < pixels.length; at++) pixels[at] = at % 4 === 3 ? 255 : (rgb[at - (at >> 2)] ?? 0);
  return { width, height: rgb.length / 3 / width, pixels };
}
