import * as vscode from "vscode";
import type { Host } from "../host";
import { LivePanel } from "../livePanel";
import type { ToStepper } from "../messages";
import type { Requests, Selector } from "../protocol";

type Question = Requests["nerode/explanation"]["params"];

/** A panel that steps through a run of L*, and follows edits to its definition. */
export function explain(host: Host): void {
  let open: StepperPanel | undefined;

  async function show(selector: Selector, algorithm?: string): Promise<void> {
    const question: Question = { ...selector, view: "stepper", algorithm };
    const { name, stepper } = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Running L*" },
      () => host.server.request("nerode/explanation", question),
    );
    open ??= new StepperPanel(host, "explain", "L*", () => (open = undefined));
    // Edits move a position, so from here on the definition is asked for by name.
    open.show({ uri: selector.uri, name, view: "stepper", algorithm }, stepper);
  }

  host.definitionCommand("nerode.explain", (selector) => show(selector));
  host.definitionCommand("nerode.explainFast", (selector) => show(selector, "fast"));
}

class StepperPanel extends LivePanel<ToStepper, unknown> {
  private shown?: { question: Question; run: unknown };

  show(question: Question, run: unknown): void {
    this.request?.cancel();
    this.shown = { question, run };
    this.panel.title = `L*: ${question.name ?? ""}`;
    this.panel.reveal();
    this.postRun(false);
  }

  /** The page's only message is that it is ready. */
  protected receive(): void {
    this.postRun(false);
  }

  protected async update(token: vscode.CancellationToken): Promise<void> {
    if (!this.shown) return;
    const { question } = this.shown;
    const { stepper } = await this.host.server.request("nerode/explanation", question, token);
    if (token.isCancellationRequested) return;
    this.shown = { question, run: stepper };
    this.postRun(true);
  }

  private postRun(isEdit: boolean): void {
    if (this.shown) this.post({ type: "run", run: this.shown.run, isEdit });
  }
}
