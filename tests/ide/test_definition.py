import pytest

from playbook_ls.documents.span import START
from playbook_ls.ide.definition import definitions, links
from tests.support import covered

FILES = """
//- rules/style.md
# Style
## «Naming»
//- skills/tdd/SKILL.md
//- skills/tdd/README.md
//- docs/a.md
//- docs/readme.md
//- notes/a.txt
//- notes/b.md
//- deep/er/z.md
"""


def jumps(project, text, name="CLAUDE.md"):
    files = project(f"//- {name}\n{text}\n{FILES}")
    return files, [(jump.path, jump.span) for jump in definitions(files.workspace, *files.cursor)]


@pytest.mark.parametrize(
    "text",
    [
        "[a](rules/sty$0le.md#naming)",
        "[b](docs/a.md) [the $0text](rules/style.md#Naming)",
        "$0@rules/style.md#naming",
        "[a$0][n]\n\n[n]: rules/style.md#naming",
        "[text][na$0me]\n\n[name]: rules/style.md#naming",
        "---\nrequires: [rules/style.md#n$0aming]\n---",
        "| a |\n|-|\n| 😀 [x](Rules/Style.md#n$0aming) |",
    ],
)
def test_to_a_heading_without_the_index(project, text):
    files = project(f"//- CLAUDE.md\n{text}\n{FILES}")
    files.workspace.indexed = False
    assert [(jump.path, jump.span) for jump in definitions(files.workspace, *files.cursor)] == files.marks


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("[a]($0skills/tdd)", "skills/tdd/SKILL.md"),
        ("[a]($0docs/)", "docs/readme.md"),
        ("[a]($0notes/)", "notes/b.md"),
        ("[a]($0deep/)", "deep/er/z.md"),
        ("Use the `t$0dd` skill.", "skills/tdd/SKILL.md"),
        ("Start with `t$0dd`, always.", "skills/tdd/SKILL.md"),
        ("[a](docs/a.md#no-such$0-heading)", "docs/a.md"),
    ],
)
def test_to_the_start_of_a_file(project, text, path):
    assert jumps(project, text)[1] == [(path, START)]


def test_to_an_html_anchor_and_a_line(project):
    files, [(path, span)] = jumps(project, '[a](#h$0ere)\n\n# Far above\n\ntext\n\n<a id="here"></a> it is')
    assert "here" in covered(files.read(path), span)
    files, [(path, span)] = jumps(project, "[a](rules/style.md#L$02)")
    assert files.read(path).split("\n")[span.line] == "## Naming"


def test_in_a_playbook(project):
    files, [(path, span)] = jumps(project, "## Activities\n### a\n- [b](#$0b)\n### B", "PLAYBOOK.md")
    assert covered(files.read(path), span) == "B"
    assert jumps(project, "## Activities\n### a\n- Skill: $0*", "PLAYBOOK.md")[1] == [("skills/tdd/SKILL.md", START)]
    assert jumps(project, "## Activities\n### a\n- [b](#$0b)", "PLAYBOOK.md")[1] == []


@pytest.mark.parametrize(
    "text", ["[a](mis$0sing.md)", "[a](docs/a.md) pro$0se", "[a](https://example.com/$0docs/a.md)"]
)
def test_nowhere(project, text):
    assert jumps(project, text)[1] == []


def test_links_lead_only_to_what_is_there_and_inside(project):
    project("//- private.md\n", "elsewhere")
    files = project(
        "//- CLAUDE.md\n[a](«a.md») [b](b.md) [c](../elsewhere/private.md)\n//- a.md\n//- README.md\n[a](a.md)"
    )
    assert [("CLAUDE.md", jump.origin) for jump in links(files.workspace, "CLAUDE.md")] == files.marks
    assert links(files.workspace, "README.md") == []
