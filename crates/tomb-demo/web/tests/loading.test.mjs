// Contract: the address picks the game, which loads behind a bar, or else says why it cannot.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { site, withPage } from "../../../../xtask/web/harness.mjs";
import { Game, SMALL, TINY, native } from "./game.mjs";

test("the wasm is at most 4 MB gzipped", (t) => {
  const { length } = gzipSync(readFileSync(`${site}/play/tomb-demo_bg.wasm`));
  t.diagnostic(`${length} bytes`);
  assert(length <= 4e6, `${length} bytes`);
});

test("the address gives the command line's game, behind a bar that fills", async () => {
  await withPage({ viewport: SMALL }, async (page) => {
    await page.addInitScript(() => {
      window.stages = [];
      addEventListener("DOMContentLoaded", () => {
        const [stage, bar] = ["stage", "bar"].map((id) => document.getElementById(id));
        const note = () => window.stages.push([stage.textContent, bar.value]);
        new MutationObserver(note).observe(stage, { childList: true });
      });
    });
    const seed = "--<b>Khéops</b> & 1+1";
    const options = [...new URLSearchParams(TINY)].slice(1);
    options.push(["seed", seed], ["theme", "ice"], ["set", "player.hit_points=77"]);
    const game = new Game(page);
    const state = await game.open(`${new URLSearchParams(options)}&utm_source=elsewhere`);
    const words = options.map(([name, value]) => `--${name}=${value}`);
    assert.equal(state.hash, native(...words, "--stop-at", "0").hash);
    assert.equal(state.hit_points, 77);
    assert.notEqual(state.tribute, "gold");
    await game.says(`Seed ${seed}`);
    const link = new URL(await page.$eval("#menu a", (link) => link.href));
    assert.equal(link.searchParams.get("seed"), seed);

    const stages = await page.evaluate(() => window.stages);
    for (const name of ["the game", "navigation", "textures"]) {
      assert(stages.some(([text]) => text === `Loading: ${name}`), name);
    }
    const shares = stages.map(([, share]) => share);
    assert.deepEqual(shares, shares.toSorted((a, b) => a - b));
    assert(shares[0] < 0.4 && shares.at(-1) > 0.75, `from ${shares[0]} to ${shares.at(-1)}`);
  });
});

test("a bad address or a missing module is named", async () => {
  await withPage({}, async (page, errors) => {
    const game = new Game(page);
    for (const [query, cause] of [
      ["preset=huge", /huge.*tiny, small, default, vast/],
      ["theme=moon", /moon.*egypt, jungle, ice/i],
      ["set=maze.flors=3", /maze\.flors.*maze\.floors/],
    ]) {
      await page.goto(`play.html?${query}`);
      await game.says(cause);
    }
    await game.picture("bad-address");

    let answer;
    const asked = new Promise((resolve) => (answer = resolve));
    await page.route("**/*.wasm", answer);
    await page.goto("play.html", { waitUntil: "commit" });
    await game.says("Loading: the game");
    await game.picture("loading");
    await (await asked).fulfill({ status: 404 });
    await game.says("The server answered 404");
    assert.match(errors.pop(), /404/);
  });
});
