// Contract: the game draws the same on WebGPU and WebGL2, and says so when it cannot draw.

import assert from "node:assert/strict";
import { test } from "node:test";

import { GRAPHICS, screenshot, withPage } from "../../../../xtask/web/harness.mjs";
import { Game, SMALL, TINY, native } from "./game.mjs";

/** The mean colour of each square of 10 pixels, in the middle, where no HUD is. */
function squares({ width, data }) {
  const colours = [];
  for (let top = 120; top < 300; top += 10) {
    for (let left = 160; left < 320; left += 10) {
      const sum = [0, 0, 0];
      for (let pixel = 0; pixel < 100; pixel++) {
        const at = 4 * ((top + Math.floor(pixel / 10)) * width + left + (pixel % 10));
        sum.forEach((_, channel) => (sum[channel] += data[at + channel] / 100));
      }
      colours.push(sum);
    }
  }
  return colours;
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

test("both back ends draw the same torchlit chamber", async () => {
  const frames = [];
  for (const context of ["webgpu", "webgl2"]) {
    await withPage({ graphics: GRAPHICS[context], viewport: SMALL }, async (page) => {
      const game = new Game(page);
      await game.open(`${TINY}&view=burial&peaceful`, "view-distance=32&megapixels=0.1");
      // A canvas gives only the kind of context that it already has.
      assert(await page.$eval("canvas", (it, kind) => it.getContext(kind) !== null, context));
      const style = "#menu { visibility: hidden }";
      frames.push(squares(await screenshot(page, `play-${context}`, { style })));
    });
  }
  for (const frame of frames) {
    const [red, blue] = [0, 2].map((channel) => frame.map((colour) => colour[channel]));
    assert(mean(red) > 1.3 * mean(blue), "the light is not warm");
    assert(Math.max(...red) - Math.min(...red) > 80, "the picture is flat");
  }
  const [one, other] = frames.map((frame) => frame.flat());
  const difference = mean(one.map((value, at) => Math.abs(value - other[at])));
  assert(difference < 6, `they differ by ${difference} of 255`);
});

test("with neither back end, it says what it needs", async () => {
  await withPage({ graphics: GRAPHICS.none }, async (page) => {
    const game = new Game(page);
    await page.goto(`play.html?${TINY}`);
    await game.says("The game needs WebGPU or WebGL2");
    await game.picture("no-graphics");
  });
});

test("slow frames get fewer pixels, and the canvas keeps all of its own", async () => {
  await withPage({ viewport: SMALL }, async (page) => {
    await page.addInitScript(() => {
      const { prototype } = WebGL2RenderingContext;
      const { renderbufferStorage } = prototype;
      window.sceneWidths = [];
      prototype.renderbufferStorage = function (target, format, width, height) {
        if (format === this.DEPTH_COMPONENT32F) {
          window.sceneWidths.push(width);
          // However fast this machine is.
          window.slowness ??= setInterval(() => {
            for (const end = performance.now() + 50; performance.now() < end; );
          });
        }
        renderbufferStorage.call(this, target, format, width, height);
      };
    });
    await new Game(page).open(TINY, "view-distance=16");
    await page.waitForFunction(() => window.sceneWidths.some((width) => width < 240));
    assert.equal(await page.evaluate(() => window.sceneWidths[0]), SMALL.width);
    assert.equal(await page.$eval("canvas", (canvas) => canvas.width), SMALL.width);
  });
});

const LOSSES = {
  webgl2: (canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  webgpu: (canvas) => canvas.getContext("webgpu").getConfiguration().device.destroy(),
};

for (const [context, lose] of Object.entries(LOSSES)) {
  test(`a game outlives the loss of its ${context} device`, async () => {
    await withPage({ graphics: GRAPHICS[context], viewport: SMALL }, async (page) => {
      const game = new Game(page);
      await game.open();
      await game.click("Play");
      const { feet } = await game.until((state) => !state.paused);
      await page.keyboard.down("KeyW");
      await game.until((state) => state.feet[2] !== feet[2]);
      await page.evaluate(() => document.exitPointerLock());
      const { step, hash } = await game.until((state) => state.paused);

      await page.$eval("canvas", lose);
      await game.says("The graphics device was lost");
      await game.picture("device-lost");
      const file = await game.download("Download your game");
      assert.equal(native("--load", file, "--stop-at", step).hash, hash);
      await game.open();
      await game.click("Load the rescued game");
      await game.until((state) => state.hash === hash);
    });
  });
}
