// Contract: saves and replays mean the same here as in the native game, and no save is lost.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { withPage } from "../../../../xtask/web/harness.mjs";
import { Game, SMALL, native, nativeTiny, scratchFile } from "./game.mjs";

/** A save of the native bot's game, with its steps and hash. */
function nativeSave(steps) {
  const file = scratchFile(`step-${steps}.save`);
  return { file, ...nativeTiny("--stop-at", steps, "--save", file) };
}

const [early, late] = [nativeSave(300), nativeSave(900)];

async function load(game, { file, hash }) {
  await game.openFile(file);
  await game.until((state) => state.hash === hash && state.loaded);
}

test("a native replay ends on the native hash", async () => {
  const file = scratchFile("bot.replay");
  const { steps, hash } = nativeTiny("--stop-at", "1800", "--record", file);
  await withPage({ viewport: SMALL }, async (page) => {
    const game = new Game(page);
    await game.open();
    await game.openFile(file);
    await game.click("Watch the replay");
    await game.until((state) => !state.paused);
    await page.keyboard.down("Shift");
    const end = await game.until((state) => state.pilot !== "replay");
    assert.deepEqual([end.pilot, end.step, end.hash], ["finished", steps, hash]);
    await game.picture("replay");
  });
});

test("a save goes from the native game, through a reload, and back", async () => {
  await withPage({ viewport: SMALL }, async (page) => {
    const game = new Game(page);
    await game.open();
    await load(game, early);
    await game.click("Watch the bot");
    await game.until((state) => !state.paused);
    await game.click("Menu");
    const { step, hash } = await game.until((state) => state.paused);
    assert(step > early.steps);
    await page.keyboard.press("F5");
    await game.says("Saved to quick.save");
    await game.picture("saved");

    assert.equal((await game.open("seed=another&preset=tiny&set=desert.enabled=false")).step, 0);
    await game.click("Quick load");
    await game.until((state) => state.hash === hash);
    const file = await game.download("Download save");
    assert.equal(native("--load", file, "--stop-at", step).hash, hash);

    const broken = scratchFile("broken.save");
    writeFileSync(broken, readFileSync(file).subarray(0, 1000));
    await game.openFile(broken);
    await game.says("Nothing was loaded: broken.save");
    await game.picture("bad-file");
    assert.equal(game.state.hash, hash);
  });
});

/** The save that storage has refused can still be loaded and downloaded, and is not left unawares. */
async function savesInMemory(game, cause) {
  const warns = () =>
    game.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await load(game, late);
  assert(!(await warns()));
  await game.click("Quick save");
  await game.says(`storage is ${cause}`);
  await game.says("Your save is not stored");
  await game.picture(`storage-${cause}`);
  assert(await warns());
  await load(game, early);
  await game.click("Quick load");
  await game.until((state) => state.hash === late.hash);
  const file = await game.download("Download save");
  assert.equal(native("--load", file, "--stop-at", late.steps).hash, late.hash);
  assert(!(await warns()));
}

test("full storage loses neither the new save nor the old", async () => {
  await withPage({ viewport: SMALL }, async (page) => {
    const game = new Game(page);
    const { hash } = await game.open();
    await game.click("Quick save");
    await game.says("Saved to quick.save");
    await page.evaluate(() => {
      for (let key = 0, size = 1 << 22; size > 0; key++) {
        try {
          localStorage.setItem(key, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await savesInMemory(game, "full");
    await game.open("seed=another&preset=tiny&set=desert.enabled=false");
    await game.click("Quick load");
    await game.until((state) => state.hash === hash);
  });
});

test("blocked storage loses no save", async () => {
  await withPage({ viewport: SMALL }, async (page) => {
    // What a browser does when site data is switched off.
    await page.addInitScript(() => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    });
    const game = new Game(page);
    await game.open();
    await savesInMemory(game, "blocked");
  });
});
