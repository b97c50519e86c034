// The extension's own copy of the server: the bundled wheel, installed in a private virtual environment.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { type ExtensionContext, type LogOutputChannel, ProgressLocation, window } from "vscode";
import { firstThatRuns, inVenv, programSetting, run } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_SUITABLE = ["-I", "-c", "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))"];
/** Written last, so that an environment that another window is still filling is not taken. */
const COMPLETE = "complete";

export class NoPython extends Error {}

export async function ownCopy(context: ExtensionContext, log: LogOutputChannel): Promise<string> {
  const wheel = await bundledWheel(context);
  const edition = createHash("sha256")
    .update(await fs.readFile(wheel))
    .digest("hex")
    .slice(0, 8);
  const storage = context.globalStorageUri.fsPath;
  await fs.mkdir(storage, { recursive: true });

  const prefix = path.join(storage, `${edition}-`);
  const venvs = (await fs.readdir(storage)).map((name) => path.join(storage, name));
  const current = venvs.filter((venv) => venv.startsWith(prefix) && existsSync(path.join(venv, COMPLETE)));
  const found = await firstThatRuns(current.map(serverIn), ["--version"]);
  if (found) return found;

  const python = await findPython();
  const venv = await fs.mkdtemp(prefix);
  log.info(`Installing ${path.basename(wheel)} in ${venv} with ${python}`);
  try {
    await install(python, wheel, venv, log);
  } catch (error) {
    await remove(venv);
    throw error;
  }
  // Windows refuses to remove a copy that another window still runs; the next update tries again.
  await Promise.allSettled(venvs.filter((old) => !old.startsWith(prefix) || current.includes(old)).map(remove));
  return serverIn(venv);
}

const serverIn = (venv: string) => inVenv(venv, "playbook-ls");
const remove = (venv: string) => fs.rm(venv, { recursive: true, force: true, maxRetries: 3 });

async function bundledWheel(context: ExtensionContext): Promise<string> {
  const dist = context.asAbsolutePath("dist");
  const wheel = (await fs.readdir(dist)).find((name) => name.endsWith(".whl"));
  if (!wheel) throw new Error("This build of the extension holds no server. Pack it with `npm run package`.");
  return path.join(dist, wheel);
}

async function findPython(): Promise<string> {
  const chosen = programSetting("pythonPath");
  const python = await firstThatRuns(chosen ? [chosen] : PYTHONS, IS_SUITABLE);
  if (python) return python;
  const missing = chosen ? `the setting playbook.pythonPath names ${chosen}, which is not one` : "none was found";
  const venvPackage = process.platform === "linux" ? " (on Debian and Ubuntu, with the package python3-venv)" : "";
  throw new NoPython(
    `Playbook needs Python 3.11 or later, and ${missing}. Install Python${venvPackage}, then restart VS Code.`,
  );
}

async function install(python: string, wheel: string, venv: string, log: LogOutputChannel): Promise<void> {
  const notice = { location: ProgressLocation.Notification, title: "Setting up Playbook", cancellable: true };
  await window.withProgress(notice, async (progress, cancellation) => {
    const abort = new AbortController();
    cancellation.onCancellationRequested(() => abort.abort());
    try {
      progress.report({ message: "preparing a private Python environment…" });
      await run(python, ["-I", "-m", "venv", venv], abort.signal);
      progress.report({ message: "downloading the server's libraries. This is needed only once…" });
      log.info(await run(inVenv(venv, "python"), ["-I", "-m", "pip", "install", "--no-input", wheel], abort.signal));
    } catch (error) {
      const message = abort.signal.aborted
        ? "The setup of Playbook was cancelled."
        : "Playbook could not install its server. It needs the network for that, once. The log has the cause.";
      throw new Error(message, { cause: error });
    }
  });
  await fs.writeFile(path.join(venv, COMPLETE), "");
}
