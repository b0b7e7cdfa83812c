// usage: node shrink.mjs FROM.wasm TO.wasm [PREFIX]
// Drops the exports whose names start with the prefix, and all that only they use. Functions are sorted by
// name, which puts the copies of a generic one where gzip sees that they are alike.

import { readFileSync, writeFileSync } from "node:fs";

import binaryen from "binaryen";

const [from, to, prefix] = process.argv.slice(2);
const wasm = binaryen.readBinary(readFileSync(from));
const exported = Array.from({ length: wasm.getNumExports() }, (_, n) =>
  binaryen.getExportInfo(wasm.getExportByIndex(n)),
);
for (const { name } of exported) if (prefix && name.startsWith(prefix)) wasm.removeExport(name);
// The rules point to each creature's code, but no game is ever stepped.
for (let number = 0; number < wasm.getNumFunctions(); number++) {
  const it = wasm.getFunctionByIndex(number);
  if (/creatures::Creature>::tick/.test(binaryen.Function.getName(it)))
    binaryen.Function.setBody(it, wasm.unreachable());
}
binaryen.setDebugInfo(false);
wasm.runPasses(["remove-unused-module-elements", "duplicate-function-elimination", "reorder-functions-by-name"]);
writeFileSync(to, wasm.emitBinary());
