import type { ExtensionContext } from "vscode";
import { diagram } from "./features/diagram";
import { exporting } from "./features/export";
import { minimalForm } from "./features/minimalForm";
import { serverCommands } from "./features/serverCommands";
import { type Feature, Host } from "./host";

const FEATURES: Feature[] = [diagram, exporting, minimalForm, serverCommands];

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
