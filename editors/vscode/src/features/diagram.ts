import * as vscode from "vscode";
import type { Host } from "../host";
import { LivePanel } from "../livePanel";
import type { FromDiagram, ToDiagram } from "../messages";
import type { DiagramOptions, Location, Selector } from "../protocol";
import { saveBeside } from "../save";
import { editorOf, selectorAtCursor } from "../selector";

/** A panel that draws the definition at the cursor. */
export function diagram(host: Host): void {
  let open: DiagramPanel | undefined;
  host.definitionCommand("nerode.showDiagram", (selector) => {
    open ??= new DiagramPanel(host, selector, () => (open = undefined));
    open.show(selector);
  });
}

class DiagramPanel extends LivePanel<ToDiagram, FromDiagram> {
  private options: DiagramOptions = { view: "minimal", showDead: false, word: "" };
  /** The definition in the picture. It stays there while the cursor is between definitions. */
  private drawn?: { uri: string; name: string };
  private witness?: string;

  constructor(
    host: Host,
    private selector: Selector,
    onClose: () => void,
  ) {
    super(host, "diagram", "Diagram", onClose);
    this.listeners.push(
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor?.document.uri.toString() !== this.selector.uri) this.follow(editor);
      }),
    );
  }

  show(selector: Selector): void {
    this.selector = selector;
    this.witness = undefined;
    this.panel.reveal(undefined, true);
    void this.refresh();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    const selector = editor && selectorAtCursor(editor);
    if (selector) {
      this.selector = selector;
      void this.refresh();
    }
  }

  protected async receive(message: FromDiagram): Promise<void> {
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
    const { uri } = this.selector;
    const name = this.drawn?.uri === uri ? this.drawn.name : undefined;
    const diagram = await this.host.server.request(
      "nerode/diagram",
      { name, ...this.selector, ...this.options },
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
