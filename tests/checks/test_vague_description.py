from tests.routing.fixtures import REVIEW, playbook, skill

CODE = "vague-description"


def test_activities(project):
    bodies = {"«empty»": "", "later": "«TODO»", "ship-it": "«Ship it.»", "any": "«Helps with tasks.»", "ok": REVIEW}
    found = project(playbook(**bodies)).check(CODE)
    for each, fault in zip(found, ("no description", "placeholder", "repeats its name", "generic"), strict=True):
        assert fault in each.message


def test_skills_and_agents(project):
    project(skill("skills/a", "«TBD»") + "//- .claude/agents/b.md\n---\nname: «b»\n---\n").check(CODE)


def test_tools_are_reported_on_their_item(project):
    (found,) = project(playbook(a=f"{REVIEW}\n- Tools: «t.json»") + '//- t.json\n[{"name": "frob"}]').check(CODE)
    assert "`frob` has no description" in found.message


def test_vague_twins_are_not_also_ambiguous(project):
    assert [each.code for each in project(playbook(a="TODO", b="TODO")).diagnostics()] == [CODE, CODE]


def test_what_is_not_chosen_by_description_needs_none(project):
    project(skill("skills/a", "TODO", "disable-model-invocation: true\n") + "//- agents/notes.md\nNotes.\n").check(CODE)
