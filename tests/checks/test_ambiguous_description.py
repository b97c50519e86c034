import json

import pytest
import yaml

from playbook_ls.routing.contest import MOST_RIVALS
from tests.routing.fixtures import INVOICES, REVIEW, playbook, skill

CODE = "ambiguous-description"
MARKED = f"«{REVIEW}»"


def test_each_member_of_a_group_names_all_the_others(project):
    found = project(playbook(alpha=MARKED, beta=MARKED, gamma=MARKED, books=INVOICES)).check(CODE)
    assert [len(each.related) for each in found] == [2, 2, 2]
    assert "`beta`, `gamma`" in found[0].message
    assert '"Review pull requests"' in found[0].message


def test_a_large_group_has_a_short_message(project):
    found = project(playbook(**{f"copy{n}": REVIEW for n in range(MOST_RIVALS + 5)})).diagnostics(CODE)
    assert len(found[0].related) == MOST_RIVALS
    assert len(found[0].message) < 300


@pytest.mark.parametrize(
    ("first", "second", "rivals"),
    [
        (".claude/skills/alpha", ".claude/skills/beta", True),
        (".claude/skills/alpha", ".github/skills/beta", True),  # Copilot reads both
        (".claude/skills/alpha", "web/.claude/skills/beta", True),
        ("skills/alpha", "skills/team/beta", True),
        (".claude/skills/alpha", ".agents/skills/alpha", False),
        (".claude/skills/alpha", ".claude/skills/alpha-zh-cn", False),
        (".claude/skills/alpha", ".apc/skills/beta", False),
        ("api/.claude/skills/alpha", "web/.claude/skills/beta", False),
        ("plugins/one/skills/alpha", "plugins/two/skills/beta", False),
        ("skills/alpha", ".claude/skills/beta", False),
    ],
)
def test_only_skills_offered_together_compete(project, first, second, rivals):
    description = MARKED if rivals else REVIEW
    project(skill(first, description) + skill(second, description)).check(CODE)


def test_copies_of_a_rival_count_once(project):
    folders = (".agents/skills/alpha", ".agents/skills/beta", ".agents/skills/old/beta")
    found = project("".join(skill(folder, MARKED) for folder in folders)).check(CODE)
    assert [len(each.related) for each in found] == [1, 1, 1]


def test_a_shadowed_skill_is_no_rival(project):
    both = skill(".gemini/skills/alpha", REVIEW) + skill(".gemini/skills/beta", REVIEW)
    assert len(project(both, "before").diagnostics(CODE)) == 2
    project(both + skill(".agents/skills/beta", INVOICES)).check(CODE)


def test_a_skill_that_the_model_cannot_choose_is_no_rival(project):
    project(skill("skills/a", REVIEW) + skill("skills/b", REVIEW, "disable-model-invocation: true\n")).check(CODE)


def test_agents_compete_with_agents_only(project):
    agents = "".join(f"//- .claude/agents/{name}.md\n---\ndescription: {MARKED}\n---\n" for name in ("one", "two"))
    project(agents + skill(".claude/skills/three", REVIEW) + playbook(four=REVIEW)).check(CODE)


@pytest.mark.parametrize("together", [True, False])
def test_tools_compete_within_one_activity(project, together):
    files = "".join(
        f"//- {name}.json\n{json.dumps({'tools': [{'name': name, 'description': INVOICES}]})}\n" for name in "xy"
    )
    if together:
        found = project(playbook(books="Keep books.\n- Tools: «x.json»\n- Tools: «y.json»") + files).check(CODE)
        assert [each.related[0].path for each in found] == ["y.json", "x.json"]
    else:
        project(playbook(books="Keep books.\n- Tools: x.json", audit="Audit.\n- Tools: y.json") + files).check(CODE)


def fixed(made):
    (edit,) = made.diagnostics(CODE)[0].fixes[0].change.edits
    lines = made.read(edit.path).split("\n")
    before = "\n".join([*lines[: edit.span.line], lines[edit.span.line][: edit.span.column]])
    after = "\n".join([lines[edit.span.end_line][edit.span.end_column :], *lines[edit.span.end_line + 1 :]])
    made.write(edit.path, before + edit.text + after)
    assert not made.diagnostics(CODE)
    return made.read(edit.path)


@pytest.mark.parametrize(
    "written",
    [
        REVIEW,
        REVIEW.rstrip(".") + " # a note",
        f'"{REVIEW}"',
        f"'{REVIEW}'",
        f">-\n  {REVIEW}",
        f"|\n  {REVIEW}",
        REVIEW.replace(" for", "\n  for"),
    ],
)
def test_the_fix_keeps_yaml_valid_and_clears_both(project, written):
    text = fixed(project(skill("skills/alpha", written) + skill("skills/beta", f"{REVIEW[:-1]}, and typos.")))
    assert yaml.safe_load(text.split("---")[1])["description"].strip() == f"{REVIEW} Not for typos: use `beta`."


def test_the_fix_in_a_playbook(project):
    text = fixed(project(playbook(alpha=f"{REVIEW}\n- Budget: 100", beta=REVIEW)))
    assert f"{REVIEW} Not for ...: use `beta`.\n- Budget" in text
