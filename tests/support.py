"""Small workspaces written as one string.

    //- CLAUDE.md
    See [the rules](«ru$0les.md»).
    //- link.md -> CLAUDE.md

`//- path` starts a file, `->` makes it a symlink, `$0` is the cursor, and `«»` marks a range.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.documents.span import Span, normalized
from playbook_ls.references.reach import instruction_files
from playbook_ls.workspace.workspace import Workspace

REPOSITORY = Path(__file__).parents[1]
SAMPLE = REPOSITORY / "sample-playbook"
SHARED = REPOSITORY.parent / "shared"
COMMAND = [sys.executable, "-m", "playbook_ls"]


def cli(root, *arguments, stdin=""):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=root, input=stdin, capture_output=True, encoding="utf-8"
    )


def cli_json(root, *arguments):
    done = cli(root, *arguments, "--format", "json")
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def covered(text, span):
    """The part of a text that a span covers."""
    lines = normalized(text).split("\n")[span.line : span.end_line + 1]
    lines[-1] = lines[-1][: span.end_column]
    return "\n".join(lines)[span.column :]


class Project:
    def __init__(self, root, fixture=""):
        self.root = root
        self.cursor = None  # path, line, column
        self.marks = []  # path, span
        root.mkdir(parents=True, exist_ok=True)
        _, *pieces = re.split(r"^//- (.+)\n?", dedent(fixture), flags=re.MULTILINE)
        for header, text in zip(pieces[::2], pieces[1::2], strict=True):
            path, _, target = header.partition(" -> ")
            if target:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).symlink_to(target)
            else:
                self.write(path, self._without_markers(path, text))
        self.workspace = Workspace(root)

    def _without_markers(self, path, text):
        clean, *rest = re.split(r"(\$0|«|»)", text)
        for marker, piece in zip(rest[::2], rest[1::2], strict=True):
            here = clean.count("\n"), len(clean.rpartition("\n")[2])
            if marker == "$0":
                self.cursor = path, *here
            elif marker == "«":
                start = here
            else:
                self.marks.append((path, Span(*start, *here)))
            clean += piece
        return clean

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def diagnostics(self, code=None):
        """The diagnostics of one code; without one, every error and warning."""
        self.workspace.refresh()
        found = [each for path in instruction_files(self.workspace) for each in diagnose(self.workspace, path)]
        assert not [each for each in found if "fault in playbook-ls" in each.message]
        return [each for each in found if (each.code == code if code else each.severity != "hint")]

    def check(self, code=None):
        """Assert that `diagnostics` are exactly at the marked ranges, and return them."""
        found = self.diagnostics(code)
        assert sorted((each.path, each.span) for each in found) == sorted(self.marks), found
        return found

    def cli(self, *arguments, stdin=""):
        return cli(self.root, *arguments, stdin=stdin)
