// Contract: in Chromium, the explorer shows and gives the tomb that the command line does, and its
// address brings that tomb back.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { GRAPHICS, NARROW, screenshot, withPage } from "../../../../xtask/web/harness.mjs";
import { download, drawn, field, goTo, open, says, settled, type } from "./page.mjs";
import { asUtf16, assertSameBytes, brokenPlan, colours, fixture, nativeFile, nativeJson } from "./shared.mjs";
import { ROOM_FILES, THEME_FILES } from "./shared.mjs";

/** Software draws slowly, so only one test has the 3D view. */
const FLAT = { graphics: GRAPHICS.none };

const queryOf = (page) => [...new URL(page.url()).searchParams].map((pair) => pair.join("="));
const upload = (name, buffer) => ({ name, buffer, mimeType: "text/plain" });

async function visit(page, address) {
  await page.goto(address);
  await settled(page);
}

test("the form makes the command line's tomb, and Back, a reload and the game's link keep it", () =>
  withPage(FLAT, async (page) => {
    await visit(page, "index.html?preset=tiny&utm_source=mail");
    await says(page, "#view-news", "no WebGL2");
    await page.click("#roll");
    await says(page, "#title", /^\d\d+$/);
    await type(page, "Seed", "Khufu");
    await page.selectOption("#theme", "jungle");
    await page.selectOption("#shape", "ziggurat");
    await says(page, "#summary", "ziggurat");
    await type(page, "loot chest coins", "9");
    await type(page, "monument base position x", "-40");
    await type(page, "player hit points", "250");
    const before = page.url();
    await type(page, "maze floors", "3");
    await says(page, "#verdict", "Audit passed");

    const set = ["monument.form=ziggurat", "loot.chest.coins=9", "monument.base_position=[-40,0,0]"];
    set.push("player.hit_points=250", "maze.floors=3");
    const args = ["--seed=Khufu", "--preset=tiny", "--theme=jungle", ...set.map((pair) => `--set=${pair}`)];
    for (const format of ["glb", "vox", "schem", "json", "toml"]) {
      assertSameBytes(await download(page, format), nativeFile(format, ...args), format);
    }
    await page.check("#land");
    for (const format of ["glb", "schem"]) {
      assertSameBytes(await download(page, format), nativeFile(format, "--land", ...args), `${format} with land`);
    }
    // The game takes each parameter as an option of the command line.
    const play = new URL(await page.locator("#play").evaluate((link) => link.href));
    assert.match(play.pathname, /where\/play\.html$/);
    const options = [...play.searchParams].map(([name, value]) => `--${name}=${value}`);
    assertSameBytes(nativeFile("json", ...options), nativeFile("json", ...args));

    await goTo(page, "Floor plans");
    const { solution, floors } = nativeJson("info", ...args);
    assert.equal(await page.locator("figcaption", { hasText: "floor" }).count(), floors.length);
    assert.equal(await page.locator("#solution li").count(), solution.length + 1);
    const turns = await page.locator(".pin.gate", { hasText: /\d/ }).allTextContents();
    assert.deepEqual(
      turns.map(Number).sort((a, b) => a - b),
      solution.map((_, turn) => turn + 1),
    );

    await page.reload();
    await settled(page);
    assertSameBytes(await download(page, "json"), nativeFile("json", ...args));
    await page.goBack();
    await says(page, "#summary", "2 floors");
    assert.deepEqual([page.url(), await field(page, "maze floors").inputValue()], [before, "2"]);
  }));

test("a conflict is shown at its fields, and the last good tomb stays", () =>
  withPage(FLAT, async (page) => {
    const blamed = () =>
      page.locator(".field:has([aria-invalid]) .name").evaluateAll((all) => all.map((it) => it.title));
    await visit(page, "?seed=3&preset=small");
    await type(page, "maze floors", "2");
    assert.deepEqual(await blamed(), ["maze.floors", "caverns.enabled", "caverns.count"]);
    await says(page, "[id='about-caverns.count']", "must be more than");
    assert.deepEqual(queryOf(page), ["seed=3", "preset=small"]);
    assertSameBytes(await download(page, "json"), nativeFile("json", "--seed=3", "--preset=small"));

    // The way out leads through another conflict.
    await type(page, "caverns count", "1");
    assert.deepEqual(await blamed(), ["caverns.count", "lake.enabled", "lava.enabled"]);
    await field(page, "lava enabled").uncheck();
    await says(page, "#summary", "2 floors");
    assert.deepEqual([await blamed(), await page.isVisible("#conflict")], [[], false]);

    await type(page, "maze loop share", "lots");
    assert.deepEqual(
      [await blamed(), await field(page, "maze loop share").inputValue()],
      [["maze.loop_share"], "lots"],
    );
    await page.getByRole("button", { name: "Undo" }).click();
    await settled(page);
    assert.equal(await field(page, "maze loop share").inputValue(), "0.4");

    await visit(page, "?set=monument.base_size=1024&set=maze.floors=64");
    await says(page, "#cause", "too large");
    assert.deepEqual(await blamed(), ["monument.base_size", "maze.floors"]);
    assert.equal(await field(page, "maze floors").inputValue(), "64");
  }));

test("a seed is shown as text, and every tab fits a phone", () =>
  withPage({ ...FLAT, viewport: { ...NARROW, width: 320 } }, async (page) => {
    const seed = `<img src=x onerror=alert(1)> "&set=a#𓂀%20 ${"W".repeat(200)}`;
    await visit(page, "?preset=tiny");
    await type(page, "Seed", seed);
    await page.reload();
    await settled(page);
    assert.deepEqual([await page.textContent("#title"), await page.locator("main img").count()], [seed, 0]);
    assertSameBytes(await download(page, "json"), nativeFile("json", "--preset=tiny", `--seed=${seed}`));
    await page.locator("details").evaluateAll((all) => all.forEach((it) => (it.open = it.id !== "audit")));
    for (const tab of ["3D", "Floor plans", "Search", "Files", "Compare"]) {
      await goTo(page, tab);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, tab);
    }
  }));

test("a sheet and a search lead to seeds, and a search can be stopped", () =>
  withPage(FLAT, async (page) => {
    await visit(page, "?preset=tiny");
    await goTo(page, "Compare");
    await says(page, "#sheet-news", "Seeds 0 to 11");
    assert.equal(await page.locator("#sheet-cards li").count(), 12);
    await page.getByRole("button", { name: "Seed 5" }).click();
    await says(page, "#title", /^5$/);

    await goTo(page, "Search");
    await field(page, "Value").selectOption("temple");
    await page.click("#add-condition");
    await field(page, "Value").last().fill("30");
    await page.click("#find");
    await says(page, "#search-news", "Done");
    const where = ["--where=monument.form=temple", "--where=route_length>=30"];
    const { seeds, searched } = nativeJson("find", "--preset=tiny", "--seeds=0..10000", "--limit=6", ...where);
    assert.deepEqual(
      await page.locator("#search-cards b").allTextContents(),
      seeds.map((seed) => `Seed ${seed}`),
    );
    assert.equal(await page.textContent("#search-news"), `Done. Tried ${searched} seeds, and found 6.`);

    // It would take days, so the page answers while it runs.
    await field(page, "Value").last().fill("99999");
    await page.fill("#search-count", "999999999");
    await page.click("#find");
    await page.waitForFunction(() => document.getElementById("search-progress").value > 100);
    await page.getByRole("button", { name: "Stop" }).click();
    await says(page, "#search-news", /^Stopped. Tried [\d,]{3,} seeds, and found none/);
    await Promise.all(page.workers().map((worker) => worker.waitForEvent("close")));

    await field(page, "Value").last().fill("many");
    await page.click("#find");
    await says(page, "#search-news.alarm", "many");
  }));

test("files of one's own open, and the address carries them", () =>
  withPage(FLAT, async (page) => {
    await visit(page, "?preset=tiny");
    await goTo(page, "Files");
    await open(page, "Settings file", upload("mine.toml", asUtf16("theme = 'ice'\n[maze]\nflors = 4\n")));
    await says(page, "#cause", "mine.toml:3: unknown key maze.flors");
    await open(page, "Settings file", upload("mine.toml", asUtf16("theme = 'ice'\n[maze]\nfloors = 4\n")));
    assert.deepEqual(queryOf(page), ["seed=7", "theme=ice", "set=maze.floors=4"]);

    await open(page, "Settings file", fixture("rooms.toml"));
    await says(page, "#cause", "lotus-court.vox");
    await open(page, "Add the files", ROOM_FILES);
    await open(page, "Theme file", THEME_FILES);
    assert.equal(await page.isVisible("#play"), false);
    const link = page.url();
    await page.goto("about:blank");
    await visit(page, link);
    const own = nativeFile("json", "--config", fixture("rooms.toml"), "--theme", THEME_FILES[0]);
    assertSameBytes(await download(page, "json"), own);
    await visit(page, link.slice(0, -20));
    await says(page, "#cause", "damaged or cut short");

    await visit(page, "?preset=tiny");
    await goTo(page, "Files");
    const old = asUtf16(readFileSync(fixture("plan-v1.json"), "utf8"));
    await open(page, "Plan file", upload("cut.json", old.subarray(0, 999)));
    await says(page, "#cause", "cut.json: this is not UTF-8, or UTF-16");
    await open(page, "Plan file", upload("old.json", old));
    await page.selectOption("#theme", "jungle");
    await settled(page);
    assert(await page.isDisabled("#seed"));
    assertSameBytes(
      await download(page, "schem"),
      nativeFile("schem", "--theme=jungle", "--plan", fixture("plan-v1.json")),
    );

    await open(page, "Plan file", upload("broken.json", brokenPlan()));
    await says(page, "#verdict", /\d+ fault/);

    // Too long for an address, since noise does not pack.
    await visit(page, "?preset=tiny");
    await goTo(page, "Files");
    const long = `${readFileSync(THEME_FILES[0], "utf8")}\n# ${randomBytes(450_000).toString("base64")}\n`;
    const assets = THEME_FILES.slice(1).map((file) => upload(file.split("/").at(-1), readFileSync(file)));
    await open(page, "Theme file", [upload("long.toml", Buffer.from(long)), ...assets]);
    await page.reload();
    await says(page, "#summary", "too large for a link");
    assertSameBytes(await download(page, "json"), nativeFile("json", "--preset=tiny", "--theme", THEME_FILES[0]));
  }));

test("with the keyboard alone, a tomb is chosen, turned, cut open and downloaded", () =>
  withPage({ viewport: { width: 860, height: 520 } }, async (page) => {
    const tabTo = async (selector, key = "Tab") => {
      for (let presses = 0; !(await page.evaluate((it) => document.activeElement.matches(it), selector)); presses++) {
        assert(presses < 40, `${key} does not reach ${selector}`);
        await page.keyboard.press(key);
      }
    };
    /** The middle of the 3D view. */
    const frame = async (name) => {
      await drawn(page);
      const picture = await screenshot(page, `explorer-keys-${name}`, {
        clip: { x: 400, y: 190, width: 400, height: 250 },
      });
      assert(colours(picture) > 40, `${name}: ${colours(picture)} colours`);
      return picture.data;
    };
    const change = (a, b) => a.filter((byte, at) => Math.abs(byte - b[at]) > 16).length / a.length;

    await visit(page, "?preset=tiny&set=desert.enabled=false");
    await tabTo("#seed");
    await page.keyboard.type("Khufu\n");
    await says(page, "#title", "Khufu");
    const outside = await frame("outside");
    await tabTo("#canvas");
    await page.keyboard.press("ArrowLeft");
    assert(change(outside, await frame("turned")) > 0.02);
    await page.keyboard.press("PageDown");
    assert.notEqual(await page.textContent("#cut-name"), "nothing");
    await tabTo("#cut");
    await page.keyboard.press("End");
    await says(page, "#cut-name", /vault|burial/);
    if ((await page.textContent("#cut-name")) === "vault") await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await says(page, "#cut-name", "floor 1");
    assert(change(outside, await frame("cut")) > 0.3);

    await tabTo("[role=tab]", "Shift+Tab");
    await page.keyboard.press("End");
    await tabTo("#downloads [value=vox]");
    const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
    assert.equal(file.suggestedFilename(), "tomb-Khufu.vox");
    await tabTo("#settings summary");
    await page.keyboard.press("Enter");
    await tabTo("[aria-label='monument base size slider']");
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(/base_size%3D68/);
  }));
