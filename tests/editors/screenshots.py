"""Retakes the pictures in docs/images/, in real VS Code, on the sample playbook."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.editors.vscode import EXTENSION, SERVER, Profile, chromium, pack_extension

PROJECT = EXTENSION.parent
SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.fontSize": 13,
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "editor.stickyScroll.enabled": False,
    "window.autoDetectColorScheme": True,
    "workbench.preferredDarkColorTheme": "Dark Modern",
    "workbench.preferredLightColorTheme": "Light Modern",
}


def photograph(window, name):
    window.page.mouse.move(0, 0)
    window.page.wait_for_timeout(3000)  # Scroll bars fade.
    window.page.screenshot(path=PROJECT / f"docs/images/{name}.png")


def take_pictures(window):
    window.page.emulate_media(color_scheme="dark")
    window.wait_for_server()
    window.page.get_by_role("treeitem").filter(has_text="debug").locator(".monaco-tl-twistie").click()
    window.put_cursor("PLAYBOOK.md", before="### debug")
    window.page.locator(".editor-instance").hover()
    for _ in range(5):
        window.page.mouse.wheel(0, 100)
    window.command("Playbook: Preview Compiled Context")
    parts = window.webview().locator("summary")
    expect(parts.first).to_be_visible()
    for part in parts.all()[:3]:
        part.click(position={"x": 12, "y": 14})
    photograph(window, "preview")

    window.page.emulate_media(color_scheme="light")
    window.command("View: Close All Editors")
    window.command("Playbook: Show Dependency Graph")
    expect(window.webview().locator("canvas").first).to_be_visible()
    photograph(window, "graph")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        sample = shutil.copytree(PROJECT / "sample-playbook", Path(temporary, "sample-playbook"))
        profile = Profile(Path(temporary, "vscode"), pack_extension(), SETTINGS)
        profile.put_on_path(SERVER)
        with profile, profile.window(browser, sample, scale=2) as window:
            take_pictures(window)
