"""Texts that a quadratic step would choke on."""

from time import process_time

import pytest

SKILL = ".claude/skills/tides/SKILL.md"
TEXTS = {
    "spaces after an import": ("CLAUDE.md", f"@a{' ' * 200_000}b"),
    "bare names on one line": (SKILL, f"---\nnotes: {'@a.md ' * 15_000}\n---\n"),
    "missing items": ("PLAYBOOK.md", "## Activities\n### a\nSort.\n\n" + "- [a](a.md)\n" * 10_000),
    "one missing heading": ("CLAUDE.md", "# a\n[a](#b)\n" * 4000),
    "digits": (".claude/agents/a.md", f"---\nmaxTurns: {'1' * 100_000}x\n---\n"),
}


@pytest.mark.parametrize(("path", "text"), TEXTS.values(), ids=TEXTS)
def test_checking_time_grows_with_the_size(project, path, text):
    made = project("")
    made.write(path, text)
    started = process_time()
    made.diagnostics()
    assert process_time() - started < 10
