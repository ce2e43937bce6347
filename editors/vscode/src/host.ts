import * as vscode from "vscode";
import { messageOf } from "./errors";
import { LiveDocuments } from "./liveDocuments";
import type { Selector } from "./protocol";
import { Server } from "./server";
import { selectorOf } from "./selector";

/** Registers commands. To add a feature, write a file in `features/` and list it in `extension.ts`. */
export type Feature = (host: Host) => void;

/** What the features share. */
export class Host {
  readonly server: Server;
  readonly documents: LiveDocuments;
  private readonly commands: string[] = [];

  constructor(readonly context: vscode.ExtensionContext) {
    this.server = new Server(context, this.commands);
    this.documents = new LiveDocuments(context, this.server);
  }

  /** Handles a command here rather than in the server. What it throws is shown to the user. */
  command(id: string, run: (argument: unknown) => unknown): void {
    this.commands.push(id);
    this.context.subscriptions.push(
      vscode.commands.registerCommand(id, (argument: unknown) => showingErrors(() => run(argument))),
    );
  }

  /** A command about one definition: the one that a lens or an action names, or the one at the cursor. */
  definitionCommand(id: string, run: (selector: Selector) => unknown): void {
    this.command(id, (argument) => run(selectorOf(argument)));
  }
}

export async function showingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
  }
}

/** A message can quote a spec, and a notification would turn `[text](command:…)` into a link. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}
