import { element, input, make, part, tell } from "./dom.js";
import { Task } from "./task.js";
import type { Format } from "./tomb-js/index.js";
import type { Description } from "./worker/describe.js";

/** Milliseconds that a browser gets to start on a download. */
const GRACE = 60_000;

const [news, bar] = [part("download-news"), element("download-progress", HTMLProgressElement)];
let running = 0;

/** `shown` gives the tomb on the page. */
export function offerDownloads(shown: () => Description | undefined): void {
  for (const button of part("downloads").querySelectorAll("button")) {
    // One for each format, so that asking for a second file does not lose the first.
    const task = new Task();
    button.onclick = () => {
      const tomb = shown();
      if (!tomb) tell(news, new Error("There is no tomb to download."));
      else if (!task.isRunning) download(task, tomb, button.value as Format | "toml");
    };
  }
}

function download(task: Task, { recipe, info }: Description, format: Format | "toml"): void {
  const name = `tomb-${info.seed.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 40)}.${format}`;
  const end = (outcome: string | Error) => {
    bar.hidden = --running === 0;
    tell(news, outcome);
  };
  running++;
  [bar.value, bar.hidden] = [0, false];
  tell(news, `Making ${name}…`);
  task.start(
    "download",
    { recipe, format, land: input("land").checked && format !== "json" },
    {
      progress: (share) => (bar.value = share),
      done: (file) => {
        const href = URL.createObjectURL(file);
        make("a", { href, download: name }).click();
        setTimeout(() => {
          URL.revokeObjectURL(href);
        }, GRACE);
        end(`Made ${name}, of ${Math.ceil(file.size / 1000).toLocaleString("en")} kB.`);
      },
      failed: end,
    },
  );
}
