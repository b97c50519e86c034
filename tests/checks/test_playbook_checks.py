import pytest

HEAD = "//- PLAYBOOK.md\n## Activities\n### a\nSort the invoices by date.\n\n"


@pytest.mark.parametrize(
    "rest",
    [
        "- «Write small commits»",
        "- «Skil: tdd»",
        "- «Skill:»",
        "- [x](x.md) «and run them first»",
        "- [x](x.md)\n«Lazy prose.»",
        "- «[x](https://example.test/x.md)»",
        "- Example: «sort these\nRun the tests.»",
        "- Example: sort these\n  by their date",
        "- [x](x.md)\n\n«Skill: tdd»",
        "«[x](x.md)»",
        "«• [x](x.md)\n• Example: sort these»",
        "«-[x](x.md)»",
        "«-\xa0Skill: tdd»",
        "«    - [x](x.md)»",
        "«###b»\nFile the receipts.",
        "## Notes\n«##\xa0Always»\n- [x](x.md)",
        "*Example:* invoices\n\n— [x](x.md) says why\n\n#12 is the ticket\n\n```\n-[x](x.md)\n###b\n```",
        "- Budget: «lots»",
        "- Budget: «4.000»",
        "- Budget: 1\n- Budget: «2»",
        "- Without: memory, «memroy»",
        "- [x](«PLAYBOOK.md»)",
        "- [x](«empty/»)\n//- empty/x.txt",
        "## «Alwyas»\n- [x](x.md)",
        "## «debug»\nOne level too high.\n\n- Skill: tdd",
        "## Always\n- Example: «nothing routes here»",
        "- [x](x.md) <!-- a note -->\n  - [x](x.md), [x](x.md)\n\n## Notes\n- For readers: [x](x.md) is good",
    ],
)
def test_nothing_in_a_playbook_is_skipped_in_silence(project, rest):
    project(f"{HEAD}{rest}\n//- x.md").check("invalid-playbook")


def test_bad_options(project):
    options = "---\ntokenizer: «gpt»\npointer-over: «big»\nlayers: «[a, a]»\n«budgte»: 1\ntitle: fine\n---\n"
    project(HEAD.replace("## Act", f"{options}## Act")).check("invalid-playbook")


@pytest.mark.parametrize("opening", ["«----»", "«—»", "« ---»", "<!-- a note -->\n«---»"])
def test_options_that_are_no_frontmatter(project, opening):
    project(HEAD.replace("## Act", f"{opening}\nbudget: 900\n---\n## Act")).check()


@pytest.mark.parametrize("option", ["budget«：»900", "budget:«\xa0»900"])
def test_an_option_with_a_lookalike_character(project, option):
    project(HEAD.replace("## Act", f"---\n{option}\n---\n## Act")).check()


def test_over_budget_names_the_largest_parts(project):
    files = project(
        HEAD.replace("### a", "### «a»")
        + f"- [](s.md)\n- [](l.md)\n- Budget: 50\n//- s.md\nHi\n//- l.md\n{'word ' * 60}"
    )
    [found] = files.check("over-budget")
    assert "o200k tokens" in found.message
    assert found.message.index("l.md") < found.message.index("s.md")
    files.write("l.md", "word " * 20)
    assert files.diagnostics("over-budget") == []


def test_each_reference_of_a_cycle_is_marked_and_not_the_way_into_it(project):
    found = project("""
        //- CLAUDE.md
        @a.md
        //- a.md
        ---
        requires: «b.md#one»
        ---
        [A link is no dependency](CLAUDE.md)
        //- b.md
        # One
        @«c.md»
        # Two
        @a.md
        //- c.md
        See @«a.md» too.
    """).check("cyclic-dependency")
    assert "a.md → b.md#one → c.md → a.md" in found[0].message
    assert [related.path for related in found[0].related] == ["b.md", "c.md"]


def test_a_cycle_of_activities(project):
    project(HEAD + "- [b](«#b»)\n### b\n- [a](«#a»)\n### c\n- [a](#a)").check("cyclic-dependency")


def test_outside_the_workspace_whether_or_not_it_exists(project):
    items = "- [x](«../secret.md»)\n- [x](«../gone.md»)\n- [x](«link.md»)\n- [x](«r»)\n\n[soft](../secret.md)\n"
    links = "//- ../secret.md\n//- link.md -> ../secret.md\n//- r/x.md -> ../../secret.md"
    project(HEAD + items + links).check("outside-workspace")


def test_unreadable_targets_are_reported_on_the_reference(project):
    files = project(HEAD + "- Tools: «t.json»\n- [x](«logo.png»)\n//- t.json\n[1]")
    files.write("logo.png", b"\x89PNG")
    files.check("unreadable-file")


def test_comments_and_settings_silence_a_code(project):
    files = project("""
        //- CLAUDE.md
        ---
        # playbook-ls: ignore missing-reference
        requires:
          - one.md
        ---
        @two.md <!-- playbook-ls: ignore missing-reference -->

        <!-- playbook-ls: ignore -->
        @three.md
        @«four.md» <!-- playbook-ls: ignore missing-heading -->
        @«five.md» `<!-- playbook-ls: ignore -->`
        //- AGENTS.md
        <!-- playbook-ls: ignore-file missing-reference -->

        [x](six.md)
    """)
    files.check("missing-reference")
    files.write(".playbook-ls.toml", '[severity]\nmissing-reference = "hint"')
    assert {found.severity for found in files.diagnostics("missing-reference")} == {"hint"}


def test_a_check_that_fails_says_so_and_leaves_the_others_running(project, monkeypatch):
    from playbook_ls.checks import case_mismatch
    from playbook_ls.checks.diagnose import diagnose

    monkeypatch.setattr(case_mismatch, "check", lambda workspace, path: 1 / 0)
    found = diagnose(project("//- CLAUDE.md\n\n@gone.md").workspace, "CLAUDE.md")
    assert [each.code for each in found] == ["case-mismatch", "missing-reference"]
    assert "ZeroDivisionError" in found[0].message


@pytest.mark.parametrize(
    ("file", "severity"), [("CLAUDE.md", "warning"), ("CLAUDE.local.md", "hint"), ("commands/a.md", "hint")]
)
def test_an_import_from_home_that_no_playbook_compiles(project, file, severity):
    [found] = project(f"//- {file}\n@«~/notes/mine.md»").check("outside-workspace")
    assert found.severity == severity
