/** The element of `play.html` that has this id. */
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

export const part = (id: string) => element(id, HTMLElement);
export const button = (id: string) => element(id, HTMLButtonElement);
export const canvas = element("canvas", HTMLCanvasElement);
