// Puts a picture of each of the explorer's states in `target/web-screenshots`, wide and narrow, to look at.
// It takes minutes in software, so it is no test. Arguments are the sizes to take.

import { GRAPHICS, NARROW, screenshot, WIDE, withPage } from "../../../../xtask/web/harness.mjs";
import { download, drawn, field, goTo, open, says, settled, type } from "./page.mjs";
import { brokenPlan, fixture, THEME_FILES } from "./shared.mjs";

const SIZES = { wide: WIDE, narrow: NARROW };

for (const size of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SIZES)) {
  const viewport = SIZES[size];
  const take = (page, name) => screenshot(page, `explorer-${size}-${name}`);
  const scrolled = (page, selector) => page.locator(selector).evaluate((it) => it.scrollIntoView());

  await withPage({ viewport }, async (page) => {
    await page.goto("?seed=Khufu&preset=small");
    await says(page, "#view-news", "Carving");
    await take(page, "loading");
    await drawn(page);
    await take(page, "outside");
    for (const [name, cut] of Object.entries({ entrance: "2", floor: "4", depths: "6", vault: "7" })) {
      await page.fill("#cut", cut);
      await take(page, name);
    }
    await goTo(page, "Files");
    await page.locator("#cut").evaluate((slider) => (slider.value = 0));
    await open(page, "Theme file", THEME_FILES);
    await goTo(page, "3D");
    await drawn(page);
    await take(page, "own-theme");
  });

  await withPage({ viewport, graphics: GRAPHICS.none }, async (page) => {
    const takeTab = async (name) => {
      await scrolled(page, "[role=tablist]");
      await take(page, name);
    };
    await page.goto("?set=maze.floors=2");
    await settled(page);
    await take(page, "bad-link");
    await page.goto("?seed=Khufu&preset=small");
    await says(page, "#verdict", "passed");
    await page.click("#verdict");
    await take(page, "no-webgl-and-audit");
    await page.click("#verdict");
    await goTo(page, "Floor plans");
    await takeTab("plans");
    await scrolled(page, "#storeys > :nth-child(4)");
    await take(page, "plans-below");
    await type(page, "maze floors", "2");
    await take(page, "conflict");
    await page.getByRole("button", { name: "Undo" }).click();
    await type(page, "loot chest coins", "9");
    await take(page, "table");
    await goTo(page, "Compare");
    await says(page, "#sheet-news", "Seeds 0");
    await takeTab("sheet");
    await goTo(page, "Search");
    await page.click("#add-condition");
    await page.click("#find");
    await says(page, "#search-news", "Done");
    await takeTab("found");
    await field(page, "Value").last().fill("9999");
    await page.click("#find");
    await page.waitForFunction(() => document.getElementById("search-progress").value > 1000);
    await takeTab("searching");
    await page.click("#find");
    await download(page, "schem");
    await takeTab("files");
    await open(page, "Settings file", fixture("rooms.toml"));
    await scrolled(page, "main");
    await take(page, "missing-file");
    await open(page, "Plan file", { name: "mine.json", mimeType: "text/plain", buffer: brokenPlan() });
    await says(page, "#verdict", "fault");
    await page.click("#verdict");
    await scrolled(page, "header");
    await take(page, "plan-with-faults");
  });
}
