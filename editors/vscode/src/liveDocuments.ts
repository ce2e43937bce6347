import * as vscode from "vscode";
import { messageOf } from "./errors";
import type { Selector } from "./protocol";
import type { Server } from "./server";

const SCHEME = "nerode";

type Reader = (server: Server, source: Selector, token: vscode.CancellationToken) => Promise<string>;

const KINDS = {
  minimal: {
    suffix: ".minimal.nerode",
    read: async (server, source, token) =>
      (await server.request("nerode/minimalForm", source, token)).minimal,
  },
  written: {
    suffix: ".written.nerode",
    read: async (server, source, token) =>
      (await server.request("nerode/minimalForm", source, token)).written,
  },
  table: {
    suffix: ".table.txt",
    read: async (server, source, token) =>
      (await server.request("nerode/export", { ...source, format: "table" }, token)).text ?? "",
  },
} satisfies Record<string, { suffix: string; read: Reader }>;

interface Address {
  kind: keyof typeof KINDS;
  uri: string;
  name: string;
}

export function liveUri({ kind, uri, name }: Address): vscode.Uri {
  const query = JSON.stringify({ kind, uri, name });
  return vscode.Uri.from({ scheme: SCHEME, path: `/${name}${KINDS[kind].suffix}`, query });
}

/** The definition that a live document shows. */
export function sourceOf(live: vscode.Uri): Selector | undefined {
  return live.scheme === SCHEME ? (JSON.parse(live.query) as Address) : undefined;
}

/** Read-only documents about a definition, which follow its edits. */
export class LiveDocuments implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly lastGood = new Map<string, string>();

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.lastGood.delete(uri.toString())),
      server.onDidChange(() => {
        for (const { uri } of vscode.workspace.textDocuments) {
          if (uri.scheme === SCHEME) this.changed.fire(uri);
        }
      }),
    );
  }

  async show(address: Address, viewColumn: vscode.ViewColumn): Promise<void> {
    await vscode.window.showTextDocument(liveUri(address), {
      viewColumn,
      preserveFocus: true,
      preview: false,
    });
  }

  async provideTextDocumentContent(live: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    const { kind, uri, name } = JSON.parse(live.query) as Address;
    try {
      const text = await KINDS[kind].read(this.server, { uri, name }, token);
      this.lastGood.set(live.toString(), text);
      return text;
    } catch (error) {
      // The note goes last, so that the text does not jump while the user types.
      return `${this.lastGood.get(live.toString()) ?? ""}\n// Out of date: ${messageOf(error)}\n`;
    }
  }
}
