// The floor plans, the solution and the legend.

import { canvasOf, counted, make, part, words } from "./dom.js";
import { type Mark, marksOf, middleOf, storeyOf } from "./marks.js";
import type { FloorPlan } from "./tomb-js/explorer.js";
import type { Cell, Gate } from "./tomb-js/index.js";
import type { Description } from "./worker/describe.js";

export function showPlans(tomb: Description): void {
  const marks = marksOf(tomb);
  const on = (storey: number) => marks.filter((mark) => mark.storey === storey);
  part("storeys").replaceChildren(...tomb.plans.map((plan, storey) => figure(plan, on(storey))));

  const { gates, solution, vault, kind } = tomb.info;
  const steps = solution.flatMap((number) => gates[number] ?? []).map((gate) => step(tomb, gate));
  const offering = vault?.door ? `Offer ${counted(vault.tribute, "gold block")} at the vault's door, and take` : "Take";
  const last = kind === "level" ? "A level has no solution." : `${offering} the treasure.`;
  part("solution").replaceChildren(...[...steps, last].map((text) => make("li", {}, text)));

  const entries = tomb.legend.map(({ name, colour }) => make("li", {}, painted(make("i"), colour), name));
  part("legend").replaceChildren(...entries);
}

function painted(element: HTMLElement, colour: string): HTMLElement {
  element.style.background = colour;
  return element;
}

function figure(plan: FloorPlan, marks: Mark[]): HTMLElement {
  const pins = marks.map(({ label, title, isGate, colour, at }) => {
    const pin = painted(make("span", { className: isGate ? "pin gate" : "pin need", title }, label), colour);
    pin.style.left = `${(100 * (at[0] - plan.cells.min[0])) / plan.width}%`;
    pin.style.top = `${(100 * (at[2] - plan.cells.min[2])) / plan.height}%`;
    return pin;
  });
  const ariaLabel = [`Plan of ${plan.name}`, ...marks.map((mark) => mark.title)].join(", ");
  const map = make("div", { className: "map", role: "img", ariaLabel }, canvasOf(plan), ...pins);
  map.style.setProperty("--shape", String(plan.width / plan.height));
  return make("figure", {}, make("figcaption", {}, plan.name), map);
}

function step(tomb: Description, gate: Gate): string {
  const where = (cell: Cell) => tomb.plans[storeyOf(tomb, cell)]?.name.split(":")[0];
  const places = [...new Set(gate.needs.map(where))].join(" and ");
  const count = gate.needs.length;
  const keys = `Take ${count > 1 ? counted(count, "key") : "the key"}`;
  const act = gate.kind === "key_door" ? keys : count > 1 ? `Press ${counted(count, "plate")}` : "Pull the lever";
  const [there, door] = [where(middleOf(gate)), words(gate.kind)];
  return `${act} on ${places}, and pass the ${door} ${there === places ? "there" : `on ${there ?? ""}`}.`;
}
