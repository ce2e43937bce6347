import { type Run, Stepper } from "../../../../server/crates/explain/stepper/stepper.js";
import type { ToStepper } from "../../src/messages";
import { element } from "../dom";
import { Layout } from "../layout";

const layout = new Layout();
const problem = element("problem", HTMLDivElement);
const stepper = new Stepper(document.body, (_, dot) => draw(dot));
let drawing: Promise<string | null> = Promise.resolve(null);
let shown = "";

/** Draws one picture at a time, since `Layout` drops a waiting request when it gets a newer one. */
function draw(dot: string): Promise<string | null> {
  drawing = drawing.then(async () => {
    const outcome = await layout.draw(dot);
    return outcome && "svg" in outcome ? outcome.svg : null;
  });
  return drawing;
}

addEventListener("message", ({ data }: MessageEvent<ToStepper>) => {
  problem.hidden = data.type !== "problem";
  if (data.type === "problem") {
    problem.textContent = `Out of date: ${data.message}`;
    return;
  }
  const text = JSON.stringify(data.run);
  if (data.isEdit && text === shown) return;
  shown = text;
  stepper.load(data.run as Run, data.isEdit ? undefined : 0);
});
acquireVsCodeApi().postMessage("ready");
