import * as vscode from "vscode";
import type { FromPage, ToPage } from "../diagramMessages";
import type { Host } from "../host";
import { LivePanel } from "../livePanel";
import type { DiagramOptions, Location, Target } from "../protocol";
import { saveBeside } from "../save";
import { editorOf, targetAtCursor } from "../target";

/** A panel that draws the definition at the cursor. */
export function diagram(host: Host): void {
  let open: DiagramPanel | undefined;
  host.definitionCommand("nerode.showDiagram", (target) => {
    open ??= new DiagramPanel(host, target, () => (open = undefined));
    open.show(target);
  });
}

class DiagramPanel extends LivePanel<ToPage, FromPage> {
  private options: DiagramOptions = { view: "minimal", showDead: false, word: "" };
  /** The definition in the picture, which stays there while the cursor is outside any. */
  private drawn?: { uri: string; name: string };
  private witness?: string;

  constructor(
    host: Host,
    private target: Target,
    onClose: () => void,
  ) {
    super(host, "diagram", "Diagram", onClose);
    this.listeners.push(
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor?.document.uri.toString() !== this.target.uri) this.follow(editor);
      }),
    );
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

  protected async receive(message: FromPage): Promise<void> {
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

  protected async update(token: vscode.CancellationToken): Promise<void> {
    const { uri } = this.target;
    const name = this.drawn?.uri === uri ? this.drawn.name : undefined;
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
  }

  private loadWord(word: string): void {
    this.options.word = word;
    this.post({ type: "word", word });
  }
}

async function reveal({ uri, range: { start, end } }: Location): Promise<void> {
  const document = vscode.Uri.parse(uri);
  await vscode.window.showTextDocument(document, {
    viewColumn: editorOf(document.toString())?.viewColumn ?? vscode.ViewColumn.One,
    selection: new vscode.Range(start.line, start.character, end.line, end.character),
  });
}
