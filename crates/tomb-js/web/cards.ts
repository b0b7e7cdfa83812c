import { canvasOf, counted, make, words } from "./dom.js";
import type { Info } from "./tomb-js/index.js";
import type { Card } from "./worker/seeds.js";

export const NO_SEEDS = "A plan file is one tomb. Close it to look at other seeds.";

/** A tomb in a line. */
export function summary(measures: Info["measures"]): string {
  const count = (name: string, noun: string) => counted(Number(measures[name]), noun);
  const design = `${String(measures["monument.form"])}, ${String(measures["monument.age"])}`;
  return [design, count("floors", "floor"), count("rooms", "room"), count("gates", "gate")].join(" · ");
}

/** `extra` are more measures to show. */
export function cardOf({ seed, measures, monument, floors }: Card, extra: string[], choose: (seed: string) => void) {
  const onclick = () => {
    choose(String(seed));
  };
  const values = extra.map((name) => `${words(name)}: ${String(measures[name])}`).join(" · ");
  const face = make(
    "button",
    { onclick },
    make("span", { className: "monument" }, ...(monument ? [canvasOf(monument)] : [])),
    make("b", {}, `Seed ${seed}`),
    make("span", { className: "help" }, summary(measures)),
    make("span", { className: "help" }, values),
    make("span", { className: "floors" }, ...floors.map(canvasOf)),
  );
  return make("li", {}, face);
}
