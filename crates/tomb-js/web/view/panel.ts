// The 3D tab. three.js loads beside the first tomb, and the other tabs work without it.

import { element, input, part, tell } from "../dom.js";
import { marksOf } from "../marks.js";
import { Task } from "../task.js";
import type { Description } from "../worker/describe.js";

const [canvas, news, slider] = [element("canvas", HTMLCanvasElement), part("view-news"), input("cut")];
const context = canvas.getContext("webgl2", { alpha: false });
const loading = context && import("./viewer.js").then(({ Viewer }) => new Viewer(canvas, context));
const mesher = new Task();

function fail(error: Error): void {
  canvas.hidden = part("keys").hidden = part("cutter").hidden = true;
  tell(news, error);
}

export function showInView(tomb: Description): void {
  if (!loading) {
    fail(new Error("This browser has no WebGL2, which the 3D view needs. All else works."));
    return;
  }
  tell(news, "Carving the tomb…");
  mesher.start("model", tomb.recipe, {
    done: (model) => {
      loading.then((viewer) => {
        canvas.hidden = part("keys").hidden = part("cutter").hidden = false;
        viewer.show(model, marksOf(tomb));
        slider.max = String(model.cuts.length);
        slider.oninput = () => {
          const storey = slider.valueAsNumber - 1;
          part("cut-name").textContent = slider.ariaValueText = model.cuts[storey]?.name.split(",")[0] ?? "nothing";
          viewer.cut(storey);
        };
        slider.dispatchEvent(new Event("input"));
        tell(news, "");
      }, fail);
    },
    failed: fail,
  });
}

canvas.addEventListener("keydown", (event) => {
  const step = { PageDown: 1, PageUp: -1 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  slider.valueAsNumber += step;
  slider.dispatchEvent(new Event("input"));
});
