import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";

/** The `page.html` of a folder in `dist`, ready for a webview. */
export function page(webview: vscode.Webview, files: vscode.Uri): string {
  return readFileSync(vscode.Uri.joinPath(files, "page.html").fsPath, "utf8")
    .replaceAll("$NONCE", randomUUID())
    .replaceAll("$SOURCE", () => webview.cspSource)
    .replaceAll("$FILES", () => webview.asWebviewUri(files).toString());
}
