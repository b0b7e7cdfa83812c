// A game in a page, as the tests drive it.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { NARROW, WIDE, screenshot, tomb } from "../../../../xtask/web/harness.mjs";

/** A tomb that is quick to draw in software, as an address and as a command line. */
export const TINY = "seed=Khufu&preset=tiny&set=desert.enabled=false&set=maze.floors=2";
const TINY_WORDS = [...new URLSearchParams(TINY)].map(([name, value]) => `--${name}=${value}`);
export const SMALL = { width: 480, height: 420 };

const scratch = mkdtempSync(path.join(tmpdir(), "tomb-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
export const scratchFile = (name) => path.join(scratch, name);

/** The steps and the hash at which the native `tomb play` ends. */
export const native = (...words) => JSON.parse(tomb("play", "--json", ...words));
export const nativeTiny = (...words) => native(...TINY_WORDS, ...words);

export class Game {
  /** The last line of `--trace`. */
  state = {};

  constructor(page) {
    this.page = page;
    page.on("console", (line) => {
      if (line.text().startsWith("{")) this.state = JSON.parse(line.text());
    });
  }

  async open(query = TINY, drawing = "view-distance=16&megapixels=0.02") {
    this.state = {};
    await this.page.goto(`play.html?${query}&${drawing}&trace`);
    return this.until((state) => state.loaded);
  }

  /** Waits for a state that passes the test, and returns it. */
  async until(test) {
    const deadline = Date.now() + 180_000;
    while (!test(this.state)) {
      const cause = await this.page.textContent("#cause");
      if (cause || Date.now() > deadline) {
        throw new Error(`never ${test}: ${cause} ${JSON.stringify(this.state)}`);
      }
      await this.page.waitForTimeout(50);
    }
    return this.state;
  }

  /** With a real click. Playwright's own waits for frames, which are slow here. */
  async click(name) {
    const button = this.page.getByRole("button", { name, exact: true, disabled: false });
    await button.waitFor();
    const { x, y, width, height } = await button.boundingBox();
    await this.page.mouse.click(x + width / 2, y + height / 2);
  }

  says(text) {
    return this.page.getByText(text).waitFor();
  }

  async openFile(file) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Open a file");
    await (await chooser).setFiles(file);
  }

  /** Returns where the file is. */
  async download(button) {
    const download = this.page.waitForEvent("download");
    await this.click(button);
    return (await download).path();
  }

  /** With `TOMB_SCREENSHOTS` set, keeps a wide and a narrow picture of this state. */
  async picture(name) {
    if (!process.env.TOMB_SCREENSHOTS) return;
    const before = this.page.viewportSize();
    for (const [shape, size] of Object.entries({ wide: WIDE, narrow: NARROW })) {
      await this.page.setViewportSize(size);
      // Until a frame of this size has begun, and then for it to be shown.
      await this.page.waitForFunction(() => {
        const canvas = document.querySelector("canvas");
        return !["playing", "paused", "dialog"].includes(document.body.dataset.mode) || canvas.width === innerWidth;
      });
      await this.page.waitForTimeout(4000);
      await screenshot(this.page, `play-${name}-${shape}`);
    }
    await this.page.setViewportSize(before);
  }
}
