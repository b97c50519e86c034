// Fills dist/ with what the .vsix holds: the extension, its two pages and the server's wheel.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import process from "node:process";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

const shared = { bundle: true, minify: true, outdir: "dist", legalComments: "linked" };
await build({ ...shared, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] });
await build({ ...shared, entryPoints: ["webview/preview.tsx", "webview/graph.tsx"] });

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ".."], { stdio: "inherit" });
