// Every setting and rule, from the catalogue.

import { make, part, prose, words } from "../dom.js";
import { isWithin, keyOf } from "../recipe.js";
import type { Catalogue, Field, TombError, Value } from "../tomb-js/index.js";
import { type Widget, widget } from "./widgets.js";

interface Row {
  element: HTMLElement;
  widget: Widget;
  fault: HTMLElement;
  /** The value that it was last given, unless it has been edited since. */
  shown?: string;
}

const sectionOf = (key: string) => key.slice(0, key.lastIndexOf("."));

export class Fields {
  readonly #rows = new Map<string, Row>();
  readonly #sections = new Map<string, HTMLDetailsElement>();

  constructor(private readonly edit: (key: string, toml: string) => void) {}

  /** `refused` are settings that the catalogue lacks, since they made no tomb. Their fields show them as given. */
  show({ settings, rules }: Catalogue, refused: string[] = []): void {
    this.#arrange(part("settings"), settings);
    this.#arrange(part("rules"), rules);
    for (const { key, value, toml } of [...settings, ...rules]) {
      const [row, pair] = [this.#rows.get(key), refused.findLast((it) => keyOf(it) === key)];
      const given = pair?.slice(pair.indexOf("=") + 1) ?? toml;
      // What has not changed is left alone, since someone may be typing there.
      if (!row || row.shown === given || (pair !== undefined && row.widget.toml() === given)) continue;
      row.widget.show(pair === undefined ? value : parsed(given));
      row.shown = given;
    }
  }

  /** Shows an error at its fields, and none at the others. Returns the keys of those fields. */
  blame(error?: Partial<Pick<TombError, "keys" | "reason" | "message">>): string[] {
    const blamed = [...this.#rows].filter(([key, { element, fault }]) => {
      const isAtFault = element.isConnected && (error?.keys?.some((it) => isWithin(it, key)) ?? false);
      fault.replaceChildren(...(isAtFault ? prose(error?.reason ?? "") : []));
      for (const control of element.querySelectorAll("input, select")) control.ariaInvalid = isAtFault ? "true" : null;
      if (isAtFault) this.#sections.get(sectionOf(key))?.setAttribute("open", "");
      if (isAtFault && element.contains(document.activeElement)) fault.scrollIntoView({ block: "nearest" });
      return isAtFault;
    });
    return blamed.map(([key]) => key);
  }

  focus(key: string): void {
    this.#sections.get(sectionOf(key))?.setAttribute("open", "");
    this.#rows.get(key)?.element.querySelector<HTMLElement>("input:not([type=range]), select")?.focus();
  }

  /** Only if the keys have changed, as with a new creature, since it takes the focus away. */
  #arrange(list: HTMLElement, fields: Field[]): void {
    const keys = fields.map((field) => field.key).join();
    if (list.dataset.keys === keys) return;
    list.dataset.keys = keys;
    const sections = [...new Set(fields.map((field) => sectionOf(field.key)))].map((name) => {
      const section = this.#sections.get(name) ?? make("details");
      this.#sections.set(name, section);
      const rows = fields.filter((field) => sectionOf(field.key) === name).map((field) => this.#rowFor(field).element);
      section.replaceChildren(make("summary", {}, words(name)), ...rows);
      return section;
    });
    list.replaceChildren(...sections);
  }

  #rowFor({ key, help, takes, allowed }: Field): Row {
    const known = this.#rows.get(key);
    if (known) return known;
    const made = widget(allowed, words(key));
    const range = ["number", "list"].includes(allowed.type) ? ` Takes ${takes}.` : "";
    const fault = make("p", { className: "fault" });
    const notes = make("div", { id: `about-${key}` }, fault, make("p", { className: "help" }, ...prose(help + range)));
    const name = make("span", { className: "name", title: key }, words(key.slice(key.lastIndexOf(".") + 1)));
    const row: Row = { element: make("div", { className: "field" }, name, made.element, notes), widget: made, fault };
    row.element.querySelectorAll("input, select").forEach((control) => {
      control.setAttribute("aria-describedby", notes.id);
    });
    row.element.onchange = () => {
      row.shown = undefined;
      this.edit(key, made.toml());
    };
    this.#rows.set(key, row);
    return row;
  }
}

/** Most TOML values are JSON too. Any other stays as it was typed. */
function parsed(toml: string): Value {
  try {
    return (JSON.parse(toml) as Value | null) ?? toml;
  } catch {
    return toml;
  }
}
