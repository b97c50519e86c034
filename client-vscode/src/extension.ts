import { commands, type ExtensionContext, lm, window, workspace } from "vscode";
import { activityTree, type Row } from "./activities";
import { createPlaybook, offerPlaybook } from "./createPlaybook";
import { currentUri, reveal } from "./editors";
import { mcpServers } from "./mcp";
import { Page } from "./page";
import { messageOf } from "./presentation";
import { PreviewPage } from "./preview";
import { routeRequest } from "./route";
import { Server } from "./server";

let stopServer: (() => Promise<void>) | undefined;

export function activate(context: ExtensionContext): void {
  const server: Server = new Server(context, (subject) => preview.show(subject));
  const preview = new PreviewPage(context.extensionUri, server);
  let graphed: string | undefined;
  const graph = new Page(context.extensionUri, {
    name: "graph",
    load: () => server.ask("playbook.graph", { uri: graphed }),
  });
  stopServer = () => server.stop();

  const handlers = {
    "playbook.showPreview": () => preview.showAtCursor(),
    "playbook.showHostContext": () => preview.showForHost(),
    "playbook.previewActivity": ({ subject }: Row) => subject && preview.show(subject),
    "playbook.showGraph": () => {
      graphed = currentUri();
      graph.show("Dependency Graph");
    },
    "playbook.routeRequest": () => routeRequest(server),
    "playbook.create": () => createPlaybook(server),
    "playbook.restart": () => server.restart(),
    "playbook.showLog": () => server.log.show(),
    "playbook.reveal": reveal,
  };
  context.subscriptions.push(
    server.log,
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(name, reporting(handler))),
    window.createTreeView("playbook.activities", { treeDataProvider: activityTree(server), showCollapseAll: true }),
    lm.registerMcpServerDefinitionProvider("playbook", mcpServers(server)),
    server.onDidChange(() => graph.refresh()),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (["playbook.serverPath", "playbook.pythonPath"].some((key) => change.affectsConfiguration(key))) {
        await server.restart();
      }
    }),
  );
  void server.restart().then(() => offerPlaybook(server, context.workspaceState));
}

export async function deactivate(): Promise<void> {
  await stopServer?.();
}

function reporting(handler: (argument: never) => unknown) {
  return async (argument: never) => {
    try {
      await handler(argument);
    } catch (error) {
      void window.showErrorMessage(messageOf(error));
    }
  };
}
