// What the tests of the package and of the explorer share.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { checkout, tomb } from "../../../../xtask/web/harness.mjs";

/** A folder outside the checkout, until the process ends. */
export const scratch = mkdtempSync(path.join(tmpdir(), "tomb-js-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const fixture = (name) => path.join(checkout, "fixtures", name);
export const THEME_FILES = ["dusk.toml", "tiles.png", "lantern.vox", "arch.vox"].map((it) => fixture(`theme/${it}`));
export const ROOM_FILES = ["lotus-court.vox", "hall-of-judgement.vox"].map((it) => fixture(`rooms/${it}`));

export const nativeJson = (...args) => JSON.parse(tomb(...args, "--json"));

/** What the command line writes in a format. `toml` is the settings. */
export function nativeFile(format, ...args) {
  if (format === "toml") return tomb("config", ...args);
  const file = path.join(scratch, `native.${format}`);
  tomb("export", "-o", file, ...args);
  return readFileSync(file);
}

/** A plan file that fails the audit, since its entrance is in the rock. */
export function brokenPlan() {
  const file = JSON.parse(nativeFile("json", "--preset=tiny"));
  file.plan.markers.find(([kind]) => kind === "entrance")[1] = [20, -2, 20];
  return Buffer.from(JSON.stringify(file));
}

/** A difference of megabytes would take minutes to print. */
export function assertSameBytes(actual, expected, message) {
  const digest = (bytes) => `${bytes.length} bytes, ${createHash("sha256").update(bytes).digest("hex")}`;
  assert(expected.length > 1000, message);
  assert.equal(digest(actual), digest(expected), message);
}

/** As Windows' Notepad saves "Unicode". */
export const asUtf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

/** How many colours a screenshot has, at 4 bits a channel. A blank one has a few. */
export function colours({ data }) {
  return new Set(new Uint32Array(Uint8Array.from(data).buffer).map((pixel) => pixel & 0xf0f0f0)).size;
}
