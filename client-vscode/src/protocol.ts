// What the server's commands take and give, and what passes between the extension and its pages. Lines count from 1.

export interface Place {
  uri: string;
  line: number;
}

/** Activities of the playbook `uri`; or what `host` loads for the file `uri`; or that file with its imports. */
export interface Subject {
  uri: string;
  activities?: string[];
  host?: string;
  agent?: string;
}

export interface Part extends Place {
  source: string;
  layer: string;
  tokens: number;
  pointer: boolean;
  via: string[];
  text: string;
  prefix: boolean;
}

export interface Compiled {
  tokenizer: string;
  total: number;
  prefix_tokens: number;
  budget: number | null;
  text: string;
  parts: Part[];
  tools: { source: string; tokens: number; uri: string }[];
  errors: (Place & { message: string })[];
  notes: string[];
  agents: string[];
}

export interface Activity {
  name: string;
  description: string;
  line: number;
  end_line: number;
  tokens: number | null;
  budget: number | null;
  error: string | null;
}

export interface Playbook {
  uri: string;
  source: string;
  tokenizer: string;
  activities: Activity[];
}

export interface GraphNode {
  id: string;
  label: string;
  kind: string;
  uri: string | null;
  line: number;
  cycle: boolean;
}

export interface Graph {
  nodes: GraphNode[];
  edges: { source: string; target: string; cycle: boolean }[];
}

export interface Ranked extends Place {
  name: string;
  score: number;
  words: string[];
}

export interface Commands {
  "playbook.compile": { argument: Subject & { preview: true }; result: Compiled };
  "playbook.outline": { argument: object; result: { playbooks: Playbook[]; instruction_files: number } };
  "playbook.graph": { argument: { uri?: string }; result: Graph };
  "playbook.route": { argument: { uri?: string; task: string }; result: { margin: number; ranking: Ranked[] } };
  "playbook.init": { argument: { uri: string }; result: { uri: string } };
}

export interface Preview {
  subject: Subject;
  /** The subject's path in the workspace. */
  source: string;
  /** The activities to choose from. */
  choices: string[];
  compiled: Compiled | null;
  failure?: string;
}

export type ToPage<Content> = { content: Content } | { failure: string };

export type FromPage =
  | { type: "ready" }
  | { type: "open"; place: Place }
  | { type: "copy"; text: string }
  | { type: "choose"; subject: Subject };
