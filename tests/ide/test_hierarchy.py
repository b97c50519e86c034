import pytest

from playbook_ls.ide.hierarchy import node_at, pulled_in_by, pulling_in
from playbook_ls.references.graph import step
from tests.support import covered

LIBRARY = """
//- PLAYBOOK.md
## Activities
### build
- [All](rules/)
- [One](rules/style.md#naming)
### review
- [build](#build)
- [Other](rules/style.md#layout)
//- CLAUDE.md
@rules/style.md, but [a link](rules/base.md) pulls nothing in.
//- rules/base.md
Basics.
//- rules/style.md
---
requires: base.md
---
Intro.
# Naming
# Layout
"""


@pytest.mark.parametrize(
    ("before", "incoming", "outgoing"),
    [
        ("### bu", {"review": ["#build"]}, ["rules/", "rules/style.md#naming"]),
        ("(rules", {"build": ["rules/"]}, ["rules/base.md", "rules/style.md"]),
        ("Basi", {"rules/style.md": ["base.md"], "build": ["rules/"]}, []),
        (
            "# Nam",
            {"CLAUDE.md": ["rules/style.md"], "build": ["rules/style.md#naming", "rules/"]},
            ["rules/base.md"],
        ),
        ("## Act", {}, ["build", "review"]),
    ],
)
def test_what_pulls_in_what(project, before, incoming, outgoing):
    files = project(LIBRARY.replace(before, f"{before}$0", 1))
    workspace = files.workspace
    node = node_at(workspace, *files.cursor)
    assert {
        step(workspace, caller): [covered(files.read(caller.path), span) for span in spans]
        for caller, spans in pulling_in(workspace, node).items()
    } == incoming
    assert [step(workspace, callee) for callee in pulled_in_by(workspace, node)] == outgoing
