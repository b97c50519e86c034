import pytest

from playbook_ls.ide.usages import Sort, references_at, subject_at, usages
from tests.support import covered


def check(project, fixture, sort):
    """The marked ranges are the usages of what is at the cursor."""
    files = project(fixture)
    subject = subject_at(files.workspace, *files.cursor)
    assert subject.sort is sort
    assert sorted((path, found.span) for path, found, _ in usages(files.workspace, subject)) == sorted(files.marks)
    return covered(files.read(files.cursor[0]), subject.origin)


def test_a_file_from_the_path_of_a_link_to_its_section(project):
    fixture = """
        //- CLAUDE.md
        [a](«st$0yle.md#naming») and @«style.md» and [b](other.md)
        //- AGENTS.md
        Read `«./style.md»`.
        //- style.md
        # Naming
        //- other.md
        """
    assert check(project, fixture, Sort.FILE) == "style.md"


def test_a_heading_from_the_fragment_of_a_link(project):
    fixture = """
        //- CLAUDE.md
        [a](«style.md#nam$0ing») [b](style.md) [c](style.md#naming-1) [d](«style.md#names»)
        //- style.md
        # Naming
        <a id="names"></a>

        [up](«#Naming»)

        text

        # Naming
        """
    assert check(project, fixture, Sort.HEADING) == "naming"


def test_a_repeated_heading_from_its_definition(project):
    fixture = """
        //- CLAUDE.md
        [a](#notes) [b](«#notes-1»)
        # Notes
        #$0 Notes
        """
    assert check(project, fixture, Sort.HEADING) == "Notes"


def test_an_activity_from_its_heading(project):
    fixture = """
        //- PLAYBOOK.md
        ## Activities
        ### 🔎 Read $0code
        ### debug
        - [read](«#read-code»)
        //- AGENTS.md
        See [it](«PLAYBOOK.md#-read-code») and [that](PLAYBOOK.md#debug).
        """
    assert check(project, fixture, Sort.ACTIVITY) == "🔎 Read code"


@pytest.mark.parametrize(("mention", "definition"), [("test$0-first", "test-first"), ("test-first", "test$0-first")])
def test_a_skill_by_name_and_by_path(project, mention, definition):
    fixture = f"""
        //- PLAYBOOK.md
        ## Activities
        ### build
        - Skill: «{mention}»
        //- AGENTS.md
        Use the `«test-first»` skill, in [its folder](«skills/test-first/»). [Not this](skills/test-first/notes.md).
        //- skills/test-first/SKILL.md
        ---
        name: {definition}
        ---
        //- skills/test-first/notes.md
        """
    assert check(project, fixture, Sort.NAMED) == "test-first"


def test_a_folder_has_the_usages_of_all_in_it(project):
    fixture = """
        //- CLAUDE.md
        [a](«do$0cs/») [b](«docs/a.md») [c](docs-old/a.md)
        //- docs/a.md
        //- docs-old/a.md
        """
    assert check(project, fixture, Sort.FOLDER) == "docs/"


@pytest.mark.parametrize("text", ["plain $0prose", "[a](mis$0sing.md)", "[a](CLAUDE.md#no$0ne)"])
def test_no_subject(project, text):
    files = project(f"//- CLAUDE.md\n{text}")
    assert subject_at(files.workspace, *files.cursor) is None


@pytest.mark.parametrize(
    "fixture",
    [
        "//- style.md\n# St$0yle\n## A\n//- CLAUDE.md\n@«style.md» [a](«style.md#a»)\n//- README.md\n[s](«style.md»)\n",
        "//- PLAYBOOK.md\n## Activities\n### a\nUse `«de$0bug»`, not the `debug` skill.\n- [d](«#debug»)\n### debug\n",
    ],
    ids=["a title stands for its file, in a README too", "an activity in a description"],
)
def test_references_are_all_that_a_rename_would_follow(project, fixture):
    files = project(fixture)
    assert sorted(references_at(files.workspace, *files.cursor, declaration=False)) == sorted(files.marks)
