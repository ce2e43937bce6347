import * as vscode from "vscode";
import type { Host } from "../host";
import { liveUri } from "../liveDocuments";
import { beside } from "../target";

/** The minimal DFA beside the file, alone or as a diff against the definition. */
export function minimalForm(host: Host): void {
  host.definitionCommand("nerode.showMinimal", async (target) => {
    const { name } = await host.server.request("nerode/minimalForm", target);
    await host.documents.show({ kind: "minimal", uri: target.uri, name }, beside(target.uri));
  });

  host.definitionCommand("nerode.diffMinimal", async (target) => {
    const { name } = await host.server.request("nerode/minimalForm", target);
    await vscode.commands.executeCommand(
      "vscode.diff",
      liveUri({ kind: "written", uri: target.uri, name }),
      liveUri({ kind: "minimal", uri: target.uri, name }),
      `${name}: as written ↔ minimal`,
      { viewColumn: beside(target.uri), preserveFocus: true },
    );
  });
}
