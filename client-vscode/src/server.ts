import { commands, env, EventEmitter, type ExtensionContext, Uri, window } from "vscode";
import {
  CloseAction,
  type ErrorHandler,
  ExecuteCommandRequest,
  LanguageClient,
  State,
} from "vscode-languageclient/node";
import { findServer } from "./findServer";
import { middleware } from "./middleware";
import { NoPython } from "./ownCopy";
import { messageOf } from "./presentation";
import { NEUTRAL_FOLDER } from "./programs";
import type { Commands, Subject } from "./protocol";

// VS Code gives skills, agents, prompts and rules language ids of their own, and most .mdc files none.
const DOCUMENTS = [
  ...["markdown", "skill", "instructions", "prompt", "chatagent"].map((language) => ({ scheme: "file", language })),
  ...["**/*.mdc", "**/.cursorrules"].map((pattern) => ({ scheme: "file", pattern })),
];

/** The language server's process, and the way to its commands. */
export class Server {
  readonly log = window.createOutputChannel("Playbook", { log: true });
  /** The `playbook-ls` program, once it is found. */
  program: string | undefined;
  private client: LanguageClient | undefined;
  private starts = Promise.resolve();
  private readonly changed = new EventEmitter<void>();
  /** Fires when any answer may have changed: after an edit, a change on disk, a start or a stop. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly context: ExtensionContext,
    private readonly showPreview: (subject: Subject) => void,
  ) {}

  get running(): boolean {
    return this.client?.isRunning() ?? false;
  }

  /** Starts the server, anew if it runs. Overlapping calls take turns. */
  restart(): Promise<void> {
    this.starts = this.starts.then(() => this.start()).catch((error: unknown) => void this.reportFailure(error));
    return this.starts;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // The client has logged a stop that failed, and kills the process.
    await client?.dispose().catch(() => undefined);
  }

  async ask<Name extends keyof Commands>(
    command: Name,
    argument: Commands[Name]["argument"],
  ): Promise<Commands[Name]["result"]> {
    await this.starts;
    if (!this.client?.isRunning()) throw new Error("The server is not running. Try “Playbook: Restart Server”.");
    const request = { command, arguments: [argument] };
    return (await this.client.sendRequest(ExecuteCommandRequest.type, request)) as Commands[Name]["result"];
  }

  private async start(): Promise<void> {
    await this.stop();
    this.program = undefined;
    this.announce("starting");
    this.program = await findServer(this.context, this.log);
    this.log.info(`Starting ${this.program}`);
    const client = this.createClient(this.program);
    client.onNotification("playbook/didChange", () => this.changed.fire());
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client || newState === State.Starting) return;
      this.announce(newState === State.Running ? "running" : "stopped");
    });
    this.client = client;
    await client.start();
  }

  private createClient(command: string): LanguageClient {
    const launch = { command, args: ["serve", "--stdio"], options: { cwd: NEUTRAL_FOLDER } };
    const client: LanguageClient = new LanguageClient("playbook", "Playbook", launch, {
      documentSelector: DOCUMENTS,
      outputChannel: this.log,
      initializationOptions: { notifyChanges: true },
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- it tells the server when to ask for its settings again
      synchronize: { configurationSection: "playbook" },
      // Hovers quote instruction files, whose HTML and command links must stay text.
      markdown: { isTrusted: false, supportHtml: false },
      middleware: middleware(this.showPreview),
      errorHandler: {
        error: (...report) => usual.error(...report),
        // A client that is still starting cannot be stopped, so its retries would race the one that replaces it.
        closed: () => (client.isRunning() ? usual.closed() : { action: CloseAction.DoNotRestart, handled: true }),
      },
    });
    const usual: ErrorHandler = client.createDefaultErrorHandler();
    return client;
  }

  private announce(state: "starting" | "running" | "stopped"): void {
    void commands.executeCommand("setContext", "playbook.state", state);
    this.changed.fire();
  }

  private async reportFailure(error: unknown): Promise<void> {
    this.announce("stopped");
    this.log.error(messageOf(error), error instanceof Error && error.cause ? messageOf(error.cause) : "");
    const help = error instanceof NoPython ? "Download Python" : "Show Log";
    const choice = await window.showErrorMessage(messageOf(error), help, "Try Again");
    if (choice === "Download Python") await env.openExternal(Uri.parse("https://www.python.org/downloads/"));
    if (choice === "Show Log") this.log.show();
    if (choice === "Try Again") await this.restart();
  }
}
