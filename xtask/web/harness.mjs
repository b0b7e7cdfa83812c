// What the site's tests share: the built site at a sub-path, and pages of it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import sirv from "sirv";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const site = path.join(checkout, "target/web");

export const WIDE = { width: 1280, height: 720 };
export const NARROW = { width: 390, height: 780 };

/** Chromium's flags for each kind of graphics, all drawn in software. */
export const GRAPHICS = {
  webgl2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  webgpu: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
  ],
  none: ["--disable-3d-apis"],
};

const SUB_PATH = "/some/where/";

/** Runs the native `tomb`, and returns its standard output as bytes. */
export function tomb(...args) {
  const program = process.env.TOMB ?? path.join(checkout, "target/debug/tomb");
  return execFileSync(program, args, { maxBuffer: Infinity });
}

/**
 * Gives `use` a blank page, in a browser of its own. `page.goto("play.html")` goes to the site. An
 * error on the console, an uncaught exception or a request to another place fails the test.
 *
 * `folder` is what is served, and the other options are those of Playwright's `newContext`. `use`
 * also gets the list of errors, from which it may take one that it expects.
 */
export async function withPage({ graphics = GRAPHICS.webgl2, folder = site, ...options }, use) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: graphics });
  const server = await serve(folder);
  const errors = [];
  try {
    const baseURL = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
    const context = await browser.newContext({ baseURL, viewport: WIDE, ...options });
    // A machine with no GPU and other work to do is slow.
    context.setDefaultTimeout(180_000);
    context.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    context.on("weberror", (thrown) => errors.push(String(thrown.error().stack)));
    context.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(baseURL)) errors.push(`asked for ${url}`);
    });
    await use(await context.newPage(), errors);
  } catch (failure) {
    errors.forEach((error) => console.error(error));
    throw failure;
  } finally {
    await browser.close();
    server.close();
  }
  assert.deepEqual(errors, []);
}

/** Keeps a picture of the page in `target/web-screenshots`. Returns its size and RGBA `data`. */
export async function screenshot(page, name, options = {}) {
  const file = path.join(checkout, "target/web-screenshots", `${name}.png`);
  return PNG.sync.read(await page.screenshot({ path: file, ...options }));
}

async function serve(folder) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  assert(found, "the tests need Chromium: put it on the PATH, or name it in CHROMIUM");
  return found;
}
