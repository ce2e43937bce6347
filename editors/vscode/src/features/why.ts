import * as vscode from "vscode";
import { type Host, withoutLinks } from "../host";

/** Asks for another state of the machine, and gives the suffix that tells it from the one at the cursor. */
export function why(host: Host): void {
  host.definitionCommand("nerode.whyDifferent", async (selector) => {
    const { state, others } = await host.server.request("nerode/otherStates", selector);
    const chosen = await vscode.window.showQuickPick(
      // A label would turn `$(name)` into an icon.
      others.map((other) => ({ other, label: other.replaceAll("$(", "\\$(") })),
      { title: `Why is ${state} different from…`, placeHolder: "State" },
    );
    if (!chosen) return;
    const answer = await host.server.request("nerode/stateDifference", { ...selector, other: chosen.other });
    // A notification with no button is cut to one line.
    void vscode.window.showInformationMessage(withoutLinks(answer), "Another State…").then((again) => {
      if (again) void vscode.commands.executeCommand("nerode.whyDifferent", selector);
    });
  });
}
