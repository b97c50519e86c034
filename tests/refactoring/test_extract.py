import pytest

from playbook_ls.compiler.compile import compile_activities, compile_nodes
from playbook_ls.documents.frontmatter_values import words
from playbook_ls.documents.parse import parse
from playbook_ls.edits import edited
from playbook_ls.errors import UsageError
from playbook_ls.refactoring.actions import extractable
from playbook_ls.refactoring.extract import extract_section
from playbook_ls.refactoring.requiring import require
from playbook_ls.references.graph import Node, Shape
from tests.refactoring.applying import apply, assert_becomes, before


@pytest.fixture
def check(project):
    def run(fixture):
        files = project(before(fixture))
        assert_becomes(project, files, extract_section(files.workspace, *files.cursor[:2]), fixture)

    return run


def test_an_entry_file_imports_the_section(check):
    check("""\
//- CLAUDE.md
[a](⟦→testing.md⟧#testing) [b](⟦→testing.md⟧#notes) [c](#⟦notes-1→notes⟧)
## $0Testing
⟦See [below](#notes-1) and [here](#notes).
### Notes
Be quick.
→
@./testing.md

⟧## Notes
//- README.md
[a](⟦CLAUDE→testing⟧.md#notes) [b](CLAUDE.md)
⟦→//- testing.md
## Testing
See [below](CLAUDE.md#notes) and [here](#notes).
### Notes
Be quick.
⟧""")


def test_a_skill_requires_the_section_and_links_to_it(check):
    check("""\
//- skills/s/SKILL.md
---
name: s
⟦→metadata:
  requires: references/forms.md
⟧---
# S
Read [the spec][spec].

[run]: scripts/run.sh

$0Forms
-----
⟦Use [it][run] as `scripts/run.sh`, or [this](scripts/run.sh).

[spec]: https://example.com
→
Read [Forms](references/forms.md).

[spec]: https://example.com
⟧//- skills/s/scripts/run.sh
⟦→//- skills/s/references/forms.md
---
layer: skills
---
Forms
-----
Use [it][run] as `scripts/run.sh`, or [this](../scripts/run.sh).

[spec]: https://example.com

[run]: ../scripts/run.sh
⟧""")


@pytest.mark.parametrize(
    ("path", "heading", "new"),
    [
        (".claude/agents/a.md", "Steps", ".claude/steps.md"),
        (".claude/rules/a.md", "Steps", ".claude/steps.md"),
        ("AGENTS.md", "Taken", "taken-2.md"),
        ("AGENTS.md", "Claude", "claude-section.md"),
        ("AGENTS.md", "🎉", "section.md"),
    ],
)
def test_the_new_file_is_free_and_reaches_the_agent_once(project, path, heading, new):
    files = project(f"//- Taken.md\n//- {path}\n# A\n## $0{heading}\nBe brief.")
    change = extract_section(files.workspace, *files.cursor[:2])
    assert [path for path, _ in change.new_files] == [new]
    apply(files.root, change)
    files.workspace.refresh()
    assert compile_nodes(files.workspace, [Node(Shape.FILE, path)]).whole().text.count("Be brief.") == 1


@pytest.mark.parametrize(
    "fixture",
    [
        "//- CLAUDE.md\n# $0All of it\n## B",
        "//- CLAUDE.md\n## A\n$0Prose",
        "//- README.md\n# A\n## $0B",
        "//- PLAYBOOK.md\n## Activities\n### $0a",
    ],
)
def test_where_there_is_nothing_to_extract(project, fixture):
    files = project(fixture)
    assert extractable(files.workspace, *files.cursor[:2]) is None


@pytest.mark.parametrize(
    "entries",
    [
        "requires: a.md",
        "requires: 'a.md' # why",
        'requires: ["a.md"]',
        "requires:\n  - a.md # why\nname: x",
        "metadata:\n    requires:\n    - a.md",
        "requires:",
        "requires: []",
        "metadata:\n    owner: us",
        "metadata: {owner: us}",
    ],
)
def test_requires_takes_an_entry_in_any_style(entries):
    text = f"---\n{entries}\n---\n"
    after = parse(edited(text, [require(parse(text), text.split("\n"), "SKILL.md", "b.md")]))
    assert words(after.field("requires")) == (*words(parse(text).field("requires")), "b.md")
    assert not any(field.error for field in after.frontmatter.fields)


def test_the_new_file_captures_no_reference(check):
    check("""\
//- skills/s/forms.md
//- skills/s/references/use.md
See `⟦→../⟧forms.md`.
//- skills/s/SKILL.md
⟦→---
metadata:
  requires: references/forms.md
---
⟧# S
## $0Forms
⟦→
Read [Forms](references/forms.md).
//- skills/s/references/forms.md
---
layer: skills
---
## Forms
⟧""")


def test_what_belongs_to_the_next_heading_stays(check):
    check('//- CLAUDE.md\n[b](#own)\n## $0A\n⟦Text.→\n@./a.md⟧\n\n<a id="own"></a>\n\n## B\n⟦→//- a.md\n## A\nText.\n⟧')


def test_private_text_stays_out_of_git(project):
    files = project("//- .gitignore\nCLAUDE.local.md\n//- CLAUDE.local.md\n## $0Mine\nPrivate.\n")
    with pytest.raises(UsageError, match="would not ignore the new file"):
        extract_section(files.workspace, *files.cursor[:2])
    files.write(".gitignore", "*.local.md")
    files.workspace.refresh()
    assert extract_section(files.workspace, *files.cursor[:2]).new_files[0][0] == "mine.local.md"


@pytest.mark.parametrize("agent", [None, "qa", "ops"])
def test_each_activity_gets_the_same_instructions_afterwards(project, agent):
    files = project("""
        //- PLAYBOOK.md
        ## Activities
        ### whole
        - [Style](rules/style.md)
        ### moved
        - [Naming](rules/style.md#naming)
        ### staying
        - [Layout](rules/style.md#layout)
        //- rules/style.md
        ---
        requires: [base.md#start, tdd]
        agents: qa
        ---
        ## $0Naming
        RULE-NAMES
        ## Layout
        RULE-LINES
        //- rules/base.md
        # Start
        RULE-BASE
        //- skills/tdd/SKILL.md
        RULE-SKILL
        """)

    def rules():
        names = "whole", "moved", "staying"
        texts = (compile_activities(files.workspace, "PLAYBOOK.md", [name], agent).whole().text for name in names)
        return [sorted(line for line in text.split("\n") if line.startswith("RULE")) for text in texts]

    old = rules()
    apply(files.root, extract_section(files.workspace, *files.cursor[:2]))
    files.workspace.refresh()
    assert "RULE-NAMES" in files.read("rules/naming.md")
    assert rules() == old
