// A widget for each kind of value. It fires `change`, and leaves it to the planner to judge what was typed.

import { button, make, offer, words } from "../dom.js";
import type { Allowed, Value } from "../tomb-js/index.js";

export interface Widget {
  element: HTMLElement;
  show(value: Value): void;
  toml(): string;
}

/** A longer range has no slider, whose steps would be too coarse. */
const LONGEST_SLIDE = 2000;
/** Milliseconds in which a key that is held moves a slider again. */
const SETTLE = 300;

const text = (value: Value) => (typeof value === "object" ? JSON.stringify(value) : String(value));
const changed = (element: HTMLElement) => element.dispatchEvent(new Event("change", { bubbles: true }));

export function widget(allowed: Allowed, ariaLabel: string): Widget {
  switch (allowed.type) {
    case "number":
      return number(allowed, ariaLabel);
    case "list":
      return list(allowed.length, allowed.each, ariaLabel);
    case "table":
      return table(allowed.each, ariaLabel);
    case "switch": {
      const element = make("input", { type: "checkbox", ariaLabel });
      return {
        element,
        show: (value) => (element.checked = text(value) === "true"),
        toml: () => String(element.checked),
      };
    }
    case "word": {
      const element = offer(make("select", { ariaLabel }), allowed.words);
      return { element, show: (value) => (element.value = text(value)), toml: () => element.value };
    }
    case "text": {
      const element = make("input", { ariaLabel, spellcheck: false });
      return { element, show: (value) => (element.value = text(value)), toml: () => JSON.stringify(element.value) };
    }
  }
}

function number({ min, max, whole, any }: Allowed & { type: "number" }, ariaLabel: string): Widget {
  // A phone's keypad for numbers has no minus, and no letters.
  const typed = make("input", { ariaLabel, inputMode: min < 0 || any ? "text" : "decimal" });
  const step = whole ? 1 : max - min > 100 ? 0.5 : 0.01;
  const slider = make("input", { type: "range", ariaLabel: `${ariaLabel} slider` });
  Object.assign(slider, { min, max, step, hidden: max - min > LONGEST_SLIDE });
  const element = make("span", { className: "number" }, slider, typed);
  let timer: number | undefined;
  slider.oninput = () => (typed.value = slider.value);
  slider.onchange = (event) => {
    event.stopPropagation();
    clearTimeout(timer);
    timer = setTimeout(() => changed(element), SETTLE);
  };
  const leave = () => {
    typed.value = "any";
    changed(element);
  };
  if (any) element.append(button("any", leave, `Leave ${ariaLabel} to the seed`));
  return {
    element,
    show: (value) => {
      typed.value = text(value);
      slider.value = Number.isNaN(Number(typed.value)) ? String(min) : typed.value;
    },
    toml: () => (/^(-?\d+(\.\d+)?|any)$/.test(typed.value) ? typed.value : JSON.stringify(typed.value)),
  };
}

function list(length: number, each: Allowed, name: string): Widget {
  const labels = length === 3 ? ["x", "y", "z"] : ["first", "second"];
  const items = labels.map((label) => widget(each, `${name} ${label}`));
  return {
    element: make("span", { className: "list" }, ...items.map((item) => item.element)),
    show: (value) => {
      if (Array.isArray(value)) value.forEach((it, number) => items[number]?.show(it));
    },
    toml: () => `[${items.map((item) => item.toml()).join(", ")}]`,
  };
}

function table(each: Allowed, name: string): Widget {
  const entries = new Map<string, { row: HTMLElement; item: Widget }>();
  const adder = make("input", { placeholder: "add one, then Enter", ariaLabel: `Add to ${name}` });
  const element = make("span", { className: "table" }, adder);
  const remove = (key: string) => {
    entries.get(key)?.row.remove();
    entries.delete(key);
  };
  const entryFor = (key: string) => {
    const known = entries.get(key);
    if (known) return known.item;
    const item = widget(each, `${name} ${key}`);
    const drop = () => {
      adder.focus();
      remove(key);
      changed(element);
    };
    const row = make(
      "span",
      {},
      make("span", {}, words(key)),
      item.element,
      button("×", drop, `Remove ${key} from ${name}`),
    );
    adder.before(row);
    entries.set(key, { row, item });
    return item;
  };
  adder.onchange = () => {
    const key = adder.value.trim();
    if (key && !entries.has(key)) entryFor(key).show(1);
    adder.value = "";
  };
  return {
    element,
    show: (value) => {
      if (typeof value !== "object") return;
      [...entries.keys()].filter((key) => !Object.hasOwn(value, key)).forEach(remove);
      for (const [key, it] of Object.entries(value)) entryFor(key).show(it);
    },
    toml: () => `{ ${Array.from(entries, ([key, { item }]) => `${JSON.stringify(key)} = ${item.toml()}`).join(", ")} }`,
  };
}
