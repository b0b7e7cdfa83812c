// `cargo xtask web --bench`: the package and native code plan and mesh the same default tombs, by turns.
// It compares CPU time, so other work on the machine matters little. The argument is the native program.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { init, Tomb } from "../../../../target/npm/tomb-js/index.js";

/** The first seeds are not counted, since V8 is still compiling. */
const [WARM_UP, SEEDS] = [15, 31];

const milliseconds = ({ user, system }) => (user + system) / 1000;
const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

function inWasm(seed) {
  const start = process.cpuUsage();
  const tomb = new Tomb(seed);
  const plan = milliseconds(process.cpuUsage(start));
  let vertices = 0;
  for (const { batches } of tomb.meshes()) for (const { positions } of batches) vertices += positions.length / 3;
  const mesh = milliseconds(process.cpuUsage(start)) - plan;
  tomb.free();
  return { plan, mesh, vertices };
}

await init();
const native = spawn(process.argv[2], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface(native.stdout)[Symbol.asyncIterator]();
const turns = [];
for (let seed = 0; seed < WARM_UP + SEEDS; seed++) {
  native.stdin.write(`${seed}\n`);
  const turn = { native: JSON.parse((await answers.next()).value), wasm: inWasm(seed) };
  assert.equal(turn.wasm.vertices, turn.native.vertices);
  if (seed >= WARM_UP) turns.push(turn);
}
native.stdin.end();

for (const step of ["plan", "mesh"]) {
  const [wasm, own] = ["wasm", "native"].map((side) => median(turns.map((turn) => turn[side][step])).toFixed(1));
  const ratio = median(turns.map((turn) => turn.wasm[step] / turn.native[step])).toFixed(2);
  console.log(`${step}: ${wasm} ms in wasm, ${own} ms native, ${ratio} times`);
}
