// Wording that the extension and its pages share.

export const HOSTS = {
  claude: "Claude Code",
  codex: "Codex",
  copilot: "GitHub Copilot",
  cursor: "Cursor",
  gemini: "Gemini CLI",
  apc: "APC",
};

export const count = (tokens: number) => tokens.toLocaleString("en-US");

/** A message may quote a file, and a notification would make a command link of `[text](command:…)`. */
export const messageOf = (error: unknown) =>
  (error instanceof Error ? error.message : String(error)).replaceAll("](", "] (");
