import type { Run } from "../../src/protocol";
import { button, element, say } from "../dom";

/** The word box, and the tape that shows how much of the word has been read. */
export class WordStepper {
  readonly input = element("word", HTMLInputElement);
  private readonly tape = element("tape", HTMLElement);
  private readonly verdict = element("verdict", HTMLOutputElement);
  private readonly back = button("back", () => this.move(-1));
  private readonly forward = button("forward", () => this.move(1));
  private steps: Run["steps"] = [];
  private position = 0;

  constructor(
    onWord: (word: string) => void,
    private readonly onStep: (path: Run["steps"]) => void,
  ) {
    this.input.addEventListener("input", () => onWord(this.input.value));
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "ArrowUp" || event.key === "ArrowDown") {
        event.preventDefault();
        this.move(event.key === "ArrowUp" ? -1 : 1);
      }
    });
  }

  show(run: Run | undefined): void {
    const steps = run?.steps ?? [];
    const sameWord =
      steps.length === this.steps.length && steps.every(({ symbol }, i) => symbol === this.steps[i]?.symbol);
    this.steps = steps;
    if (!sameWord) {
      this.position = steps.length - 1;
      this.tape.replaceChildren(...steps.map(({ symbol }, i) => this.cell(symbol ?? "start", i)));
    }
    this.verdict.className = run ? (run.accepted ? "accepted" : "rejected") : "";
    say(this.verdict, run?.verdict ?? "");
    this.move(0);
  }

  move(distance: number): void {
    this.position = Math.max(0, Math.min(this.steps.length - 1, this.position + distance));
    this.back.disabled = this.position === 0;
    this.forward.disabled = this.position >= this.steps.length - 1;
    const isDrawn = this.steps[0]?.states.length !== 0;
    for (const [i, cell] of [...this.tape.children].entries()) {
      cell.ariaCurrent = i === this.position ? "step" : null;
      cell.classList.toggle("unread", i > this.position);
      // Partway through a label of several symbols, a step has an edge but no state.
      const step = this.steps[i];
      cell.classList.toggle("stuck", isDrawn && step?.states.length === 0 && step.edges.length === 0);
    }
    this.tape.children[this.position]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.onStep(this.steps.slice(0, this.position + 1));
  }

  private cell(symbol: string, position: number): HTMLElement {
    const cell = document.createElement("button");
    cell.textContent = symbol;
    cell.tabIndex = -1;
    cell.addEventListener("click", () => this.move(position - this.position));
    return cell;
  }
}
