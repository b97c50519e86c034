import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from playbook_ls import Playbook
from playbook_ls.drafting import create_playbook, draft_playbook
from playbook_ls.workspace.workspace import Workspace
from tests.support import Project


def drafted(files):
    """What `Always` and each activity bring."""
    playbook = Playbook(files.root / create_playbook(files.workspace))
    parts = {name: playbook.compile(name).parts for name in playbook.activities}
    always = [part.source for part in playbook.compile().parts]
    return always, {name: [part.source for part in found if not part.prefix] for name, found in parts.items()}


def test_what_hosts_always_load_is_always_and_the_rest_are_activities(project):
    files = project("""
        //- AGENTS.md
        Be brief.
        //- GEMINI.md
        Be brief.
        //- CLAUDE.md
        @AGENTS.md
        //- api/AGENTS.md
        //- .claude/rules/style.md
        Style.
        //- .claude/rules/python.md
        ---
        paths: "**/*.py"
        ---
        //- .cursor/rules/tone.mdc
        ---
        alwaysApply: true
        ---
        //- rules/published.mdc
        ---
        alwaysApply: true
        ---
        //- .claude/skills/tdd/SKILL.md
        //- .claude/skills/tdd/notes.md
        //- .claude/agents/Code Réviewer (#1).md
        //- README.md
    """)
    assert drafted(files) == (
        ["AGENTS.md", "CLAUDE.md", ".claude/rules/style.md", ".cursor/rules/tone.mdc"],
        {
            "work-in-api": ["api/AGENTS.md"],
            "tdd": [".claude/skills/tdd/SKILL.md"],
            "code-réviewer-1": [".claude/agents/Code Réviewer (#1).md"],
            "python": [".claude/rules/python.md"],
            "published": ["rules/published.mdc"],
        },
    )
    assert "- Skill: tdd\n" in files.read("PLAYBOOK.md")
    assert "`**/*.py`" in files.read("PLAYBOOK.md")


def test_files_of_one_name_each_get_an_activity(project):
    paths = [f"plugins/{plugin}/skills/{name}/SKILL.md" for plugin in "ab" for name in ("always", "lint")]
    _, activities = drafted(project("".join(f"//- {path}\n" for path in paths)))
    assert list(activities) == ["a-always", "lint", "b-always", "b-lint"]
    assert list(activities.values()) == [[path] for path in paths]


def test_personal_and_broken_files_are_left_out(project):
    files = project("""
        //- .gitignore
        mine/
        //- CLAUDE.local.md
        //- .claude/skills/mine/SKILL.md
        //- .claude/skills/ours/SKILL.md
        //- CLAUDE.md
        @gone.md
    """)
    assert drafted(files) == ([], {"ours": [".claude/skills/ours/SKILL.md"]})
    assert "`gone.md` does not exist: CLAUDE.md → gone.md\n-->" in files.read("PLAYBOOK.md")
    assert "mine" not in files.read("PLAYBOOK.md")


def test_an_empty_folder_gets_a_starter(project):
    files = project()
    assert "compile general" in files.cli("init").stdout
    assert files.cli("compile", "general").stdout
    assert not files.diagnostics()


@pytest.mark.parametrize("existing", ["PLAYBOOK.md", "Playbook.md", "PLAYBOOK.md -> elsewhere.md"])
def test_nothing_is_overwritten(project, existing):
    files = project(f"//- {existing}\n")
    done = files.cli("init")
    assert done.returncode == 2
    assert "already exists" in done.stderr
    assert [path.read_text() if path.exists() else "" for path in files.root.iterdir()] == [""]


PIECES = [
    "# ",
    "- ",
    "1. ",
    "> ",
    "`",
    "```",
    "~~~",
    "<!--",
    "[a](b.md)",
    "[a]: b",
    " @a.md",
    "\\",
    "---",
    "*",
    "x",
    " ",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_description_stays_one_paragraph(tmp_path_factory, description):
    files = Project(tmp_path_factory.mktemp("draft"))
    files.write("skills/one/SKILL.md", f"---\ndescription: {json.dumps(description + ' end')}\n---\n")
    section = draft_playbook(files.workspace).partition("### one\n")[2]
    opening, inline, *_ = MarkdownIt().parse(section)
    assert opening.type == "paragraph_open"
    assert not {token.type for token in inline.children} & {"link_open", "html_inline", "image"}
    assert drafted(files) == ([], {"one": ["skills/one/SKILL.md"]})


@pytest.mark.parametrize(
    "name", ["superpowers", "claude-plugins-official", "awesome-cursorrules", "wshobson-agents", "awesome-copilot"]
)
def test_the_draft_of_a_real_library_compiles(corpus, name):
    root = corpus(name)
    playbook = Playbook(root / create_playbook(Workspace(root)))
    assert len(playbook.compile(*playbook.activities).parts) >= len(playbook.activities) >= 14
