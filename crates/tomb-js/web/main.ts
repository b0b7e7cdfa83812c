// The explorer. It keeps two things: the recipe in the form, and the last tomb that one made.

import { queryOf, readAddress, writeAddress } from "./address.js";
import { button, part, prose, tell, words } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { Fields } from "./form/fields.js";
import { type Change, showPicks, startPicks } from "./form/picks.js";
import { showHeading } from "./heading.js";
import { pick, type Purpose } from "./opening.js";
import { showPlans } from "./plans.js";
import { type Recipe, usesFiles, withSetting } from "./recipe.js";
import { SeedSearch } from "./search.js";
import { Sheet } from "./sheet.js";
import { startTabs } from "./tabs.js";
import { Task } from "./task.js";
import { TombError } from "./tomb-js/error.js";
import { showInView } from "./view/panel.js";
import type { Description } from "./worker/describe.js";

const BLANK: Recipe = { set: [], files: {} };

let draft = BLANK;
let shown: Description | undefined;
const planner = new Task();

const change: Change = (edit) => {
  plan(edit(draft), true);
};
const choose = (seed: string) => {
  change(() => ({ ...(shown?.recipe ?? draft), seed }));
  goToTab("view");
};
const fields = new Fields((key, toml) => {
  change((old) => withSetting(old, key, toml));
});
const [sheet, search] = [new Sheet(choose), new SeedSearch(choose)];
const goToTab = startTabs(() => {
  sheet.refresh();
});

/** `isNew` is false for a recipe that came from the address. */
function plan(recipe: Recipe, isNew: boolean): void {
  draft = recipe;
  document.body.ariaBusy = "true";
  planner.start("describe", recipe, {
    done: (tomb) => {
      show(tomb);
      try {
        writeAddress(tomb.recipe, tomb.fragment, isNew);
      } catch (refusal) {
        showConflict(new Error(`A reload will lose this tomb: ${(refusal as Error).message}`), []);
      }
    },
    failed: refuse,
  });
}

function show(tomb: Description): void {
  const settingsOf = ({ recipe, fragment }: Description) => [queryOf({ ...recipe, seed: "" }), fragment].join();
  const hasNewSettings = !shown || tomb.fragment === undefined || settingsOf(shown) !== settingsOf(tomb);
  const isNewTomb = hasNewSettings || shown?.info.seed !== tomb.info.seed;
  [shown, draft] = [tomb, tomb.recipe];

  showPicks(draft, tomb.catalogue, change, tomb.info.seed);
  fields.show(tomb.catalogue);
  fields.blame();
  part("conflict").hidden = true;
  if (isNewTomb) for (const panel of [showHeading, showPlans, showInView]) panel(tomb);
  if (hasNewSettings) {
    sheet.use(tomb.recipe);
    search.use(tomb);
  }
  document.body.ariaBusy = null;
}

/** The form shows what was asked for and what is wrong with it. All else stays. */
function refuse(error: Error): void {
  const end = () => {
    const remedies = fields.blame(error).map((key) =>
      button(`Go to ${words(key)}`, () => {
        fields.focus(key);
      }),
    );
    const addFiles = () => {
      pick("named", change);
    };
    const undo = () => {
      // The button is about to go.
      document.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
      change(() => shown?.recipe ?? BLANK);
    };
    if (usesFiles(draft)) remedies.push(button("Add the files that it names", addFiles));
    showConflict(error, [...remedies, button(shown ? "Undo" : "Start afresh", undo)]);
    if (!shown) tell(part("view-news"), "There is no tomb to show.");
    document.body.ariaBusy = null;
  };
  planner.start("baseline", draft, {
    done: (catalogue) => {
      showPicks(draft, catalogue, change);
      fields.show(catalogue, draft.set);
      end();
    },
    failed: end,
  });
}

function showConflict(error: Error, remedies: HTMLElement[]): void {
  // A file and its line help, but `--set` means nothing here.
  const cause = error instanceof TombError && error.message.startsWith("--set") ? error.reason : error.message;
  part("conflict").hidden = false;
  part("cause").replaceChildren(...prose(cause));
  part("remedies").replaceChildren(...remedies, shown ? "The last good tomb stays." : "");
}

function follow(): void {
  readAddress().then((recipe) => {
    plan(recipe, false);
  }, refuse);
}

startPicks(change);
offerDownloads(() => shown);
for (const opener of part("openers").querySelectorAll("button")) {
  opener.onclick = () => {
    pick(opener.value as Purpose, change);
  };
}
addEventListener("popstate", follow);
follow();
