import * as vscode from "vscode";
import { sourceOf } from "./liveDocuments";
import type { Selector } from "./protocol";
import { isSpec } from "./server";

/** The definition that a command is about. Menus pass a `Uri` and the palette nothing: both mean the cursor. */
export function selectorOf(argument: unknown): Selector {
  if (typeof argument === "object" && argument !== null && "uri" in argument) {
    return argument as Selector;
  }
  const editor =
    argument instanceof vscode.Uri
      ? (editorOf(argument.toString()) ?? vscode.window.activeTextEditor)
      : vscode.window.activeTextEditor;
  const selector = editor && (sourceOf(editor.document.uri) ?? selectorAtCursor(editor));
  if (!selector) {
    throw new Error("Put the cursor on a definition in a .nerode file first.");
  }
  return selector;
}

export function selectorAtCursor({ document, selection }: vscode.TextEditor): Selector | undefined {
  const { line, character } = selection.active;
  return isSpec(document) ? { uri: document.uri.toString(), position: { line, character } } : undefined;
}

/** A visible editor of the document; the active one, if that shows it. */
export function editorOf(uri: string): vscode.TextEditor | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  return editors.find((editor) => editor?.document.uri.toString() === uri);
}

/** The column to the right of a spec, even when another editor has the focus. */
export function beside(uri: string): vscode.ViewColumn {
  const column = editorOf(uri)?.viewColumn;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- columns are numbered from the left
  return column === undefined ? vscode.ViewColumn.Beside : column + 1;
}
