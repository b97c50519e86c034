import { type QuickPickItem, window } from "vscode";
import { currentUri, reveal } from "./editors";
import { messageOf } from "./presentation";
import type { Place } from "./protocol";
import type { Server } from "./server";

type Item = QuickPickItem & { place?: Place };

const SHOWN = 8;

/** Ranks the activities anew with each letter of a request. */
export function routeRequest(server: Server): void {
  const uri = currentUri();
  const picker = window.createQuickPick<Item>();
  picker.title = "Which activity gets this request?";
  picker.placeholder = "Type a request, as you would to your agent";
  picker.onDidChangeValue(async (task) => {
    picker.busy = true;
    const items = await rank(server, task, uri).catch((error: unknown) => [note(`$(error) ${messageOf(error)}`)]);
    if (picker.value !== task) return;
    picker.items = items;
    picker.busy = false;
  });
  picker.onDidAccept(async () => {
    const place = picker.selectedItems[0]?.place;
    if (!place) return;
    picker.hide();
    await reveal(place);
  });
  picker.onDidHide(() => picker.dispose());
  picker.show();
}

async function rank(server: Server, task: string, uri: string | undefined): Promise<Item[]> {
  if (!task.trim()) return [];
  const { ranking, margin } = await server.ask("playbook.route", { uri, task });
  const fitting = ranking.filter(({ score }) => score > 0).slice(0, SHOWN);
  if (!fitting.length) return [note("No description fits this request.")];
  return fitting.map(({ name, score, words, uri, line }, index) => ({
    // The picker lifts a label that holds the typed text, so each carries its rank.
    label: `${index + 1}. ${name}`,
    description: score.toFixed(2) + (index === 0 ? ` · ahead by ${margin.toFixed(2)}` : ""),
    detail: words.length ? `Decided by: ${words.join(", ")}` : undefined,
    alwaysShow: true,
    place: { uri, line },
  }));
}

const note = (label: string): Item => ({ label, alwaysShow: true });
