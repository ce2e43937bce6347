import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { messageOf } from "./errors";
import { type Host, showingErrors } from "./host";
import type { OutOfDate } from "./messages";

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
    webview.html = page(webview, dist, name, title);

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

  /** Asks the server and posts the answer. If it throws, the page keeps the last answer and shows why. */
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

  protected post(message: ToPage | OutOfDate): void {
    void this.panel.webview.postMessage(message);
  }
}

/** The page around a panel's `body.html`. Its policy lets only the panel's own script and Graphviz run. */
function page(webview: vscode.Webview, dist: vscode.Uri, name: string, title: string): string {
  const url = (file: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, file)).toString();
  const [nonce, files] = [randomUUID(), webview.cspSource];
  const policy = `default-src 'none'; script-src 'nonce-${nonce}' 'wasm-unsafe-eval'; style-src ${files}; connect-src ${files}; worker-src blob:`;
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <link rel="stylesheet" href="${url(`${name}/style.css`)}" />
        <title>${title}</title>
      </head>
      <body data-worker="${url("worker.js")}">
        ${readFileSync(vscode.Uri.joinPath(dist, name, "body.html").fsPath, "utf8")}
        <script nonce="${nonce}" src="${url(`${name}/main.js`)}"></script>
      </body>
    </html>`;
}
