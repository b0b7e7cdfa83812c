// The sheet that compares seeds.

import { cardOf, NO_SEEDS } from "./cards.js";
import { element, input, part, tell } from "./dom.js";
import type { Recipe } from "./recipe.js";
import { Task } from "./task.js";

export class Sheet {
  readonly #task = new Task();
  #recipe: Recipe | undefined;
  #isStale = true;

  constructor(private readonly choose: (seed: string) => void) {
    const form = element("sheet-form", HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#draw();
    };
    part("sheet-next").onclick = () => {
      input("sheet-from").valueAsNumber += input("sheet-count").valueAsNumber;
      form.requestSubmit();
    };
  }

  /** Takes other settings. */
  use(recipe: Recipe): void {
    this.#task.stop();
    [this.#recipe, this.#isStale] = [recipe, true];
    this.refresh();
  }

  /** It is drawn only while it is seen. */
  refresh(): void {
    if (this.#isStale && !part("sheet").hidden) element("sheet-form", HTMLFormElement).requestSubmit();
  }

  #draw(): void {
    const [recipe, cards, news] = [this.#recipe, part("sheet-cards"), part("sheet-news")];
    if (!recipe) return;
    this.#isStale = false;
    cards.replaceChildren();
    tell(news, recipe.plan === undefined ? "Planning…" : NO_SEEDS);
    if (recipe.plan !== undefined) return;
    const [from, count] = [input("sheet-from").valueAsNumber, input("sheet-count").valueAsNumber];
    this.#task.start(
      "sheet",
      { recipe, from, count },
      {
        progress: (card) => {
          cards.append(cardOf(card, ["route_length"], this.choose));
        },
        done: () => {
          tell(news, `Seeds ${from} to ${from + count - 1}, with your settings. Choose one to explore it.`);
        },
        failed: (error) => {
          tell(news, error);
        },
      },
    );
  }
}
