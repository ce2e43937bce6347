import type { FromDiagram, ToDiagram } from "../../src/messages";
import type { Diagram } from "../../src/protocol";
import { button, element, say } from "../dom";
import { SvgView } from "./svgView";
import { Layout } from "../layout";
import { WordStepper } from "./wordStepper";
import { Viewport } from "./viewport";

const ZOOM_STEP = 1.25;
const PAN_STEP = 48;

const extension = acquireVsCodeApi();
const post = (message: FromDiagram): void => extension.postMessage(message);

const canvas = element("canvas", HTMLElement);
const sheet = element("sheet", HTMLElement);
const summary = element("summary", HTMLElement);
const layout = new Layout();
const viewport = new Viewport(canvas, sheet);
const svgView = new SvgView(sheet, ({ location }) => {
  if (location) post({ type: "reveal", location });
});
const stepper = new WordStepper(
  (word) => post({ type: "options", options: { word } }),
  (path) => {
    const state = svgView.highlight(path);
    if (state && document.hasFocus()) viewport.reveal(state);
  },
);

const minimal = button("minimal", () => post({ type: "options", options: { view: "minimal" } }));
const written = button("written", () => post({ type: "options", options: { view: "written" } }));
const dead = button("dead", () => {
  const showDead = dead.ariaPressed !== "true";
  dead.ariaPressed = String(showDead);
  post({ type: "options", options: { showDead } });
});
const save = button("save", () => post({ type: "save", svg: svgView.toFile() }));
button("table", () => post({ type: "table" }));
button("fit", () => viewport.fit());
button("zoom-in", () => viewport.zoom(ZOOM_STEP));
button("zoom-out", () => viewport.zoom(1 / ZOOM_STEP));

const KEYS: Record<string, () => void> = {
  ArrowLeft: () => viewport.pan(PAN_STEP, 0),
  ArrowRight: () => viewport.pan(-PAN_STEP, 0),
  ArrowUp: () => viewport.pan(0, PAN_STEP),
  ArrowDown: () => viewport.pan(0, -PAN_STEP),
  "+": () => viewport.zoom(ZOOM_STEP),
  "=": () => viewport.zoom(ZOOM_STEP),
  "-": () => viewport.zoom(1 / ZOOM_STEP),
  "0": () => viewport.fit(),
  "[": () => stepper.move(-1),
  "]": () => stepper.move(1),
  "/": () => stepper.input.select(),
  m: () => (minimal.ariaPressed === "true" ? written : minimal).click(),
  d: () => dead.click(),
  s: () => save.click(),
};

let latest: Diagram | undefined;
/** Which machine is drawn. The view is fitted anew when this changes, and not after an edit. */
let shownKey = "";

async function show(diagram: Diagram, uri: string): Promise<void> {
  latest = diagram;
  document.body.classList.remove("broken");
  canvas.ariaBusy = "true";
  // The old picture and its captions stay until the new one is ready.
  const outcome = diagram.picture
    ? await layout.draw(diagram.picture.dot)
    : { failure: diagram.tooLarge ?? "" };
  if (!outcome || latest !== diagram) return;
  canvas.ariaBusy = "false";

  element("name", HTMLElement).textContent = diagram.name;
  say(summary, diagram.summary);
  summary.title = diagram.summary;
  minimal.ariaPressed = String(diagram.view === "minimal");
  written.ariaPressed = String(diagram.view === "written");
  written.disabled = !diagram.hasWritten;
  dead.disabled = !diagram.hasDead;
  save.disabled = "failure" in outcome;
  element("too-large", HTMLElement).hidden = "svg" in outcome;
  if ("svg" in outcome) {
    svgView.show(outcome.svg, diagram.picture?.states ?? []);
  } else {
    svgView.clear();
    element("too-large-reason", HTMLElement).textContent = outcome.failure;
  }

  const previous = shownKey;
  shownKey = `${uri} ${diagram.name} ${diagram.view}`;
  if (shownKey !== previous) viewport.fit();
  stepper.show(diagram.run);
}

addEventListener("message", ({ data: message }: MessageEvent<ToDiagram>) => {
  switch (message.type) {
    case "diagram":
      void show(message.diagram, message.uri);
      break;
    case "problem":
      say(element("problem", HTMLElement), message.message);
      document.body.classList.add("broken");
      break;
    case "word":
      stepper.input.value = message.word;
      break;
  }
});

addEventListener("keydown", (event) => {
  if (event.target === stepper.input) {
    if (event.key === "Escape") canvas.focus();
  } else if (!event.ctrlKey && !event.metaKey && !event.altKey && event.key in KEYS) {
    event.preventDefault();
    KEYS[event.key]?.();
  }
});

sheet.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(":focus-visible")) viewport.reveal(target);
});

post({ type: "ready" });
