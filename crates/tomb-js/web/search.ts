// The search for seeds by their measures.

import { cardOf, NO_SEEDS } from "./cards.js";
import { button, counted, element, input, make, offer, part, tell } from "./dom.js";
import { Task } from "./task.js";
import type { Description } from "./worker/describe.js";

const COMPARISONS = new Map([
  [">=", "is at least"],
  ["<=", "is at most"],
  ["=", "is"],
  ["!=", "is not"],
]);

const [news, cards] = [part("search-news"), part("search-cards")];
const bar = element("search-progress", HTMLProgressElement);

export class SeedSearch {
  readonly #task = new Task();
  #tomb: Description | undefined;
  #tried = 0;

  constructor(private readonly choose: (seed: string) => void) {
    part("add-condition").onclick = () => {
      this.#addCondition("route_length").focus();
    };
    element("search-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    // It is the button that started the search, so that the focus need not move.
    part("find").onclick = (event) => {
      if (!this.#task.isRunning) return;
      event.preventDefault();
      this.#end(`Stopped. ${this.#tally()}`);
    };
  }

  /** Takes other settings, for which what was found no longer holds. */
  use(tomb: Description): void {
    const isFirst = !this.#tomb;
    this.#tomb = tomb;
    cards.replaceChildren();
    this.#end(tomb.recipe.plan === undefined ? "" : NO_SEEDS);
    if (isFirst) this.#addCondition("monument.form");
  }

  #addCondition(first: string): HTMLElement {
    const measures = this.#tomb?.info.measures ?? {};
    const measure = offer(make("select", { ariaLabel: "Measure" }), Object.keys(measures), first);
    const comparison = make("select", { ariaLabel: "Comparison" });
    const remove = () => {
      row.remove();
      part("add-condition").focus();
    };
    const row = make(
      "div",
      { className: "condition" },
      measure,
      comparison,
      make("input"),
      button("×", remove, "Remove the condition"),
    );
    const fit = () => {
      // A measure that is a word has the name of the setting that chooses it.
      const allowed = this.#tomb?.catalogue.settings.find((field) => field.key === measure.value)?.allowed;
      const choices = allowed?.type === "word" ? allowed.words.filter((word) => word !== "any") : undefined;
      const value = choices ? offer(make("select"), choices) : make("input", { required: true, inputMode: "numeric" });
      [value.ariaLabel, value.value] = ["Value", String(measures[measure.value])];
      row.children[2]?.replaceWith(value);
      offer(
        comparison,
        [...COMPARISONS.keys()].slice(choices ? 2 : 0),
        undefined,
        (sign) => COMPARISONS.get(sign) ?? sign,
      );
    };
    measure.onchange = fit;
    fit();
    part("conditions").append(row);
    return measure;
  }

  #start(): void {
    const recipe = this.#tomb?.recipe;
    if (!recipe || recipe.plan !== undefined) return;
    const parts = (row: Element) =>
      Array.from(row.querySelectorAll<HTMLInputElement>("select, input"), (it) => it.value);
    const rows = Array.from(part("conditions").children, parts);
    const [conditions, measures] = [rows.map((row) => row.join("")), [...new Set(rows.map((row) => row[0] ?? ""))]];
    const number = (name: string) => input(`search-${name}`).valueAsNumber;
    const [from, count, limit] = [number("from"), number("count"), number("limit")];

    cards.replaceChildren();
    [this.#tried, bar.value, bar.max, bar.hidden] = [0, 0, count, false];
    part("find").textContent = "Stop";
    tell(news, "Searching…");
    // A screen reader would read out every count.
    news.ariaBusy = "true";
    this.#task.start(
      "search",
      { recipe, from, count, limit, conditions },
      {
        progress: ({ tried, card }) => {
          this.#tried = bar.value = tried;
          if (card) cards.append(cardOf(card, measures, this.choose));
          tell(news, `Searching… ${this.#tally()}`);
        },
        done: () => {
          this.#end(`Done. ${this.#tally()}`);
        },
        failed: (error) => {
          this.#end(error);
        },
      },
    );
  }

  #tally(): string {
    return `Tried ${counted(this.#tried, "seed")}, and found ${cards.childElementCount || "none"}.`;
  }

  #end(outcome: string | Error): void {
    this.#task.stop();
    [bar.hidden, news.ariaBusy] = [true, null];
    part("find").textContent = "Search";
    tell(news, outcome);
  }
}
