import pytest

from playbook_ls.errors import UsageError
from playbook_ls.refactoring.rename import renamable_at, rename
from tests.refactoring.applying import assert_becomes, before

SKILL = "---\nname: {}\ndescription: Write a failing test first.\n---\n"


def renamed(files, name):
    return rename(files.workspace, renamable_at(files.workspace, *files.cursor), name)


@pytest.fixture
def check(project):
    def run(name, fixture):
        files = project(before(fixture))
        assert_becomes(project, files, renamed(files, name), fixture)

    return run


@pytest.mark.parametrize("cursor", ["### ", "](#", "use `"])
def test_an_activity(check, cursor):
    fixture = """
        //- PLAYBOOK.md
        ## Activities
        ### ⟦debug→find-bugs⟧
        Find the cause of a failure.

        - Example: debug this
        ### test
        Write tests. Not for failures: use `⟦debug→find-bugs⟧`. Turn on `debug mode`.

        - [⟦debug→find-bugs⟧](#⟦debug→find-bugs⟧)

        Set the level to `debug`.
        //- README.md
        See [how we work](PLAYBOOK.md#⟦debug→find-bugs⟧).
    """
    check("find-bugs", fixture.replace(f"{cursor}⟦", f"{cursor}$0⟦", 1))


def test_a_heading_with_every_kind_of_link(check):
    check(
        "Good `names`",
        """
        //- style.md
        - [⟦Naming→Good names⟧](#⟦naming→good-names⟧)
        ## $0⟦Naming→Good `names`⟧ ##
        //- CLAUDE.md
        ---
        requires: style.md#⟦naming→good-names⟧
        ---
        [Naming](style.md#⟦Naming→good-names⟧ "title"), [by label][n], `style.md#⟦naming→good-names⟧`
        @style.md#⟦naming→good-names⟧

        [n]: <style.md#⟦naming→good-names⟧>
        ## Naming
        [Here](#naming)
        """,
    )


def test_repeated_titles_are_numbered_anew(check):
    check(
        "Café",
        """
        //- CLAUDE.md
        [a](#⟦notes→café⟧) [b](#⟦notes-1→notes⟧) [c](#⟦notes-2→notes-1⟧) [d](#own)
        <a id="own"></a>
        ## $0⟦Notes→Café⟧
        ## Notes
        Notes
        -----
        """,
    )


@pytest.mark.parametrize("cursor", ["name: ", "Skill: ", "](.claude/skills/"])
def test_a_skill(check, cursor):
    fixture = """
        //- .claude/skills/⟦tdd→test-first⟧/SKILL.md
        ---
        name: ⟦tdd→test-first⟧
        description: Write a failing test first.
        ---
        Read [the steps](references/steps.md). People like tdd.
        //- .claude/skills/⟦tdd→test-first⟧/references/steps.md
        Run `~/.claude/skills/⟦tdd→test-first⟧/run.sh`, or type /⟦tdd→test-first⟧.
        //- .claude/skills/⟦tdd→test-first⟧/run.sh
        //- .claude/skills/review/SKILL.md
        ---
        description: Review code. Not for new code, use `⟦tdd→test-first⟧`.
        requires: [⟦tdd→test-first⟧]
        ---
        Use the `⟦tdd→test-first⟧` skill and [its steps](../⟦tdd→test-first⟧/references/steps.md).
        //- PLAYBOOK.md
        ## Activities
        ### build
        - Skill: ⟦tdd→test-first⟧
        //- README.md
        [`⟦tdd→test-first⟧`](.claude/skills/⟦tdd→test-first⟧/SKILL.md)
    """
    check("test-first", fixture.replace(f"{cursor}⟦", f"{cursor}$0⟦", 1))


def test_a_skill_of_a_plugin_leaves_its_namesake_alone(check):
    check(
        "deep-review",
        """
        //- plugins/a/.claude-plugin/plugin.json
        {"name": "a", "about": "\\ud83d\\ude00 😀", "skills": ["./skills/⟦code-review→deep-review⟧/"]}
        //- plugins/a/skills/⟦code-review→deep-review⟧/SKILL.md
        ---
        name: "$0⟦code-review→deep-review⟧"
        ---
        //- plugins/a/commands/go.md
        Use a:⟦code-review→deep-review⟧, the `⟦code-review→deep-review⟧` skill, and not b:code-review.
        [Below](#the-⟦code-review→deep-review⟧-skill)
        ## The ⟦code-review→deep-review⟧ skill
        Run ${CLAUDE_PLUGIN_ROOT}/skills/⟦code-review→deep-review⟧/SKILL.md.
        //- plugins/b/skills/code-review/SKILL.md
        This is the `code-review` skill.
        """,
    )


def test_a_name_that_yaml_would_misread_is_quoted(check):
    check("404", '//- skills/⟦a→404⟧/SKILL.md\n---\nname: $0⟦a→"404"⟧\n---\n')


def test_an_agent(check):
    check(
        "bug-finder",
        """
        //- .claude/agents/⟦code-checker→bug-finder⟧.md
        ---
        name: ⟦code-checker→bug-finder⟧
        ---
        //- CLAUDE.md
        Ask the `$0⟦code-checker→bug-finder⟧` agent.
        """,
    )


def test_a_file(check):
    check("b.md", "//- CLAUDE.md\n@docs/$0⟦a→b⟧.md\n//- docs/⟦a→b⟧.md\n")


@pytest.mark.parametrize(
    ("fixture", "name", "message"),
    [
        ("//- CLAUDE.md\n# $0A\n# B", "b", "already has `#b`"),
        ("//- CLAUDE.md\n# $0A", "?!", "cannot be a heading"),
        ("//- CLAUDE.md\n# $0A", "a\n# b", "cannot be a heading"),
        ("//- CLAUDE.md\n$0A\n===", "- a", "cannot be a heading"),
        ("//- CLAUDE.md\nJust $0prose.", "a", "nothing to rename"),
        ("//- CLAUDE.md\n[a]($0a.md)\n//- a.md\n//- b.md", "b.md", "b.md already exists"),
        ("//- CLAUDE.md\n[a]($0a.md)\n//- a.md\n//- b.md", "B", "b.md already exists"),
        ("//- CLAUDE.md\n[a]($0a.md)\n//- a.md", "aux", "Windows cannot have"),
        ("//- CLAUDE.md\n[a]($0a.md)\n//- a.md", "b?.md", "cannot be the name of a file"),
        ("//- CLAUDE.md\n[a]($0a.md)\n//- a.md", "é" * 130, "cannot be the name of a file"),
        ("//- CLAUDE.md\n---\nrequires: $0a.md\n---\n//- a.md", "b, c.md", "CLAUDE.md:2 would no longer mean"),
        ("//- CLAUDE.md\n---\nrequires: [$0a.md]\n---\n//- a.md", "b[1].md", "CLAUDE.md:2 would no longer mean"),
        ("//- CLAUDE.md\n@$0a.md\n//- a.md", "b`c.md", "CLAUDE.md:1 would no longer mean"),
        ("//- PLAYBOOK.md\n## Activities\n### $0a\n### 🐛 b", "B", "already has `#b`"),
        ("//- PLAYBOOK.md\n## Activities\n### $0a", "Always", "a meaning of its own"),
        ("//- PLAYBOOK.md\n## $0Activities\n### a", "Tasks", "cannot be renamed"),
        ("//- PLAYBOOK.md\n## Activities\n### a\n- Skill: $0writing-playbooks", "b", "not inside the workspace"),
        (f"//- skills/a/SKILL.md\n{SKILL.format('$0a')}", "Test First", "lower-case letters"),
        (f"//- skills/a/SKILL.md\n{SKILL.format('$0a')}//- x/b/SKILL.md", "b", "already exists, in x/b/SKILL.md"),
        (f"//- skills/a/SKILL.md\n{SKILL.format('$0a')}//- skills/b/notes.txt", "b", "skills/b already exists"),
        (f"//- skills/a/SKILL.md\n{SKILL.format('$0a')}//- .claude/skills/a -> ../../skills/a", "b", "is a symlink"),
        (
            f"//- skills/a/SKILL.md\n{SKILL.format('$0a')}//- CLAUDE.md\nUse the `writing-playbooks` skill.",
            "writing-playbooks",
            "CLAUDE.md:1 would no longer mean the same",
        ),
    ],
)
def test_a_refusal_says_why(project, fixture, name, message):
    with pytest.raises(UsageError, match=message):
        renamed(project(fixture), name)


def test_a_skill_named_bare_in_a_sentence(check):
    fixture = """
        //- CLAUDE.md
        Use the `⟦code-review→audit⟧` skill. Then do ⟦code-review→audit⟧ again, with a code-review checklist.
        Not `npm i code-review`, code-review-ish, x/code-review, code-review.py
        or [about code-review](https://example.com).

        ```sh
        git switch code-review
        ```

        ```dot
        "Done?" -> "⟦code-review→audit⟧"
        ```
        //- AGENTS.md
        We value code-review here.
        //- skills/ship/SKILL.md
        ---
        description: Use after ⟦code-$0review→audit⟧ is done.
        ---
        //- skills/⟦code-review→audit⟧/SKILL.md
        # ⟦code-review→audit⟧
        //- skills/⟦code-review→audit⟧/guide.md
        Start ⟦code-review→audit⟧ early.
        """
    check("audit", fixture)


@pytest.mark.parametrize("typed", ["qa.md", "qa", "rules/qa.md", "rules/qa"])
def test_a_file_keeps_its_folder_and_its_ending(check, typed):
    check(typed, "//- CLAUDE.md\n[a]($0rules/⟦testing→qa⟧.md)\n//- rules/⟦testing→qa⟧.md\nTest.\n")


def test_a_file_is_not_renamed_into_another_folder(project):
    with pytest.raises(UsageError, match="file tree"):
        renamed(project("//- CLAUDE.md\n[a]($0rules/a.md)\n//- rules/a.md\n"), "docs/a.md")


def test_a_version_number_is_no_ending(check):
    check("v1.2", "//- CLAUDE.md\n@$0⟦a→v1.2⟧.md\n//- ⟦a→v1.2⟧.md\n")


@pytest.mark.parametrize(
    ("name", "text", "anchor"),
    [
        ("a]b", r"a\]b", "ab"),
        ("a | b", r"a \| b", "a--b"),
        ("The `<img>` tag", r"The \<img> tag", "the-img-tag"),
        ("1. Q&A on snake_case", "1. Q&A on snake_case", "1-qa-on-snake_case"),
    ],
)
def test_a_new_title_stays_text_in_a_link(check, name, text, anchor):
    check(name, f"//- CLAUDE.md\n| Contents |\n|-|\n| [⟦Old→{text}⟧](#⟦old→{anchor}⟧) |\n## $0⟦Old→{name}⟧\n")
