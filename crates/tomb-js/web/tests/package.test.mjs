// Contract: the tarball, installed outside the checkout, gives what the command line gives, and goes on
// working after any bad input.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { checkout, screenshot, tomb, withPage } from "../../../../xtask/web/harness.mjs";
import { asUtf16, assertSameBytes, colours, fixture, nativeFile, nativeJson } from "./shared.mjs";
import { ROOM_FILES, scratch, THEME_FILES } from "./shared.mjs";

const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, encoding: "utf8" });
const write = (name, text) => writeFileSync(path.join(scratch, name), text);
const installed = (name) => readFileSync(path.join(scratch, "node_modules/tomb-js", name));
const tool = (name) => path.join(checkout, "xtask/web/node_modules", name);
const filesOf = (paths) => Object.fromEntries(paths.map((file) => [path.basename(file), readFileSync(file)]));

write("package.json", `{ "type": "module" }`);
const tarball = run("npm", "pack", "--silent", path.join(checkout, "target/npm/tomb-js")).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", tarball);
write("entry.js", `export * from "tomb-js";`);
const { catalogue, init, Search, Tomb, TombError } = await import(pathToFileURL(path.join(scratch, "entry.js")));

assert.throws(() => new Tomb(7), /await init\(\)/);
await init();
const ARGS = ["--seed", "Khufu", "--preset", "tiny", "--theme", "ice", "--set", "maze.loop_share=0.9"];
const khufu = new Tomb("Khufu", { preset: "tiny", theme: "ice", set: ["maze.loop_share=0.9"] });
const info = nativeJson("info", ...ARGS);
const marker = (kind) => info.markers.find((it) => it.kind === kind).at;

test("the wasm is at most 1 MB gzipped, and the version is the workspace's", (t) => {
  const { length } = gzipSync(installed("tomb_js_bg.wasm"));
  t.diagnostic(`${length} bytes gzipped`);
  assert(length <= 1_000_000, `${length} bytes`);
  assert.equal(`tomb ${JSON.parse(installed("package.json")).version}\n`, String(tomb("--version")));
});

test("info, the settings and every export are the command line's", () => {
  assert.deepEqual(khufu.info(), info);
  assert.equal(khufu.catalogue().toml, String(nativeFile("toml", ...ARGS)));
  for (const format of ["glb", "vox", "schem", "npy", "json"]) {
    assertSameBytes(khufu.export(format), nativeFile(format, ...ARGS), format);
  }
  assertSameBytes(khufu.export("glb", { allLights: true }), nativeFile("glb", "--all-lights", ...ARGS));
});

test("tombs with caverns and hard rules have the command line's plans", () => {
  for (const seed of [0, 1, 2n ** 64n, "-5", "𓂀 é"]) {
    const plan = new Tomb(seed, { preset: "small", difficulty: "hard" }).export("json");
    assertSameBytes(plan, nativeFile("json", `--seed=${seed}`, "--preset", "small", "--difficulty", "hard"), `${seed}`);
  }
});

test("blocks are those of the .npy", () => {
  const [blocks, npy] = [khufu.blocks(info.bounds), nativeFile("npy", ...ARGS)];
  assertSameBytes(new Uint8Array(blocks.buffer), npy.subarray(10 + npy.readUInt16LE(8)));
});

test("meshes and colliders are whole triangles, with each gate in its place", () => {
  const [meshes, materials] = [[...khufu.meshes()], khufu.materials()];
  for (const { material, positions, normals, uvs, colours, indices } of meshes.flatMap((mesh) => mesh.batches)) {
    const vertices = positions.length / 3;
    assert(positions instanceof Float32Array && indices instanceof Uint32Array);
    const lengths = [normals, colours, uvs, indices].map((list) => list.length / vertices);
    assert.deepEqual(lengths, [3, 3, materials[material].textured ? 2 : 0, 1.5]);
    assert.equal(indices.at(-1), vertices - 1);
  }
  const gates = [...khufu.colliders()].filter((it) => it.object?.kind === "gate");
  assert.equal(gates.length, info.gates.length);
  for (const { object, origin, turn, positions } of gates) {
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
    const points = Array.from({ length: positions.length / 3 }, (_, n) => positions.subarray(3 * n, 3 * n + 3));
    const placed = points.map(([x, y, z]) => [x * cos + z * sin, y, z * cos - x * sin]);
    const end = (pick) => origin.map((at, axis) => Math.round(at + pick(...placed.map((it) => it[axis]))) + 0);
    assert.deepEqual({ min: end(Math.min), max: end(Math.max) }, info.gates[object.index].bounds);
    assert(meshes.some((mesh) => mesh.object?.kind === "gate" && mesh.object.index === object.index));
  }
  const texture = khufu.texture(
    materials.findIndex((it) => it.textured),
    8,
  );
  assert.deepEqual([texture.width, texture.height, texture.pixels.length], [32, 32, 4096]);
});

test("a path leads to the vault only through open gates", () => {
  const open = khufu.path(marker("entrance"), marker("vault"), { gates: "open" });
  assert.deepEqual([open.outcome, open.waypoints.at(-1).cell, open.cost > 50], ["reached", marker("vault"), true]);
  assert.equal(khufu.path(marker("entrance"), marker("vault")).outcome, "unreachable");
  assert.equal(khufu.path([0, 999, 0], marker("vault")).outcome, "start_not_walkable");
});

test("a search finds the command line's seeds", () => {
  const where = ["monument.form=ziggurat", "route_length>30"];
  const { seeds } = nativeJson(
    "find",
    "--preset",
    "tiny",
    "--seeds",
    "0..200",
    ...where.flatMap((it) => ["--where", it]),
  );
  assert(seeds.length > 1);
  assert.deepEqual([...new Search(where, { preset: "tiny" }).find(0, 200)].map(String), seeds);
});

test("files of one's own give the command line's tomb, however they were saved", () => {
  const text = readFileSync(fixture("rooms.toml"), "utf8");
  const native = nativeFile("json", "--config", fixture("rooms.toml"), "--theme", THEME_FILES[0]);
  for (const saved of [text, Buffer.from(`\ufeff${text}`), asUtf16(text), asUtf16(text).swap16()]) {
    const files = { "rooms.toml": saved, ...filesOf([...ROOM_FILES, ...THEME_FILES]) };
    assertSameBytes(new Tomb(7, { config: "rooms.toml", theme: "dusk.toml", files }).export("json"), native);
  }
});

test("bad input throws an error that names the cause, and the module goes on working", () => {
  const freed = new Tomb(1, { preset: "tiny" });
  freed.free();
  const twice = "[materials]\npaving = { pattern = 'a/tiles.png' }\ngold = { pattern = 'b/tiles.png' }";
  const cases = [
    [() => new Tomb(), /seed is undefined/],
    [() => new Tomb(0.5), /seed is 0.5/],
    [() => new Tomb(7, "tiny"), /options must be a plain object/],
    [() => new Tomb(7, { presett: "tiny" }), /unknown field `presett`/],
    [() => new Tomb(7, { preset: "huge" }), /no preset `huge`; expected one of tiny/],
    [() => new Tomb(7, { preset: 3 }), /^preset: invalid type/],
    [() => new Tomb(7, { difficulty: "cruel" }), /no difficulty `cruel`/],
    [() => new Tomb(7, { theme: "mars" }), /mars: there is no such file, and the built-in themes/],
    [() => new Tomb(7, { settings: "\n[maze]\nflors = 3" }), /^settings:3: unknown key `maze.flors`/],
    [() => new Tomb(7, { set: ["maze.floors=0"] }), /must be a whole number from 1 to 64/, ["maze.floors"]],
    [() => new Tomb(7, { set: ["maze.floors=2"] }), /more than/, ["maze.floors", "caverns.count", "caverns.enabled"]],
    [() => new Tomb(7, { config: "a.toml" }), /a.toml: .* not among the files/],
    [() => new Tomb(7, { config: "a", files: { a: Buffer.from("a", "utf16le") } }), /not UTF-8, or UTF-16/],
    [() => new Tomb(7, { files: { a: new ArrayBuffer(2 ** 28), b: "b" } }), /over 256 MiB/],
    [() => new Tomb(7, { files: new Map() }), /`files` must be a plain object/],
    [() => new Tomb(7, { files: { "a.toml": 5 } }), /a.toml: a file must be/],
    [() => new Tomb(7, { theme: "t.toml", files: { "t.toml": twice, ...filesOf(THEME_FILES) } }), /already stands for/],
    [() => khufu.blocks({ min: [0, 0, 0], max: [1, 1, NaN] }), /^max\[2\]/],
    [() => khufu.blocks({ min: [0, 0, 0], max: [1, -1, 1] }), /ends before it starts/],
    [() => khufu.blocks({ min: [0, 0, 0], max: [2048, 2048, 1024] }), /too large for wasm's memory/],
    [() => khufu.path([0, 0], [0, 0, 0]), /^from: invalid length 2/],
    [() => khufu.path([0, 0, 0], [0, 0, 0], { gates: "ajar" }), /unknown variant `ajar`/],
    [() => khufu.texture(1e6), /`material` is 1000000/],
    [() => khufu.export("obj"), /no format `obj`/],
    [() => khufu.export("vox", { allLights: true }), /lights cannot be added/],
    [() => khufu.export("vox", { land: true }), /unknown field `land`/],
    [() => new Search(["roms>1"]), /roms/],
    [() => [...new Search([]).find(5, 1)], /no range/],
    [() => catalogue({ set: "maze.floors=8" }), /^set: invalid type/],
    [() => freed.info(), /has been freed/],
  ];
  // Often enough that a stack which is not unwound would run out.
  for (let round = 0; round < 20; round++) {
    for (const [call, message, keys] of cases) {
      assert.throws(call, { constructor: TombError, message, ...(keys && { keys }) }, String(call));
    }
  }
  assert.throws(() => khufu.export("vox", { onProgress: () => assert.fail("mine") }), /mine/);
  assert.deepEqual(khufu.info(), info);
  assert.equal(new Tomb(7, { preset: "tiny" }).info().floors.length, 2);
});

test("a tomb too large for the memory is refused before it is tried", () => {
  const largest = { set: ["monument.base_size=1024", "maze.floors=64"] };
  const refusal = { constructor: TombError, message: /too large/, keys: ["monument.base_size", "maze.floors"] };
  assert.throws(() => new Tomb(7, largest), refusal);
  assert.equal(new Tomb(7, { preset: "vast" }).info().floors.length, 12);

  // As on a phone, with 256 MiB.
  const script = `import { init, Tomb } from "tomb-js"; await init();
    try { new Tomb(7, { preset: "vast" }); } catch (error) { console.log(error.message); }
    console.log(new Tomb(7, { preset: "tiny" }).info().floors.length, "floors");`;
  write("small.js", script);
  assert.match(run(process.execPath, "--wasm-max-mem-pages=4096", "small.js"), /too large.*not free.*\n2 floors/);
});

test("the README's samples run, and their types check", () => {
  const samples = Array.from(String(installed("README.md")).matchAll(/```js\n(.*?)```/gs), (match) => match[1]);
  assert(samples.length > 0);
  write("sample.js", samples.join("\n"));
  assert.match(run(process.execPath, "sample.js"), /reached/);
  write("sample.ts", `${samples.join("\n")}\n// @ts-expect-error\ntomb.export("obj");`);
  run(process.execPath, tool("typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "sample.ts");
});

test("the three.js example has under 60 lines, and draws the tomb", async () => {
  const lines = ["three.html", "three.mjs"]
    .map((name) => String(installed(`examples/${name}`)))
    .join("")
    .split("\n");
  assert(lines.length < 60, `${lines.length} lines`);
  cpSync(tool("three/build"), path.join(scratch, "node_modules/three/build"), { recursive: true });
  await withPage({ folder: scratch, viewport: { width: 480, height: 300 } }, async (page) => {
    // One frame, since software takes long over each.
    await page.addInitScript(() => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (draw) => !window.isDrawn && request((time) => draw((window.isDrawn = time)));
    });
    await page.goto("node_modules/tomb-js/examples/three.html");
    await page.waitForFunction(() => window.isDrawn, null, { polling: 100 });
    // This lies within the monument, which is black if its textures are missing.
    const picture = await screenshot(page, "three-example", { clip: { x: 170, y: 150, width: 120, height: 60 } });
    const reds = picture.data.filter((_, at) => at % 4 === 0);
    assert(colours(picture) > 40 && reds.filter((red) => red < 16).length < reds.length / 10);
  });
});
