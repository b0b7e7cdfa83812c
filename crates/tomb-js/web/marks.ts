// Where the gates and what opens them are, for the floor plans and the 3D view.

import { words } from "./dom.js";
import type { Cell, Gate } from "./tomb-js/index.js";
import type { Description } from "./worker/describe.js";

/** The share of a floor's width that a label takes. */
const ROOM = 0.05;

export interface Mark {
  /** A required gate's turn in the solution, or a letter for another that has a key or a lever. */
  label: string;
  title: string;
  isGate: boolean;
  colour: string;
  /** Its middle, or near that if another mark is there. */
  at: Cell;
  /** Its place among the floor plans. */
  storey: number;
}

export const middleOf = ({ bounds: { min, max } }: Gate): Cell => [
  (min[0] + max[0]) / 2,
  min[1],
  (min[2] + max[2]) / 2,
];

/** The one whose floor is nearest, as the ground of a cavern is at many heights. */
export function storeyOf({ plans }: Description, cell: Cell): number {
  const gaps = plans.map(({ cells }) => Math.abs(cells.min[1] - cell[1]));
  return gaps.indexOf(Math.min(...gaps));
}

export function marksOf(tomb: Description): Mark[] {
  let spares = 0;
  const marks = tomb.info.gates.flatMap((gate, number) => {
    const turn = tomb.info.solution.indexOf(number);
    if (turn < 0 && gate.kind !== "key_door" && gate.kind !== "lever_gate") return [];
    const label = turn < 0 ? String.fromCharCode(97 + (spares++ % 26)) : String(turn + 1);
    const kind = words(gate.kind);
    const colour = tomb.legend.find((entry) => entry.name === kind)?.colour ?? "white";
    const mark = (title: string, isGate: boolean, at: Cell) => ({
      label,
      title,
      isGate,
      colour,
      at,
      storey: storeyOf(tomb, at),
    });
    const needs = gate.needs.map(([x, y, z]) => mark(`opens ${kind} ${label}`, false, [x + 0.5, y, z + 0.5]));
    return [mark(`${kind} ${label}`, true, middleOf(gate)), ...needs];
  });
  return spread(marks, ROOM * Math.min(...tomb.plans.map((plan) => plan.width)));
}

/** A key often lies just behind a gate, whose label would hide its own. */
function spread(marks: Mark[], gap: number): Mark[] {
  marks.forEach((mark, number) => {
    for (const { at, storey } of marks.slice(0, number)) {
      const [x, z] = [mark.at[0] - at[0], mark.at[2] - at[2]];
      const distance = Math.hypot(x, z);
      if (storey !== mark.storey || distance >= gap || distance === 0) continue;
      mark.at = [at[0] + (x * gap) / distance, mark.at[1], at[2] + (z * gap) / distance];
    }
  });
  return marks;
}
