import * as vscode from "vscode";
import type { FromPage, ToPage } from "../diagramMessages";
import { messageOf } from "../errors";
import { type Host, showingErrors } from "../host";
import type { DiagramOptions, Location, Target } from "../protocol";
import { saveBeside } from "../save";
import { editorOf, targetAtCursor } from "../target";
import { page } from "../webview";

/** A panel that draws the definition at the cursor. */
export function diagram(host: Host): void {
  let open: DiagramPanel | undefined;
  host.definitionCommand("nerode.showDiagram", (target) => {
    open ??= new DiagramPanel(host, target, () => (open = undefined));
    open.show(target);
  });
}

class DiagramPanel {
  private readonly panel: vscode.WebviewPanel;
  private options: DiagramOptions = { view: "minimal", showDead: false, word: "" };
  /** The definition in the picture, which stays there while the cursor is outside any. */
  private drawn?: { uri: string; name: string };
  private witness?: string;
  private request?: vscode.CancellationTokenSource;

  constructor(
    private readonly host: Host,
    private target: Target,
    onClose: () => void,
  ) {
    const files = vscode.Uri.joinPath(host.context.extensionUri, "dist", "diagram");
    this.panel = vscode.window.createWebviewPanel(
      "nerode.diagram",
      "Diagram",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [files] },
    );
    this.panel.iconPath = vscode.Uri.joinPath(host.context.extensionUri, "media", "file.svg");
    this.panel.webview.html = page(this.panel.webview, files);

    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((message: FromPage) =>
        showingErrors(() => this.receive(message)),
      ),
      this.panel.onDidChangeViewState(() => this.refresh()),
      host.server.onDidChange(() => this.refresh()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor?.document.uri.toString() !== this.target.uri) this.follow(editor);
      }),
    );
    this.panel.onDidDispose(() => {
      this.request?.cancel();
      listeners.dispose();
      onClose();
    });
  }

  show(target: Target): void {
    this.target = target;
    this.witness = undefined;
    this.panel.reveal(undefined, true);
    void this.refresh();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    const target = editor && targetAtCursor(editor);
    if (target) {
      this.target = target;
      void this.refresh();
    }
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "ready":
        this.loadWord(this.options.word);
        return this.refresh();
      case "options":
        this.options = { ...this.options, ...message.options };
        return this.refresh();
      case "reveal":
        return reveal(message.location);
      case "save":
        return this.drawn && saveBeside(this.drawn.uri, `${this.drawn.name}.svg`, message.svg);
      case "table":
        return (
          this.drawn && this.host.documents.show({ kind: "table", ...this.drawn }, vscode.ViewColumn.Active)
        );
    }
  }

  private async refresh(): Promise<void> {
    this.request?.cancel();
    if (!this.panel.visible) return;
    const { token } = (this.request = new vscode.CancellationTokenSource());
    const { uri } = this.target;
    const name = this.drawn?.uri === uri ? this.drawn.name : undefined;
    try {
      const diagram = await this.host.server.request(
        "nerode/diagram",
        { name, ...this.target, ...this.options },
        token,
      );
      if (token.isCancellationRequested) return;
      this.drawn = { uri, name: diagram.name };
      const previous = this.witness;
      this.witness = diagram.witness;
      if (diagram.witness !== undefined && diagram.witness !== previous) {
        this.loadWord(diagram.witness);
        await this.refresh();
      } else {
        this.panel.title = `Diagram: ${diagram.name}`;
        this.post({ type: "diagram", diagram, uri });
      }
    } catch (error) {
      if (!token.isCancellationRequested) this.post({ type: "problem", message: messageOf(error) });
    }
  }

  private loadWord(word: string): void {
    this.options.word = word;
    this.post({ type: "word", word });
  }

  private post(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }
}

async function reveal({ uri, range: { start, end } }: Location): Promise<void> {
  const document = vscode.Uri.parse(uri);
  await vscode.window.showTextDocument(document, {
    viewColumn: editorOf(document.toString())?.viewColumn ?? vscode.ViewColumn.One,
    selection: new vscode.Range(start.line, start.character, end.line, end.character),
  });
}
