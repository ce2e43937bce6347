import type { ExtensionContext } from "vscode";
import { diagram } from "./features/diagram";
import { explain } from "./features/explain";
import { exporting } from "./features/export";
import { minimalForm } from "./features/minimalForm";
import { serverCommands } from "./features/serverCommands";
import { why } from "./features/why";
import { type Feature, Host } from "./host";

const FEATURES: Feature[] = [diagram, explain, exporting, minimalForm, serverCommands, why];

let host: Host | undefined;

export function activate(context: ExtensionContext): void {
  host = new Host(context);
  for (const feature of FEATURES) {
    feature(host);
  }
  void host.server.restart();
}

export async function deactivate(): Promise<void> {
  await host?.server.stop();
}
