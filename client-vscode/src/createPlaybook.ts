import { commands, type Memento, window, workspace } from "vscode";
import { reveal } from "./editors";
import type { Server } from "./server";

const OFFERED = "offeredToCreate";

export async function createPlaybook(server: Server): Promise<void> {
  const folders = workspace.workspaceFolders ?? [];
  if (!folders.length) throw new Error("Open the folder that the playbook is for first.");
  const folder = folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick();
  if (!folder) return;
  const { uri } = await server.ask("playbook.init", { uri: folder.uri.toString() });
  await reveal({ uri, line: 1 });
}

/** Offers a playbook to a workspace that has instruction files and none, once. */
export async function offerPlaybook(server: Server, state: Memento): Promise<void> {
  if (!server.running || !workspace.workspaceFolders || state.get(OFFERED)) return;
  const { playbooks, instruction_files } = await server.ask("playbook.outline", {});
  if (playbooks.length || !instruction_files) return;
  await state.update(OFFERED, true);
  const offer =
    "A playbook gives your agents just the instructions that each activity needs. Draft one from your files?";
  if (await window.showInformationMessage(offer, "Create Playbook")) await commands.executeCommand("playbook.create");
}
