from playbook_ls.compiler.tokenizers import count
from tests.support import cli_json

LIBRARY = """
    //- PLAYBOOK.md
    ## Always
    - [](who.md)
    ## Activities
    ### deep
    - [](#shallow)
    - [](rules/)
    - [](big.md)
    - Budget: 10
    ### shallow
    - [](style.md#naming)
    - [](style.md#errors)
    - Tools: tools.json
    //- who.md
    You are an engineer.
    //- style.md
    # Naming
    # Errors
    # Comments
    //- rules/a.md
    ---
    requires: ../last.md
    ---
    A rule.
    //- last.md
    The last.
    //- big.md
    ---
    load: pointer
    ---
    Not read.
    //- tools.json
    [{"name": "search"}]
    //- skills/unused/SKILL.md
    Only in the library.
"""


def by_name(report):
    return {each["name"]: each for each in report["activities"]}


def test_tools_count_against_the_budget(project):
    files = project(LIBRARY)
    deep, compiled = by_name(cli_json(files.root, "tokens"))["deep"], cli_json(files.root, "compile", "deep")
    assert deep["text_tokens"] == compiled["tokens"]
    assert deep["tokens"] == compiled["tokens"] + count('{"name":"search"}', "o200k")
    table = files.cli("tokens").stdout
    assert f"{deep['tokens'] - 10} over" in table
    assert "o200k" in table
    assert "█" not in table


def test_a_broken_activity_has_no_count_and_the_others_do(project):
    files = project(LIBRARY.replace("//- last.md", "//- other.md"))
    done, found = files.cli("tokens", "--discovery"), by_name(cli_json(files.root, "tokens"))
    assert done.returncode == 1
    assert "`deep` does not compile" in done.stderr
    assert found["deep"]["tokens"] is None
    assert found["shallow"]["tokens"] > 0


def test_discovery_counts_what_an_agent_would_read(project):
    files = project(LIBRARY)

    def tokens(*paths):
        return sum(count(files.read(path), "o200k") for path in paths)

    report = cli_json(files.root, "tokens", "--discovery")
    shallow = ["PLAYBOOK.md", "who.md", "style.md"]
    assert by_name(report)["shallow"]["discovery"] == {
        "calls": 3,
        "rounds": 2,
        "tokens": tokens(*shallow),
        "routing_tokens": tokens("PLAYBOOK.md"),
    }
    assert by_name(report)["deep"]["discovery"] == {
        "calls": 6,  # five files and the folder's listing
        "rounds": 4,  # the playbook, the folder, its file, and what that requires
        "tokens": tokens(*shallow, "rules/a.md", "last.md"),
        "routing_tokens": tokens("PLAYBOOK.md") + count("---\nrequires: ../last.md\n---\n", "o200k"),
    }
    assert report["library_tokens"] == tokens(*shallow, "rules/a.md", "last.md", "big.md", "skills/unused/SKILL.md")


def test_without_a_playbook_it_shows_entry_files_and_skills(project):
    files = project("""
        //- CLAUDE.md
        @more.md
        //- more.md
        More to read.
        //- .claude/skills/[bold]tdd/SKILL.md
        ---
        description: Test first.
        ---
    """)
    report = cli_json(files.root, "tokens")
    assert report["activities"] == []
    assert [(each["path"], each["imports"]) for each in report["entries"]] == [("CLAUDE.md", 1)]
    assert all(text in files.cli("tokens").stdout for text in ("CLAUDE.md", "[bold]tdd", "Claude Code"))
    assert files.cli("tokens", "--discovery").returncode == 2
