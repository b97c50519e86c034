"""Small workspaces that reproduce public bug reports. Each case in `reports.jsonl` names its source."""

import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("reports.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_report_gets_exactly_the_right_diagnostics(project, case):
    made = project("".join(f"//- {link} -> {target}\n" for link, target in case.get("symlinks", {}).items()))
    for path, content in case["files"].items():
        made.write(path, content if isinstance(content, str) else content["repeat"] * content["times"])
    lineless = {(want["file"], want["code"]) for want in case["expect"] if want["line"] is None}
    found = [(d.path, d.code, None if (d.path, d.code) in lineless else d.span.line + 1) for d in made.diagnostics()]
    assert sorted(found) == sorted((want["file"], want["code"], want["line"]) for want in case["expect"]), case["why"]
