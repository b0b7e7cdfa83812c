// The tomb's name, the audit's verdict and the way into the game.

import { queryOf } from "./address.js";
import { summary } from "./cards.js";
import { counted, element, make, part, prose, words } from "./dom.js";
import { usesFiles } from "./recipe.js";
import { Task } from "./task.js";
import type { Description } from "./worker/describe.js";

const PROVEN = [
  "Every marked place and the treasure can be reached, and left again.",
  "No fall and no order of opening the gates leaves a player stuck.",
  "No required gate can be got round on foot.",
  "There is enough gold for the offering, and no liquid leaks.",
];

const audit = new Task();

export function showHeading({ info, recipe, fragment }: Description): void {
  part("title").textContent = info.seed;
  document.title = `Seed ${info.seed} · Tomb explorer`;

  const notes = [info.kind === "level" ? "an authored level" : summary(info.measures)];
  if (usesFiles(recipe)) notes.push("with files of your own, it plays only in tomb-demo");
  if (fragment === undefined) notes.push("they are too large for a link, but a reload keeps them");
  part("summary").textContent = notes.join(" · ");
  const play = element("play", HTMLAnchorElement);
  [play.href, play.hidden] = [`play.html${queryOf(recipe)}`, usesFiles(recipe)];

  showVerdict("waiting", "Auditing…", ["The audit is walking through the finished blocks."]);
  audit.start("audit", recipe, {
    done: (faults) => {
      const lines = faults.map(({ rule, at, detail }) => `${words(rule)}, at ${at.join(", ")}: ${detail}`);
      if (faults.length === 0) showVerdict("passed", "Audit passed", PROVEN);
      else showVerdict("failed", `Audit: ${counted(faults.length, "fault")}`, lines);
    },
    failed: (error) => {
      showVerdict("failed", "Not audited", [error.message]);
    },
  });
}

function showVerdict(state: string, verdict: string, lines: string[]): void {
  Object.assign(part("audit"), { hidden: false, className: state });
  part("verdict").textContent = verdict;
  part("faults").replaceChildren(...lines.map((line) => make("li", {}, ...prose(line))));
}
