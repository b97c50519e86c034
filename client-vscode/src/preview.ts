import path from "node:path";
import { Uri, window, workspace } from "vscode";
import { currentEditor, currentUri, sameFile } from "./editors";
import { Page } from "./page";
import { HOSTS, messageOf } from "./presentation";
import type { Playbook, Preview, Subject } from "./protocol";
import type { Server } from "./server";

/** The compiled context of one subject, kept current while the author types. */
export class PreviewPage {
  private subject: Subject = { uri: "" };
  private readonly page: Page<Preview>;

  constructor(
    extension: Uri,
    private readonly server: Server,
  ) {
    this.page = new Page(extension, {
      name: "preview",
      load: () => this.load(this.subject),
      choose: (subject) => this.show(subject),
    });
    server.onDidChange(() => this.page.refresh());
  }

  show(subject: Subject): void {
    this.subject = subject;
    const name = subject.activities?.join(" + ") ?? path.basename(Uri.parse(subject.uri).fsPath);
    this.page.show(`Context: ${name || "Always"}`);
  }

  async showAtCursor(): Promise<void> {
    const { playbooks } = await this.server.ask("playbook.outline", {});
    const subject = await subjectAtCursor(playbooks);
    if (subject) this.show(subject);
  }

  async showForHost(): Promise<void> {
    const uri = currentUri();
    if (!uri) throw new Error("Open the file that the agent would work on first.");
    const hosts = Object.entries(HOSTS).map(([host, label]) => ({ host, label }));
    const picked = await window.showQuickPick(hosts, { placeHolder: "Which agent?" });
    if (picked) this.show({ uri, host: picked.host });
  }

  private async load(subject: Subject): Promise<Preview> {
    const { playbooks } = await this.server.ask("playbook.outline", {});
    const activities = playbooks.find(({ uri }) => sameFile(uri, subject.uri))?.activities ?? [];
    const source = workspace.asRelativePath(Uri.parse(subject.uri));
    const controls = { subject, source, choices: activities.map(({ name }) => name) };
    try {
      return { ...controls, compiled: await this.server.ask("playbook.compile", { ...subject, preview: true }) };
    } catch (error) {
      // The controls stay, as the way out of a choice that no longer exists.
      return { ...controls, compiled: null, failure: messageOf(error) };
    }
  }
}

/** The activity at the cursor, else the open file, else an activity that the user picks. */
async function subjectAtCursor(playbooks: Playbook[]): Promise<Subject | undefined> {
  const editor = currentEditor();
  if (!editor) return pickActivity(playbooks);
  const uri = editor.document.uri.toString();
  const playbook = playbooks.find((candidate) => sameFile(candidate.uri, uri));
  if (!playbook) return { uri };
  const cursor = editor.selection.active.line + 1;
  const activity = playbook.activities.find(({ line, end_line }) => line <= cursor && cursor <= end_line);
  return activity ? { uri, activities: [activity.name] } : pickActivity([playbook]);
}

async function pickActivity(playbooks: Playbook[]): Promise<Subject | undefined> {
  const items = playbooks.flatMap(({ uri, source, activities }) =>
    activities.map(({ name, description }) => ({ uri, label: name, description: source, detail: description })),
  );
  if (!items.length) throw new Error("There is no activity to preview. Add one, or open an instruction file.");
  const picked = await window.showQuickPick(items, { placeHolder: "Which activity?", matchOnDetail: true });
  return picked && { uri: picked.uri, activities: [picked.label] };
}
