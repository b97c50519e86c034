import subprocess
import sys

import pytest

from playbook_ls.delivery import freshness
from playbook_ls.delivery.engine import Caller, Engine
from playbook_ls.delivery.library import Library
from playbook_ls.workspace import disk
from tests.support import SAMPLE

FILES = """
    //- PLAYBOOK.md
    ## Activities
    ### build
    Build a feature.
    - [Rules](rules/)
    - Skill: tdd

    ### write
    Write a playbook.
    - Skill: writing-playbooks

    ### browse
    Look around.
    - Skill: *
    //- rules/all.md
    For everyone.
    //- rules/qa.md
    ---
    agents: qa
    ---
    For testers.
    //- kit/skills/tdd/SKILL.md
    ---
    name: tdd
    description: Write a failing test first.
    ---
    Red, then green.
"""


def skill(name, body, frontmatter=""):
    return f"---\nname: {name}\ndescription: All about {name}.\n{frontmatter}---\n{body}\n"


class Chat:
    def __init__(self, project, agent=None):
        self.engine = Engine(Library(project.workspace, agent))
        self.write, self.read, self.root = project.write, project.read, project.root
        self.receipt = "new"

    def __getattr__(self, method):
        def call(argument):
            reply = getattr(self.engine, method)(argument, Caller(self.receipt))
            self.receipt = reply.receipt
            return reply.text

        return call


@pytest.fixture(params=["small", "large"])
def chat(request, project, home, monkeypatch):
    """As "large", a call looks at few places, and no stamp is too young to trust."""
    if request.param == "large":
        monkeypatch.setattr(freshness, "PLACES_PER_CALL", 5)
        monkeypatch.setattr(freshness, "PLACES_PER_PATROL", 2)
        monkeypatch.setattr(disk, "stamp", stamp_of_content)
    return Chat(project(FILES))


def stamp_of_content(path):
    try:
        return (hash(disk.read_text(path)),)
    except disk.UnreadableError as error:
        return (hash(str(disk.list_folder(path))),) if "regular" in str(error) else ()


def write_user_skill(home, name, body):
    (folder := home / ".claude/skills" / name).mkdir(parents=True)
    (folder / "SKILL.md").write_text(skill(name, body))


@pytest.mark.parametrize(
    ("activity", "path", "text"),
    [
        ("build", "rules/all.md", "Fresh words."),
        ("build", "rules/new.md", "Fresh words."),
        ("build", "kit/skills/tdd/SKILL.md", skill("tdd", "Fresh words.")),
        ("build", ".claude/skills/tdd/SKILL.md", skill("tdd", "Fresh words.")),
        ("build", "PLAYBOOK.md", "## Activities\n### build\nBuild.\n- Skill: tdd\n\nFresh words.\n"),
        ("browse", "kit/skills/new/SKILL.md", skill("Fresh words", "")),
    ],
)
def test_a_change_on_disk_applies_to_the_next_call(chat, activity, path, text):
    chat.instructions([activity])
    chat.write(path, text)
    assert "Fresh words." in chat.instructions([activity])


def test_a_change_applies_to_an_activity_that_shares_the_file_and_was_not_yet_asked_for(chat):
    chat.load_skill("tdd")
    chat.write("kit/skills/tdd/SKILL.md", skill("tdd", "Fresh words."))
    assert "Fresh words." in chat.instructions(["build"])


def test_an_edit_to_an_earlier_activity_comes_with_any_call(chat):
    chat.instructions(["build"])
    chat.write("rules/all.md", "Fresh words.")
    assert "Fresh words." in chat.instructions(["write"])


def test_a_missing_skill_is_found_as_soon_as_it_exists(chat):
    (chat.root / "kit/skills/tdd/SKILL.md").unlink()
    assert "`tdd` does not exist" in chat.instructions(["build"])
    chat.write("kit/more/tdd/SKILL.md", skill("tdd", "Fresh words."))
    assert "Fresh words." in chat.instructions(["build"])


@pytest.mark.parametrize("folder", ["kit/skills", ".claude/skills", "new/plugin/skills"])
def test_a_skill_that_takes_over_a_name_applies_to_the_next_call(chat, folder):
    chat.instructions(["write"])
    chat.write(f"{folder}/writing-playbooks/SKILL.md", skill("writing-playbooks", "Fresh words."))
    assert "Fresh words." in chat.instructions(["write"])


def test_patrols_find_such_a_skill_in_an_unlikely_place(chat):
    chat.write("src/a/b/c/d/code.py", "")
    chat.instructions(["write"])
    chat.write("src/a/b/c/d/writing-playbooks/SKILL.md", skill("writing-playbooks", "Fresh words."))
    for _ in range(10):
        chat.engine.patrol()
    assert "Fresh words." in chat.instructions(["write"])


def test_an_activity_of_links_looks_only_at_its_own_files(project, monkeypatch):
    chat, looked_at = Chat(project(FILES)), []
    chat.write("PLAYBOOK.md", chat.read("PLAYBOOK.md") + "### small\nSmall work.\n- [All](rules/all.md)\n")
    monkeypatch.setattr(disk, "stamp", lambda path: looked_at.append(path) or stamp_of_content(path))
    chat.instructions(["build"])
    chat.receipt = "new"
    looked_at.clear()
    chat.instructions(["small"])
    assert any(path.endswith("rules/all.md") for path in looked_at)
    assert not any("/kit" in path for path in looked_at)


def test_a_removed_activity_is_withdrawn(chat):
    chat.instructions(["build"])
    chat.write("PLAYBOOK.md", "## Activities\n### other\nOther work.\n- [All](rules/all.md)\n")
    reply = chat.instructions(["other"])
    assert [line.rpartition(" ")[2] for line in reply.splitlines() if line.startswith("Withdrawn")] == [
        "kit/skills/tdd/SKILL.md",
        "rules/qa.md",
    ]


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("PLAYBOOK.md", "", "There is no PLAYBOOK.md"),
        ("PLAYBOOK.md", b"\xff", "PLAYBOOK.md is not UTF-8"),
        (".playbook-ls.toml", "=", ".playbook-ls.toml is not valid"),
    ],
)
def test_an_unusable_playbook_names_its_cause_withdraws_nothing_and_leaves_the_skills(chat, path, text, cause):
    chat.instructions(["build"])
    chat.write(path, text)
    assert cause in chat.instructions(["build"])
    assert cause in chat.instructions([])
    assert chat.engine.activities() == {}
    reply = chat.load_skill("writing-playbooks")
    assert "# Writing playbooks" in reply
    assert "Withdrawn" not in reply


def test_skills_resolve_project_then_user_then_built_in(chat, home):
    name = "writing-playbooks"
    assert chat.load_skill(name).startswith(f"Skill: {name} (built-in)\n")
    write_user_skill(home, name, "The user's way.")
    assert "<!-- source: ~/.claude/skills/writing-playbooks/SKILL.md -->\nThe user's way." in chat.load_skill(name)
    assert f"- {name} (user): " in chat.list_skills(None)
    chat.write(f".claude/skills/{name}/SKILL.md", skill(name, "The project's way."))
    reply = chat.load_skill(name)
    assert reply.startswith(f"Skill: {name} (project)\n")
    assert "The project's way." in reply
    assert "Withdrawn, so no longer follow your earlier copy of: ~/.claude" in reply


def test_the_users_files_enter_neither_an_activity_nor_a_projects_skill(chat, home):
    write_user_skill(home, "writing-playbooks", "Private words.")
    chat.write("kit/skills/tdd/SKILL.md", skill("tdd", "@~/.claude/skills/writing-playbooks/SKILL.md"))
    assert "Private words." not in chat.instructions(["write"])
    assert "is outside the workspace" in chat.load_skill("tdd")


def test_a_skill_that_an_activity_brought_is_not_loaded_again(chat):
    chat.instructions(["build"])
    assert "already in your context" in chat.load_skill("TDD")


def test_a_skill_held_as_a_pointer_is_loaded_in_full_with_what_it_requires(chat):
    chat.write("kit/skills/tdd/SKILL.md", skill("tdd", "Red.", "load: pointer\nrequires: notes.md\n"))
    chat.write("kit/skills/tdd/notes.md", "Notes.")
    assert "Red." not in chat.instructions(["build"])
    assert "Red." in chat.load_skill("tdd")
    chat.receipt = "new"
    assert "Notes." in chat.load_skill("tdd")


def test_a_skill_that_only_the_user_may_start_is_neither_listed_nor_loaded(chat):
    chat.write("kit/skills/tdd/SKILL.md", skill("tdd", "Red.", "disable-model-invocation: true\n"))
    assert "- tdd" not in chat.list_skills(None)
    assert chat.load_skill("tdd").startswith("Only the user can start the skill `tdd`")
    assert "Red." in chat.instructions(["build"])


def test_plugins_skills_of_one_name_are_all_listed_but_for_copies(chat):
    for plugin, about in {"chat": "Chat access.", "copy": "Chat access.", "mail": "Mail access."}.items():
        chat.write(f"{plugin}/.claude-plugin/plugin.json", f'{{"name": "{plugin}"}}')
        chat.write(f"{plugin}/skills/access/SKILL.md", f"---\ndescription: {about}\n---\nFor {plugin}.\n")
    listed = [line for line in chat.list_skills(None).splitlines() if "access" in line]
    assert listed == ["- access (project): Chat access.", "- mail:access (project): Mail access."]
    assert "For mail." in chat.load_skill("mail:access")


def test_a_query_ranks_skills(chat):
    assert chat.list_skills("failing tests").splitlines()[2] == "- tdd (project): Write a failing test first."
    assert "None fits" in chat.list_skills("zebra")
    assert "Did you mean `tdd`?" in chat.load_skill("tddd")


def test_an_agent_scopes_files_and_skills(project, home):
    files = project(FILES)
    files.write("kit/skills/audit/SKILL.md", skill("audit", "Audit.", "agents: qa\n"))
    files.write("kit/skills/plan/SKILL.md", skill("plan", "Plan.", "requires: ../../../rules/qa.md\n"))
    for agent, is_served in ("QA", True), ("dev", False):
        assert ("For testers." in Chat(files, agent).instructions(["build"])) == is_served
        assert ("For testers." in Chat(files, agent).load_skill("plan")) == is_served
        assert ("Audit." in Chat(files, agent).load_skill("audit")) == is_served
        assert ("- audit" in Chat(files, agent).list_skills(None)) == is_served


@pytest.mark.parametrize("spelling", ["context: {}", ' "{}" ', "`{}`"])
def test_a_receipt_may_come_as_models_copy_it(chat, spelling):
    chat.instructions(["build"])
    chat.receipt = spelling.format(chat.receipt)
    assert "already in your context" in chat.instructions(["build"])


def test_a_logged_call_loads_no_tokenizer_and_no_protocol():
    script = f"""
import sys
from pathlib import Path
from playbook_ls.delivery.engine import Caller, Engine
from playbook_ls.delivery.library import Library
from playbook_ls.usage.log import Log, read_calls
from playbook_ls.workspace.workspace import Workspace

root = Path({str(SAMPLE)!r})
Engine(Library(Workspace(root)), Log(root)).instructions(["debug"], Caller("new"))
print(read_calls(root)[0].outcome, *{{"bpe_openai", "ctok", "mcp"}} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "delivered\n"
