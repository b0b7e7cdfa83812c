// Contract: the game takes the mouse and makes sound when it may, and pauses when it loses either
// the mouse or the tab.

import assert from "node:assert/strict";
import { test } from "node:test";

import { NARROW, withPage } from "../../../../xtask/web/harness.mjs";
import { Game, SMALL } from "./game.mjs";

const lock = (page, isLocked) =>
  page.waitForFunction((it) => (document.pointerLockElement !== null) === it, isLocked, { polling: 50 });

test("a click takes the mouse and starts the sound, and the keys play", async () => {
  await withPage({ viewport: SMALL }, async (page) => {
    await page.addInitScript(() => {
      const { copyToChannel } = AudioBuffer.prototype;
      AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
        window.loudest = Math.max(window.loudest ?? 0, ...samples);
        copyToChannel.call(this, samples, ...rest);
      };
    });
    const game = new Game(page);
    const start = await game.open();
    await game.picture("start");
    assert.equal(await page.evaluate(() => window.loudest), undefined);
    await game.click("Play");
    await lock(page, true);
    await game.until((state) => state.pointer === "None");
    await page.keyboard.down("KeyW");
    await game.until((state) => state.feet[2] < start.feet[2] - 1);
    await page.waitForFunction(() => window.loudest > 0.01, null, { polling: 50 });
    await page.keyboard.up("KeyW");
    await game.picture("playing");
    const { yaw } = game.state;
    await page.mouse.move(400, 200, { steps: 4 });
    await game.until((state) => state.yaw !== yaw);

    await page.keyboard.press("F5");
    await game.until((state) => state.news === "Saved to quick.save");
    await page.keyboard.press("KeyE");
    await lock(page, false);
    await game.until((state) => state.slots);
    await game.picture("inventory");
    await page.keyboard.down("Escape");
    await game.until((state) => !state.slots);
    assert(await page.evaluate(() => document.pointerLockElement === null));
    await page.keyboard.up("Escape");
    await lock(page, true);
    await page.keyboard.press("F2");
    await game.until((state) => state.preview === "Khufu");
    await game.picture("inspector");
    await page.keyboard.press("F2");
    await game.until((state) => !("preview" in state) && state.pointer === "None");

    // As the browser does on Esc.
    await page.evaluate(() => document.exitPointerLock());
    await game.until((state) => state.paused);
    await game.picture("paused");
    // A headless browser never refuses, so this does as Chromium does just after Esc.
    await page.$eval("canvas", (canvas) => {
      canvas.requestPointerLock = () => {
        delete canvas.requestPointerLock;
        setTimeout(() => document.dispatchEvent(new Event("pointerlockerror")));
        return Promise.reject(new DOMException("Too soon", "SecurityError"));
      };
    });
    await game.click("Go on");
    await game.says("Click again in a moment");
    await game.picture("lock-refused");
    await page.keyboard.press("Enter");
    await lock(page, true);
  });
});

test("with no mouse it offers the bot, which waits while the tab is hidden", async () => {
  await withPage({ viewport: NARROW, hasTouch: true, isMobile: true }, async (page) => {
    const game = new Game(page);
    const start = await game.open();
    await game.says("Playing takes a mouse and a keyboard");
    assert.equal(await page.textContent("#first"), "Watch the bot");
    await game.picture("no-mouse");
    await page.tap("#first", { force: true });
    await game.until((state) => state.pilot === "bot" && state.feet[2] !== start.feet[2]);
    await game.picture("bot");

    // Playwright keeps every tab visible.
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    const { step } = await game.until((state) => state.paused);
    await game.says("Paused");
    await page.waitForTimeout(1000);
    assert.equal(game.state.step, step);
  });
});
