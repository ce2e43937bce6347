import * as vscode from "vscode";

/** Asks where to save `text`, suggesting `fileName` beside the spec at `specUri`. */
export async function saveBeside(specUri: string, fileName: string, text: string): Promise<void> {
  const spec = vscode.Uri.parse(specUri);
  const folder =
    spec.scheme === "file" ? vscode.Uri.joinPath(spec, "..") : vscode.workspace.workspaceFolders?.[0]?.uri;
  const chosen = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, fileName),
  });
  if (chosen) {
    await vscode.workspace.fs.writeFile(chosen, Buffer.from(text));
    vscode.window.setStatusBarMessage(`Saved ${vscode.workspace.asRelativePath(chosen)}`, 5000);
  }
}
