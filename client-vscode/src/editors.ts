import { commands, Range, type TextEditor, Uri, ViewColumn, window } from "vscode";
import type { Place } from "./protocol";

/** The file being worked on, also while a page beside it has the focus. */
export function currentEditor(): TextEditor | undefined {
  return [window.activeTextEditor, ...window.visibleTextEditors].find(
    (editor) => editor?.document.uri.scheme === "file",
  );
}

export const currentUri = () => currentEditor()?.document.uri.toString();

/** The server and VS Code escape URIs differently. */
export const sameFile = (a: string, b: string) => Uri.parse(a).fsPath === Uri.parse(b).fsPath;

export async function reveal({ uri, line }: Place): Promise<void> {
  const selection = new Range(Math.max(line - 1, 0), 0, Math.max(line - 1, 0), 0);
  const viewColumn = currentEditor()?.viewColumn ?? ViewColumn.One;
  await commands.executeCommand("vscode.open", Uri.parse(uri).with({ scheme: "file" }), { selection, viewColumn });
}
