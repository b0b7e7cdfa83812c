// Runs jobs off the page's thread. Each has a worker of its own, so that to stop one is to end that.

import { TombError } from "./tomb-js/error.js";
import type { Answer, Jobs, Order } from "./worker/protocol.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/** From bytes, since not every server gives wasm its type. */
async function compile(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(new URL("tomb-js/tomb_js_bg.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Error(`The planner could not be loaded: ${(cause as Error).message}`, { cause });
  }
}

interface Listeners<Job extends keyof Jobs> {
  progress?: Parameters<Jobs[Job]>[1];
  done(result: Awaited<ReturnType<Jobs[Job]>>): void;
  failed(error: Error): void;
}

/** One job at a time. Nothing more is heard of one that is stopped or replaced. */
export class Task {
  #worker: Worker | undefined;

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  start<Job extends keyof Jobs>(job: Job, input: Parameters<Jobs[Job]>[0], listeners: Listeners<Job>): void {
    this.stop();
    const worker = (this.#worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" }));
    const fail = (error: Error) => {
      if (this.#worker !== worker) return;
      this.stop();
      listeners.failed(error);
    };
    worker.onerror = (event) => {
      fail(new Error(event.message || "The planner could not be started. Reload the page."));
    };
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (this.#worker !== worker) return;
      if ("progress" in data) {
        listeners.progress?.(data.progress as never);
      } else if ("failure" in data) {
        fail(new TombError(data.failure.message, data.failure.keys, data.failure.reason));
      } else {
        this.stop();
        listeners.done(data.result as never);
      }
    };
    (compiled ??= compile()).then((wasm) => {
      worker.postMessage({ wasm, job, input } satisfies Order);
    }, fail);
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
