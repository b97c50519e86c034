from playbook_ls.ide.symbols import Mark, outline, search
from tests.support import covered

LIBRARY = """
    //- PLAYBOOK.md
    # Team
    ## Activities
    ### Write *tests*
    Cover code.
    - [a](rules/testing.md)
    #### Details
    ##
    //- rules/testing.md
    # Flaky tests
    //- skills/test-first/SKILL.md
    //- README.md
    # Tests of no instruction file
    """


def test_the_outline_is_a_tree(project):
    files = project(LIBRARY)
    [team] = outline(files.workspace, "PLAYBOOK.md")
    assert [symbol.name for symbol in team.children] == ["Activities", "(untitled)"]
    [activity] = team.children[0].children
    assert (activity.mark, activity.name, activity.detail) == (Mark.ACTIVITY, "Write tests", "Cover code.")
    section = covered(files.read("PLAYBOOK.md"), activity.extent)
    assert section.startswith("### Write")
    assert section.endswith("#### Details")


def test_search(project):
    workspace = project(LIBRARY).workspace
    assert [(symbol.mark, symbol.name) for symbol in search(workspace, "Test")] == [
        (Mark.ACTIVITY, "write-tests"),
        (Mark.NAMED, "test-first"),
        (Mark.FILE, "rules/testing.md"),
        (Mark.FILE, "skills/test-first/SKILL.md"),
        (Mark.HEADING, "Flaky tests"),
    ]
    assert [symbol.name for symbol in search(workspace, "tests flaky")] == ["Flaky tests"]
    assert [symbol.name for symbol in search(workspace, "")] == ["write-tests", "test-first"]
