import path from "node:path";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import { ownCopy } from "./ownCopy";
import { firstThatRuns, inVenv, programSetting, trustedFolders } from "./programs";

/** The setting, else a workspace's .venv, else PATH, else the extension's own copy. */
export async function findServer(context: ExtensionContext, log: LogOutputChannel): Promise<string> {
  const chosen = programSetting("serverPath");
  const usual = [...trustedFolders().map((folder) => inVenv(path.join(folder, ".venv"), "playbook-ls")), "playbook-ls"];
  const found = await firstThatRuns(chosen ? [chosen] : usual, ["--version"]);
  if (chosen && !found) {
    throw new Error(`The setting playbook.serverPath names ${chosen}, which does not run. Correct it, or clear it.`);
  }
  return found ?? ownCopy(context, log);
}
