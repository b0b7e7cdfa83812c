import type { Picture } from "./tomb-js/index.js";

/** The element of `index.html` that has this id. */
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

export const part = (id: string) => element(id, HTMLElement);
export const input = (id: string) => element(id, HTMLInputElement);
export const select = (id: string) => element(id, HTMLSelectElement);

/** A new element. A string among its children stays text, whatever is in it. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text: string, onclick: () => void, ariaLabel: string | null = null) =>
  make("button", { type: "button", onclick, ariaLabel }, text);

/** A key or a name, as a person would write it. */
export const words = (name: string) => name.replace(/[_.]/g, " ");

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function offer(list: HTMLSelectElement, names: string[], chosen = names[0], label = words): HTMLSelectElement {
  // To replace the options would close a list that is open.
  if (Array.from(list.options, (option) => option.value).join() !== names.join()) {
    list.replaceChildren(...names.map((name) => new Option(label(name), name)));
  }
  list.value = chosen ?? "";
  return list;
}

export function canvasOf({ width, height, pixels }: Picture): HTMLCanvasElement {
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  return canvas;
}

/** A message of ours, with what it has in backticks set apart. */
export const prose = (text: string) =>
  text.split("`").map((piece, number) => (number % 2 ? make("em", {}, piece) : piece));

export function tell(place: HTMLElement, news: string | Error): void {
  if (typeof news === "string") place.textContent = news;
  else place.replaceChildren(...prose(news.message));
  place.classList.toggle("alarm", typeof news !== "string");
}
