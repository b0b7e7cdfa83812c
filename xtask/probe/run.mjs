// Runs the probe's wasm32 build, and lends it stdin, stdout and stderr.
import { readFileSync } from "node:fs";

const input = readFileSync(0).values();
const written = { 1: [], 2: [] };
const host = {
  read_byte: () => input.next().value ?? -1,
  write_byte: (stream, byte) => written[stream].push(byte),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
try {
  process.exitCode = instance.exports.main(0, 0);
} catch (trap) {
  console.error(trap);
  process.exitCode = 1;
}
process.stdout.write(Uint8Array.from(written[1]));
process.stderr.write(Uint8Array.from(written[2]));
