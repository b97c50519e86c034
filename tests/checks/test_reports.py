"""Small workspaces with the errors and warnings that they must get, and no others.

Each case in `reports.jsonl` reproduces the public bug report that it names; `everyday.jsonl` has more of those kinds.
"""

import json
from pathlib import Path

import pytest

FILES = [Path(__file__).with_name(name) for name in ("reports.jsonl", "everyday.jsonl")]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_report_gets_exactly_the_right_diagnostics(project, case):
    made = project("".join(f"//- {link} -> {target}\n" for link, target in case.get("symlinks", {}).items()))
    for path, content in case["files"].items():
        made.write(path, content if isinstance(content, str) else content["repeat"] * content["times"])
    lineless = {(want["file"], want["code"]) for want in case["expect"] if not want.get("line")}
    found = [(d.path, d.code, None if (d.path, d.code) in lineless else d.span.line + 1) for d in made.diagnostics()]
    assert sorted(found) == sorted((want["file"], want["code"], want.get("line")) for want in case["expect"])
