import { once } from "node:events";
import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import type { Host } from "../host";
import { saveBeside } from "../save";

/** Saves the minimal DFA in any format of `nerode minimize`. */
export function exporting(host: Host): void {
  host.definitionCommand("nerode.export", async (selector) => {
    const formats = await host.server.request("nerode/exportFormats", {});
    const chosen = await vscode.window.showQuickPick(
      formats.map((format) => ({ ...format, label: format.name })),
      { title: "Export the minimal DFA", placeHolder: "Format", matchOnDescription: true },
    );
    if (!chosen) return;

    // The extension has its own Graphviz, so the user need not install one for the server.
    const params = { ...selector, format: chosen.name, clientLayout: true };
    const { name, text, dot } = await host.server.request("nerode/export", params);
    const contents = dot === undefined ? text : await draw(host, name, dot);
    if (contents !== undefined) {
      await saveBeside(selector.uri, `${name}.minimal.${chosen.extension}`, contents);
    }
  });
}

/** Lays out `dot` on a thread of its own, unless the user cancels. */
async function draw(host: Host, name: string, dot: string): Promise<string | undefined> {
  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: `Drawing ${name}`,
    cancellable: true,
  };
  return vscode.window.withProgress(progress, async (_, token) => {
    const worker = new Worker(host.context.asAbsolutePath("dist/svgWorker.js"), { workerData: dot });
    token.onCancellationRequested(() => worker.terminate());
    let svg: string | undefined;
    worker.on("message", (drawing: string) => (svg = drawing));
    await once(worker, "exit");
    return svg;
  });
}
