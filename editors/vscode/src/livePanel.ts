import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { messageOf, type Problem } from "./errors";
import { type Host, showingErrors } from "./host";

/** After this long without an answer, the page says that what it shows is not current. */
const PATIENCE_MS = 500;

/** A webview that asks the server again whenever the answer may have changed. */
export abstract class LivePanel<ToPage, FromPage> {
  protected readonly panel: vscode.WebviewPanel;
  protected readonly listeners: vscode.Disposable[];
  protected request?: vscode.CancellationTokenSource;

  /** `name` is the page's folder in `webview`. */
  constructor(
    protected readonly host: Host,
    name: string,
    title: string,
    onClose: () => void,
  ) {
    const dist = vscode.Uri.joinPath(host.context.extensionUri, "dist");
    this.panel = vscode.window.createWebviewPanel(
      `nerode.${name}`,
      title,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [dist] },
    );
    const { webview } = this.panel;
    this.panel.iconPath = vscode.Uri.joinPath(host.context.extensionUri, "media", "file.svg");
    webview.html = readFileSync(vscode.Uri.joinPath(dist, name, "page.html").fsPath, "utf8")
      .replaceAll("$NONCE", randomUUID())
      .replaceAll("$SOURCE", () => webview.cspSource)
      .replaceAll("$FILES", () => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString());

    this.listeners = [
      webview.onDidReceiveMessage((message: FromPage) => showingErrors(() => this.receive(message))),
      this.panel.onDidChangeViewState(() => this.refresh()),
      host.server.onDidChange(() => this.refresh()),
    ];
    this.panel.onDidDispose(() => {
      this.request?.cancel();
      vscode.Disposable.from(...this.listeners).dispose();
      onClose();
    });
  }

  protected abstract receive(message: FromPage): unknown;

  /** Asks the server and posts the answer. What it throws is shown over the last good one. */
  protected abstract update(token: vscode.CancellationToken): Promise<void>;

  protected async refresh(): Promise<void> {
    this.request?.cancel();
    if (!this.panel.visible) return;
    const { token } = (this.request = new vscode.CancellationTokenSource());
    const report = (message: string): void => {
      if (!token.isCancellationRequested) this.post({ type: "problem", message });
    };
    const slow = setTimeout(report, PATIENCE_MS, "Learning…");
    await this.update(token).catch((error: unknown) => report(messageOf(error)));
    clearTimeout(slow);
  }

  protected post(message: ToPage | Problem): void {
    void this.panel.webview.postMessage(message);
  }
}
