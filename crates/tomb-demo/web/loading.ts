// The loading bar, from the first byte of the module to the first view.

import { element, part } from "./elements.js";

/** The download's part of the bar. */
const DOWNLOAD = 0.4;

/** Shows how far the game is with its own stages. */
export function showStage(stage: string, share: number): void {
  show(stage, DOWNLOAD + (1 - DOWNLOAD) * share);
}

/** The game's wasm, which moves the bar as it is read. */
export async function fetchModule(): Promise<Response> {
  if (!("WebAssembly" in window)) throw new Error("This browser has no WebAssembly.");
  const { body, ok, status, url } = await fetch(new URL("tomb-demo_bg.wasm", import.meta.url));
  if (!ok || !body) throw new Error(`The server answered ${status} for ${url}`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      bytes += chunk.length;
      show("the game", (DOWNLOAD * bytes) / Number(document.body.dataset.wasmBytes));
      out.enqueue(chunk);
    },
  });
  // Not every server knows the type, and compiling as it arrives needs it.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(body.pipeThrough(counter), { headers });
}

function show(stage: string, share: number): void {
  element("bar", HTMLProgressElement).value = share;
  part("stage").textContent = `Loading: ${stage}`;
}
