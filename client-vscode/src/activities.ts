// The side bar: playbooks, their activities, and each activity's parts.
import { type Command, ThemeColor, ThemeIcon, type TreeDataProvider, TreeItem, TreeItemCollapsibleState } from "vscode";
import { count } from "./presentation";
import type { Activity, Place, Playbook, Subject } from "./protocol";
import type { Server } from "./server";

export interface Row extends Pick<TreeItem, keyof TreeItem> {
  subject?: Subject;
  children?: () => Row[] | Promise<Row[]>;
}

const ERROR = new ThemeIcon("error", new ThemeColor("list.errorForeground"));
const OVER_BUDGET = new ThemeIcon("warning", new ThemeColor("list.warningForeground"));

export function activityTree(server: Server): TreeDataProvider<Row> {
  return {
    onDidChangeTreeData: server.onDidChange,
    getTreeItem: (row) => Object.assign(new TreeItem(""), row),
    getChildren: (row) => {
      if (!server.running) return [];
      return row ? row.children?.() : topRows(server);
    },
  };
}

async function topRows(server: Server): Promise<Row[]> {
  const { playbooks } = await server.ask("playbook.outline", {});
  return playbooks.map((playbook) => ({
    id: playbook.uri,
    label: playbook.source,
    description: `${playbook.tokenizer} tokens`,
    iconPath: new ThemeIcon("book"),
    collapsibleState: TreeItemCollapsibleState.Expanded,
    command: open({ uri: playbook.uri, line: 1 }),
    children: () => playbook.activities.map((activity) => activityRow(server, playbook, activity)),
  }));
}

function activityRow(server: Server, playbook: Playbook, activity: Activity): Row {
  const { name, line, tokens, budget, error } = activity;
  const subject = { uri: playbook.uri, activities: [name] };
  const overBudget = tokens !== null && budget !== null && tokens > budget;
  // An id keeps a row expanded through edits, and must be unique even where a name is not.
  const isFirstOfName = playbook.activities.find((other) => other.name === name) === activity;
  return {
    id: `${playbook.uri}#${name}${isFirstOfName ? "" : `:${line}`}`,
    label: name,
    description: tokens === null ? "does not compile" : count(tokens) + (budget === null ? "" : ` / ${count(budget)}`),
    tooltip: error ?? activity.description,
    iconPath: error ? ERROR : overBudget ? OVER_BUDGET : new ThemeIcon("target"),
    collapsibleState: TreeItemCollapsibleState.Collapsed,
    contextValue: "activity",
    command: open({ uri: playbook.uri, line }),
    subject,
    children: () => partRows(server, subject),
  };
}

async function partRows(server: Server, subject: Subject): Promise<Row[]> {
  const { errors, parts, tools } = await server.ask("playbook.compile", { ...subject, preview: true });
  return [
    ...errors.map((error) => ({ label: error.message, iconPath: ERROR, command: open(error) })),
    ...parts.map((part) => ({
      label: part.source,
      description: `${count(part.tokens)} · ${part.layer}${part.pointer ? " · pointer" : ""}`,
      tooltip: `Brought by ${part.via.join(" → ")}`,
      iconPath: new ThemeIcon(part.pointer ? "link" : part.prefix ? "pin" : "file"),
      command: open(part),
    })),
    ...tools.map(({ source, tokens, uri }) => ({
      label: source,
      description: `${count(tokens)} · tools`,
      iconPath: new ThemeIcon("tools"),
      command: open({ uri, line: 1 }),
    })),
  ];
}

function open({ uri, line }: Place): Command {
  return { title: "Open", command: "playbook.reveal", arguments: [{ uri, line }] };
}
