"""Drives real VS Code: code-server with the packed extension, in headless Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect, sync_playwright

EXTENSION = Path(__file__).parents[2] / "client-vscode"
SERVER = Path(sys.executable).with_name("playbook-ls")
# Only a failing test waits this long, so the limit can allow for a machine under load.
PATIENCE_MS = 120_000
QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.wordBasedSuggestions": "off",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "git.enabled": False,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.commandPalette.experimental.enableNaturalLanguageSearch": False,
    "workbench.quickOpen.closeOnFocusLost": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
}

expect.set_options(timeout=PATIENCE_MS)


def pack_extension():
    if not (EXTENSION / "node_modules").exists():
        subprocess.run(["npm", "ci"], cwd=EXTENSION, check=True)
    subprocess.run(["npm", "run", "package"], cwd=EXTENSION, env=os.environ | {"PYTHON": sys.executable}, check=True)
    return EXTENSION / "playbook-ls.vsix"


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


@contextmanager
def chromium():
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline)


class Profile:
    """A fresh installation of VS Code whose PATH holds a shell's basics, perhaps Python, and no playbook-ls."""

    def __init__(self, folder, vsix, settings=None, python=True, trusting=True):
        self.folder = folder
        programs = folder / "bin"
        programs.mkdir(parents=True)
        for name in ["node", "sh", "bash", "env", "dirname", "readlink", "uname"]:
            self.put_on_path(Path(shutil.which(name)))
        if python:
            (programs / "python3").symlink_to(Path(sys.executable).resolve())
        (folder / "user/User").mkdir(parents=True)
        (folder / "user/User/settings.json").write_text(json.dumps(QUIET_SETTINGS | (settings or {})))
        self.environment = os.environ | {
            "PATH": str(programs),
            "VSCODE_CLI": "1",  # Or VS Code would take PATH from a login shell.
            "EXTENSIONS_GALLERY": "{}",
            **{f"XDG_{kind}_HOME": str(folder / kind.lower()) for kind in ["CACHE", "CONFIG", "DATA", "STATE"]},
        }
        self.command = [shutil.which("code-server"), "--user-data-dir", folder / "user"]
        self.command += ["--extensions-dir", folder / "extensions"]
        subprocess.run([*self.command, "--install-extension", vsix], env=self.environment, check=True)
        self.command += ["--disable-workspace-trust"] if trusting else []

    def put_on_path(self, program):
        (self.folder / "bin" / program.name).symlink_to(program)

    def __enter__(self):
        options = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy"
        output = self.folder / "code-server.log"
        with output.open("w") as log:
            self.process = subprocess.Popen(
                self.command + options.split(), env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        try:
            self.address = eventually(lambda: re.search(r"listening on (http://\S+)", output.read_text()))[1]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        # Extension hosts and their servers outlive the browser.
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def log(self):
        """What the extension's output channel has received, in all windows so far."""
        return "".join(file.read_text() for file in sorted((self.folder / "user/logs").rglob("Playbook.log")))

    @contextmanager
    def window(self, browser, workspace, width=1400, height=900, scale=1):
        context = browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=scale,
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        try:
            page.goto(f"{self.address}?folder={quote(str(workspace))}")
            page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()
            # The palette lists only the commands that it knew when it opened.
            page.locator('.activitybar [aria-label="Playbook"]').first.wait_for()
            yield Window(page, workspace)
        finally:
            page.screenshot(path=self.folder / f"{workspace.parent.name}.png")
            print(self.log())
            # Leaving the page ends its extension host, which would otherwise wait for the window to return.
            page.goto("about:blank")
            context.close()


class Window:
    def __init__(self, page, workspace):
        self.page = page
        self.workspace = workspace
        self.press = page.keyboard.press
        self.insert = page.keyboard.insert_text

    def command(self, title):
        self.pick(f">{title}", title)

    def pick(self, typed, label):
        """Opens the quick input and clicks a row: Enter would race the list."""
        self.press("F1")
        self.page.locator(".quick-input-box input").fill(typed)
        self.choose(label)

    def choose(self, label):
        self.page.locator(".quick-input-list .monaco-list-row").filter(has_text=label).first.click()

    def open(self, path):
        self.pick(path, Path(path).name)
        self.editor(path).locator(".view-line").first.wait_for()

    def editor(self, path):
        return self.page.locator(f'.editor-instance .monaco-editor[data-uri$="/{path}"]')

    def put_cursor(self, path, before):
        """Opens a saved file with the cursor where the text `before` begins."""
        *above, left = (self.workspace / path).read_text().partition(before)[0].split("\n")
        line, column = len(above) + 1, len(left) + 1
        self.pick(f"{path}:{line}:{column}", Path(path).name)
        self.expect_cursor(path, before)

    def expect_cursor(self, path, before):
        text = (self.workspace / path).read_text()
        line = text.count("\n", 0, text.index(before)) + 1
        expect(self.editor(path)).to_have_class(re.compile(r"\bfocused\b"))
        expect(self.page.locator('[id="status.editor.selection"]')).to_contain_text(f"Ln {line},")

    def rename(self, old, new):
        self.press("F2")
        name = self.page.locator(".rename-box input")
        expect(name).to_have_value(old)
        name.fill(new)
        name.press("Enter")

    def save_until(self, condition):
        """A refactoring's edits arrive one file after the other, and unsaved."""
        eventually(lambda: self.command("File: Save All Files") or condition())

    def side_bar(self):
        self.command("Playbook: Focus on Activities View")
        return self.page.locator(".part.sidebar")

    def wait_for_server(self):
        expect(self.side_bar()).to_contain_text("write-tests")

    def problems(self):
        self.command("Problems: Focus on Problems View")
        return self.page.locator(".markers-panel .monaco-list-row")

    def pop_up(self, keys, selector, text):
        """Presses `keys` until the pop-up shows `text`: VS Code drops a request when anything changes under it."""
        wanted = self.page.locator(f"{selector}:visible").filter(has_text=text).first

        def attempt():
            for key in ["Escape", *keys.split()]:
                self.press(key)
            with suppress(PlaywrightTimeoutError):
                wanted.wait_for(timeout=5000)
                return wanted

        return eventually(attempt)

    def hover(self, text):
        return self.pop_up("Control+K Control+I", ".monaco-editor .monaco-hover", text)

    def notification(self, text):
        return self.page.locator(".notification-list-item").filter(has_text=text)

    def webview(self):
        return self.page.frame_locator("iframe.webview.ready").frame_locator("#active-frame")
