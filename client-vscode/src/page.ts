import { env, Uri, ViewColumn, type Webview, type WebviewPanel, window } from "vscode";
import { reveal } from "./editors";
import { messageOf } from "./presentation";
import type { FromPage, Subject, ToPage } from "./protocol";

interface Definition<Content> {
  /** The page's script and style sheet in dist/. */
  name: "preview" | "graph";
  load: () => Promise<Content>;
  choose?: (subject: Subject) => void;
}

/** One webview beside the editor, which draws whatever `load` gives. */
export class Page<Content> {
  private panel: WebviewPanel | undefined;
  private loading = false;
  private stale = false;

  constructor(
    private readonly extension: Uri,
    private readonly definition: Definition<Content>,
  ) {}

  show(title: string): void {
    this.panel ??= this.createPanel(title);
    this.panel.title = title;
    this.panel.reveal(undefined, true);
    void this.refresh();
  }

  /** One load at a time, so that fast typing neither queues up requests nor lets an old answer win. */
  async refresh(): Promise<void> {
    this.stale = true;
    if (this.loading) return;
    this.loading = true;
    while (this.stale && this.panel?.visible) {
      this.stale = false;
      const message: ToPage<Content> = await this.definition.load().then(
        (content) => ({ content }),
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      this.post(message);
    }
    this.loading = false;
  }

  private post(message: ToPage<Content>): void {
    void this.panel?.webview.postMessage(message);
  }

  private createPanel(title: string): WebviewPanel {
    const dist = Uri.joinPath(this.extension, "dist");
    const panel = window.createWebviewPanel(
      `playbook.${this.definition.name}`,
      title,
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableFindWidget: true, retainContextWhenHidden: true, localResourceRoots: [dist] },
    );
    panel.iconPath = Uri.joinPath(this.extension, "media", "icon.png");
    panel.webview.html = html(panel.webview, Uri.joinPath(dist, this.definition.name));
    panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidChangeViewState(() => this.stale && this.refresh());
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "ready":
        return this.refresh();
      case "open":
        return reveal(message.place);
      case "copy":
        return env.clipboard.writeText(message.text);
      case "choose":
        return this.definition.choose?.(message.subject);
    }
  }
}

function html(webview: Webview, bundle: Uri): string {
  const address = webview.asWebviewUri(bundle).toString();
  const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="stylesheet" href="${address}.css">
<script defer src="${address}.js"></script>
</head>
<body></body>
</html>`;
}
