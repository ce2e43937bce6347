import * as vscode from "vscode";
import type { Host } from "../host";
import { liveUri } from "../liveDocuments";
import { beside } from "../selector";

/** The minimal DFA beside the file, alone or as a diff against the definition. */
export function minimalForm(host: Host): void {
  host.definitionCommand("nerode.showMinimal", async (selector) => {
    const { name } = await host.server.request("nerode/minimalForm", selector);
    await host.documents.show({ kind: "minimal", uri: selector.uri, name }, beside(selector.uri));
  });

  host.definitionCommand("nerode.diffMinimal", async (selector) => {
    const { name } = await host.server.request("nerode/minimalForm", selector);
    await vscode.commands.executeCommand(
      "vscode.diff",
      liveUri({ kind: "written", uri: selector.uri, name }),
      liveUri({ kind: "minimal", uri: selector.uri, name }),
      `${name}: as written ↔ minimal`,
      { viewColumn: beside(selector.uri), preserveFocus: true },
    );
  });
}
