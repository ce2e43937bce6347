import * as vscode from "vscode";
import { messageOf } from "../errors";
import type { ToStepper } from "../explainMessages";
import type { Host } from "../host";
import type { Requests, Target } from "../protocol";
import { page } from "../webview";

type Question = Requests["nerode/explanation"]["params"];

/** A panel that steps through a run of L*, and follows edits to its definition. */
export function explain(host: Host): void {
  let open: StepperPanel | undefined;

  async function show(target: Target, algorithm?: string): Promise<void> {
    const question: Question = { ...target, view: "stepper", algorithm };
    const { name, stepper } = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Running L*" },
      () => host.server.request("nerode/explanation", question),
    );
    open ??= new StepperPanel(host, () => (open = undefined));
    // A name outlasts edits, as a position does not.
    open.show({ uri: target.uri, name, view: "stepper", algorithm }, stepper);
  }

  host.definitionCommand("nerode.explain", (target) => show(target));
  host.definitionCommand("nerode.explainFast", (target) => show(target, "fast"));
}

class StepperPanel {
  private readonly panel: vscode.WebviewPanel;
  private shown?: { question: Question; run: unknown };
  private request?: vscode.CancellationTokenSource;

  constructor(
    private readonly host: Host,
    onClose: () => void,
  ) {
    const dist = vscode.Uri.joinPath(host.context.extensionUri, "dist");
    this.panel = vscode.window.createWebviewPanel("nerode.explain", "L*", vscode.ViewColumn.Beside, {
      enableScripts: true,
      retainContextWhenHidden: true,
      localResourceRoots: [dist],
    });
    this.panel.iconPath = vscode.Uri.joinPath(host.context.extensionUri, "media", "file.svg");
    this.panel.webview.html = page(this.panel.webview, vscode.Uri.joinPath(dist, "explain"));

    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage(() => this.postRun(false)),
      this.panel.onDidChangeViewState(() => this.refresh()),
      host.server.onDidChange(() => this.refresh()),
    );
    this.panel.onDidDispose(() => {
      this.request?.cancel();
      listeners.dispose();
      onClose();
    });
  }

  show(question: Question, run: unknown): void {
    this.request?.cancel();
    this.shown = { question, run };
    this.panel.title = `L*: ${question.name ?? ""}`;
    this.panel.reveal();
    this.postRun(false);
  }

  private async refresh(): Promise<void> {
    this.request?.cancel();
    if (!this.shown || !this.panel.visible) return;
    const { question } = this.shown;
    // A closed spec cannot have changed, and the server no longer has it.
    if (!vscode.workspace.textDocuments.some(({ uri }) => uri.toString() === question.uri)) return;
    const { token } = (this.request = new vscode.CancellationTokenSource());
    try {
      const { stepper } = await this.host.server.request("nerode/explanation", question, token);
      if (token.isCancellationRequested) return;
      this.shown = { question, run: stepper };
      this.postRun(true);
    } catch (error) {
      if (!token.isCancellationRequested) this.post({ type: "problem", message: messageOf(error) });
    }
  }

  private postRun(isEdit: boolean): void {
    if (this.shown) this.post({ type: "run", run: this.shown.run, isEdit });
  }

  private post(message: ToStepper): void {
    void this.panel.webview.postMessage(message);
  }
}
