import shutil
import subprocess

import pytest

from tests.editors.vscode import chromium, pack_extension

LIBRARY = {
    "PLAYBOOK.md": """\
# Team playbook

## Always

- [Who we are](identity.md)

## Activities

### write-tests

Add automated tests for behaviour that already exists.

- [Testing 😀 é](rules/testing.md)
- Skill: tdd
- Budget: 4000

### release

Publish a version: changelog, tag and upload.

- [Shipping](rules/shipping.md)
""",
    "identity.md": "# Who we are\n\nWe build a parcel tracker.\n",
    "rules/testing.md": "# Testing\n\nOne behaviour in each test.\n",
    "rules/shipping.md": "---\nagents: [deployer]\n---\n# Shipping\n\nNever ship on a Friday.\n",
    "rules/naming.md": "# Naming\n\nName a thing after its purpose.\n",
    ".claude/skills/tdd/SKILL.md": """\
---
name: tdd
description: Write a failing test first, then the least code that passes it.
---
Red, green, refactor.
""",
}


class Library:
    """A small, clean workspace on disk, which a test changes to suit it."""

    def __init__(self, root):
        self.root = root
        for path, text in LIBRARY.items():
            self.write(path, text)

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def misspell_a_link(self):
        self.replace("PLAYBOOK.md", "rules/shipping.md", "rules/shiping.md")

    def close_a_cycle(self):
        self.write("rules/testing.md", "---\nrequires: naming.md\n---\n" + self.read("rules/testing.md"))
        self.write("rules/naming.md", "---\nrequires: testing.md\n---\n" + self.read("rules/naming.md"))


@pytest.fixture
def library(tmp_path):
    # Each editor escapes such a name in its own way.
    return Library(tmp_path / "café + co")


@pytest.fixture(scope="session")
def vsix():
    if missing := [name for name in ["code-server", "chromium", "node", "npm"] if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)} on PATH")
    if int(subprocess.check_output(["node", "--print", "parseInt(process.versions.node)"])) < 22:
        pytest.skip("needs Node 22 or later")
    return pack_extension()


# Playwright keeps an event loop running, which must end before any asyncio test begins.
@pytest.fixture(scope="module")
def browser(vsix):
    with chromium() as browser:
        yield browser
