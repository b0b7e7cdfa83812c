import type * as jobs from "./jobs.js";

/** Each takes its input, and may take a function to report its progress to. */
export type Jobs = typeof jobs;

export interface Order {
  wasm: WebAssembly.Module;
  job: keyof Jobs;
  input: unknown;
}

export type Answer =
  | { progress: unknown }
  | { result: unknown }
  | { failure: { message: string; keys?: readonly string[]; reason?: string } };
