"""`check` has an error exactly where `compile` fails."""

import pytest

PLAYBOOK = "## Activities\n### a\nSort the invoices by date.\n\n- [x](x.md)\n"


def outcomes(made, *options):
    return [made.cli(*command, *options).returncode for command in (["check"], ["compile", "a"])]


@pytest.mark.parametrize("text", ["@../out.md", "@PLAYBOOK.md"])
def test_an_import_that_fails_the_compile_is_an_error(project, text):
    assert outcomes(project(f"//- PLAYBOOK.md\n{PLAYBOOK}//- x.md\n{text}")) == [1, 1]


def test_a_fault_in_an_allowed_folder_is_shown_on_the_activity(project):
    shared = project("//- out.md\n@gone.md", "shared")
    made = project(f"//- PLAYBOOK.md\n{PLAYBOOK}//- x.md\n@../shared/out.md")
    assert outcomes(made, "--allow", shared.root) == [1, 1]
    shared.write("gone.md", "Here now.")
    assert outcomes(made, "--allow", shared.root) == [0, 0]


@pytest.mark.parametrize("opening", ["---\n«requires»: gone\n---\n", "@«gone.md»\n", "@«x.md»\n", "@«x.md#no»\n"])
def test_what_no_activity_holds_is_a_warning(project, opening):
    [found] = project(f"//- PLAYBOOK.md\n{opening}{PLAYBOOK}//- x.md\n").check()
    assert found.severity == "warning"


def test_a_playbook_loses_its_lines_of_imports_like_any_file(project):
    made = project(f"//- PLAYBOOK.md\n{PLAYBOOK}\n@Makefile\n\n@nobody\n//- x.md\n//- Makefile\nall:")
    text = made.cli("compile", "a").stdout
    assert ["all:" in text, "@Makefile" in text, "@nobody" in text] == [True, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- a note -->\n---\n«requires: y.md»\n---\n",
        "---\n«require»: y.md\n---\n",
        "---\n«description»: Dates\n  requires: y.md\n---\n",
        "---\nrequires: y.md\n«requires»: y.md\n---\n",
    ],
)
def test_a_key_that_does_not_reach_the_compiler_is_a_warning(project, text):
    linked = "//- CLAUDE.md\n[z](z.md)\n//- z.md\n---\nrequire: y.md\n---\n"
    project(f"//- PLAYBOOK.md\n{PLAYBOOK}//- x.md\n{text}//- y.md\n{linked}").check()


def test_activities_written_as_a_list_are_not_passed_over(project):
    project("//- PLAYBOOK.md\n## «Activities»\n- sort: the invoices by date\n").check()


def test_metadata_counts_in_any_letter_case(project):
    made = project(
        f"//- PLAYBOOK.md\n{PLAYBOOK}//- x.md\n---\nMetadata:\n  Requires: y.md\n---\n//- y.md\nOldest first."
    )
    assert "Oldest first." in made.cli("compile", "a").stdout
