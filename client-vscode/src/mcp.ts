// Offers `playbook-ls mcp` to the editor's agent, once for each workspace folder that has a playbook.
import { EventEmitter, McpStdioServerDefinition, type McpServerDefinitionProvider, Uri, workspace } from "vscode";
import type { Server } from "./server";

export function mcpServers(server: Server): McpServerDefinitionProvider {
  const changed = new EventEmitter<void>();
  let offered: McpStdioServerDefinition[] = [];
  server.onDidChange(async () => {
    if (!server.running) return;
    const current = await definitions(server);
    if (JSON.stringify(current) === JSON.stringify(offered)) return;
    offered = current;
    changed.fire();
  });
  return { onDidChangeMcpServerDefinitions: changed.event, provideMcpServerDefinitions: () => offered };
}

async function definitions(server: Server): Promise<McpStdioServerDefinition[]> {
  const { playbooks } = await server.ask("playbook.outline", {});
  const { program } = server;
  if (!program || !workspace.isTrusted) return [];
  const folders = new Set(playbooks.flatMap(({ uri }) => workspace.getWorkspaceFolder(Uri.parse(uri)) ?? []));
  return [...folders].map((folder) => {
    const label = folders.size === 1 ? "playbook" : `playbook (${folder.name})`;
    return new McpStdioServerDefinition(label, program, ["mcp", "-C", folder.uri.fsPath]);
  });
}
