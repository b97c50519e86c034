import { execFile } from "node:child_process";
import { homedir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { workspace } from "vscode";

/** Programs never start in the workspace: Windows and version managers let the current folder choose what runs. */
export const NEUTRAL_FOLDER = homedir();

export async function run(program: string, args: string[], signal?: AbortSignal): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { cwd: NEUTRAL_FOLDER, windowsHide: true, signal });
  return stdout;
}

export async function firstThatRuns(programs: string[], args: string[]): Promise<string | undefined> {
  for (const program of programs) {
    try {
      await run(program, args, AbortSignal.timeout(60_000));
      return program;
    } catch {
      continue;
    }
  }
  return undefined;
}

export function inVenv(venv: string, program: string): string {
  return process.platform === "win32" ? path.join(venv, "Scripts", `${program}.exe`) : path.join(venv, "bin", program);
}

/** The folders whose programs may be run: none in Restricted Mode. */
export function trustedFolders(): string[] {
  return workspace.isTrusted ? (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath) : [];
}

/** The program that a setting names. In Restricted Mode VS Code withholds the workspace's value (see package.json). */
export function programSetting(key: "serverPath" | "pythonPath"): string | undefined {
  const value = workspace.getConfiguration("playbook").get(key, "").trim();
  if (!value) return undefined;
  if (value === path.basename(value)) return value;
  const expanded = value.replace(/^~(?=[/\\])/, homedir).replace("${workspaceFolder}", ".");
  return path.resolve(trustedFolders()[0] ?? NEUTRAL_FOLDER, expanded);
}
