import pytest

from playbook_ls.checks.diagnose import diagnose
from playbook_ls.ide.completion import MOST_CANDIDATES, completions
from playbook_ls.ide.snippets import as_plain_text
from playbook_ls.workspace.workspace import Workspace
from tests.support import SAMPLE

FILES = """
//- rules/style.md
---
description: How code looks.
---
# Style
## Naming things
//- rules/my (old) notes.md
# Old notes
//- rules/tools.json
{"tools": [{"name": "run"}]}
//- rules/.env
//- skills/tdd/SKILL.md
---
description: Test first.
---
//- skills/tdd/scripts/run.py
//- commands/ship.md
"""
ACTIVITY = "//- PLAYBOOK.md\n---\nlayers: [team]\n---\n## Activities\n### debug\nFind a fault.\n### build\n"
RULES = ["my (old) notes.md", "style.md", "tools.json"]


def complete(project, fixture, trigger=""):
    files = project(fixture + FILES)
    found = completions(files.workspace, *files.cursor, trigger)
    return files, found


def labels(project, fixture, trigger=""):
    found = complete(project, fixture, trigger)[1]
    return [candidate.label for candidate in found.candidates] if found else []


def accepted(project, fixture):
    """The file, and its line after the first candidate is taken."""
    files, found = complete(project, fixture)
    line, first = files.read(files.cursor[0]).split("\n")[found.span.line], found.candidates[0]
    return line[: found.span.column] + (first.text or first.label) + line[found.span.end_column :]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a]($0", ["commands/", "rules/", "skills/"]),
        ("[a](rules/$0)", RULES),
        ("[a](/rules/$0", RULES),
        ("[a]: rules/$0", RULES),
        ("@./rules/$0", RULES),
        ("Read `rules/$0", RULES),
        ("```sh\ncat rules/$0", RULES),
        ("[a](rules/.e$0", [".env"]),
        ("[a](rules/style.md#$0", ["style", "naming-things"]),
        ("# Top\n[a](#$0", ["top"]),
        ("Use `td$0`", ["tdd"]),
        ("Run /shi$0", ["ship"]),
        ("---\nrequires: [a.md, rules/$0\n---", RULES[:2]),
        ("---\nmetadata:\n  requires:\n  - td$0\n---", ["tdd"]),
        ("---\nrequires: td$0\n\nNot closed yet.", ["tdd"]),
        ("---\nload: $0\n---", ["inline", "pointer"]),
        ("---\nlayer: rules\nl$0\n---", ["load"]),
        ("---\nlo$0", ["load"]),
        ("---\nmetadata:\n  own$0\n---", ["owner"]),
        ("---\ndescription: |\n  own$0\n---", []),
        ("Plain prose and/$0", []),
        ("Write to me@$0", []),
        ("[a](https://$0", []),
        ("[a](../$0", []),
        ("```\n@$0\n```", []),
        ("- a\n  ```\n  [a]($0\n  ```", []),
    ],
)
def test_in_any_file(project, text, expected):
    assert labels(project, f"//- CLAUDE.md\n{text}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- $0", ["Skill", "Tools", "Budget", "Without", "Example", "debug"]),
        ("1. bud$0", ["Budget"]),
        ("- [a](#$0", ["debug"]),
        ("- Skill: $0", ["*", "tdd", "writing-playbooks"]),
        ("* **skills:** other, `td$0", ["tdd"]),
        ("- Without: te$0", ["team"]),
        ("- Tools: rules/$0", ["tools.json"]),
        ("- Example: fix the $0", []),
        ("### $0", ["New activity"]),
        ("### deploy$0", []),
        ("## Always\n- $0", ["Skill", "Tools", "debug", "build"]),
        ("## Notes\n- $0", []),
    ],
)
def test_in_a_playbook(project, text, expected):
    assert labels(project, ACTIVITY + text) == expected


@pytest.mark.parametrize(
    ("fixture", "line"),
    [
        ("//- CLAUDE.md\n[a](rules/my$0)", "[a](rules/my%20%28old%29%20notes.md)"),
        ("//- CLAUDE.md\n[a](<rules/my $0>)", "[a](<rules/my (old) notes.md>)"),
        ("//- CLAUDE.md\n@rules/my\\ $0", "@rules/my\\ (old)\\ notes.md"),
        ("//- CLAUDE.md\n😀 [a](rules/style.md#things$0) b", "😀 [a](rules/style.md#naming-things) b"),
        ("//- skills/tdd/more/a.md\n`${CLAUDE_SKILL_DIR}/scripts/$0`", "`${CLAUDE_SKILL_DIR}/scripts/run.py`"),
        ("//- .cursor/rules/a.mdc\n---\nalw$0\n---", "alwaysApply: "),
        ("//- .cursor/rules/a.mdc\n---\nalwaysApply: t$0\n---", "alwaysApply: true"),
        ("//- .claude/skills/deploy/SKILL.md\n---\nname: $0\n---", "name: deploy"),
        ("//- PLAYBOOK.md\n---\ntokenizer: cl$0\n---", "tokenizer: claude"),
        (f"{ACTIVITY}- [de$0]", "- [debug](#debug)"),
        (f"{ACTIVITY}- [old$0", "- [my (old) notes](rules/my%20%28old%29%20notes.md)"),
    ],
)
def test_what_is_written(project, fixture, line):
    assert accepted(project, fixture) == line


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("- Skill: td$0", "Test first."),
        ("- [a](#$0", "Find a fault."),
        ("- [a](rules/sty$0", "How code looks."),
        ("- [a](rules/my$0", "Old notes"),
        ("- [a](rules/style.md#nam$0", "Naming things"),
        ("- Tools: rules/$0", ""),
    ],
)
def test_descriptions_and_tokens(project, text, description):
    first = complete(project, ACTIVITY + text)[1].candidates[0]
    assert first.description == description
    assert first.cost.endswith(" o200k tokens")


def test_a_space_opens_only_lists_of_values(project):
    assert labels(project, f"{ACTIVITY}- $0", trigger=" ") == []
    assert "tdd" in labels(project, f"{ACTIVITY}- Skill: $0", trigger=" ")


def test_a_long_list_is_cut_and_typing_reaches_the_rest(project):
    many = "".join(f"\n//- many/n{number:03}.md" for number in range(MOST_CANDIDATES + 20))
    found = complete(project, f"//- CLAUDE.md\n@many/$0{many}")[1]
    assert (len(found.candidates), found.incomplete) == (MOST_CANDIDATES, True)
    assert labels(project, f"//- CLAUDE.md\n@many/n119$0{many}") == ["n119.md"]


@pytest.mark.parametrize("path", ["PLAYBOOK.md", ".claude/skills/deploy/SKILL.md"])
def test_a_snippet_makes_a_valid_file(project, path):
    files, found = complete(project, f"//- file.md\nText.\n//- {path}\n$0")
    files.workspace.edit(path, as_plain_text(found.candidates[0].text))
    document = files.workspace.document(path)
    assert document.playbook.activities if path == "PLAYBOOK.md" else document.setting("name") == "deploy"
    assert not [each for each in diagnose(files.workspace, path) if each.severity == "error"]


def test_every_half_typed_line_of_the_sample():
    workspace, offers = Workspace(SAMPLE), 0
    lines = workspace.lines("PLAYBOOK.md")[:30]
    for number, line in enumerate(lines):
        for column in range(min(len(line), 50) + 1):
            workspace.edit("PLAYBOOK.md", "\n".join([*lines[:number], line[:column], *lines[number + 1 :]]))
            if found := completions(workspace, "PLAYBOOK.md", number, column):
                offers += 1
                assert found.span.column >= 0
                assert found.span.holds(number, column)
    assert offers > 100
