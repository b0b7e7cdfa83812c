import { init, type TombError } from "../tomb-js/index.js";
import * as jobs from "./jobs.js";
import type { Answer, Order } from "./protocol.js";

/** They are moved and not copied, which the page's thread would have to do. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value ? Object.values(value).flatMap(buffersIn) : [];
}

function answer(message: Answer): void {
  postMessage(message, { transfer: buffersIn(message) });
}

onmessage = async ({ data: { wasm, job, input } }: MessageEvent<Order>) => {
  try {
    await init(wasm);
    const result: unknown = await jobs[job](input as never, (progress: unknown) => {
      answer({ progress });
    });
    answer({ result });
  } catch (thrown) {
    const { message, keys, reason } = thrown as TombError;
    answer({ failure: { message, keys, reason } });
  }
};
