from playbook_ls.compiler.compile import compile_activities
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.ide.costs import activity_cost, additions
from playbook_ls.ide.lenses import lenses
from playbook_ls.loading.context import host_context
from playbook_ls.references.graph import activities
from playbook_ls.workspace.workspace import Workspace
from tests.support import SAMPLE, covered

FILES = "//- a.md\n# A\nAlpha.\n## Part\nBeta.\n//- b.md\n@c.md\nBravo.\n//- c.md\nCharlie.\n//- bad.md\n@gone.md\n"


def hints(project, items):
    files = project(f"//- PLAYBOOK.md\n## Always\n- [c](c.md)\n## Activities\n### x\n{items}\n{FILES}")
    found = additions(files.workspace, "PLAYBOOK.md", 0, 99)[1:]
    return [(covered(files.read("PLAYBOOK.md"), span), added.tokens > 0, added.note) for span, added in found]


def titles(files, path):
    return [lens.title for lens in lenses(files.workspace, path)]


def test_an_item_adds_only_what_is_new(project):
    assert hints(project, "- [c](c.md)\n- [b](b.md)\n- [b](b.md)\n- [p](a.md#part)\n- [a](a.md)\n\nAsk @someone.") == [
        ("c.md", False, "already included"),
        ("b.md", True, ""),
        ("b.md", False, "already included"),
        ("a.md#part", False, "nothing new"),
        ("a.md", True, ""),
    ]


def test_a_broken_item_has_no_hint(project):
    assert hints(project, "- [g](gone.md)\n- [b](bad.md)\n- [x](#x)\n- [a](a.md)") == [("a.md", True, "")]


def test_always_the_items_and_the_prose_add_up_to_the_lens():
    workspace = Workspace(SAMPLE)
    always = activity_cost(workspace, "PLAYBOOK.md", ALWAYS).tokens
    whole = [
        found for found in activities(workspace, "PLAYBOOK.md").values() if found.name != ALWAYS and not found.without
    ]
    assert len(whole) > 5
    for activity in whole:
        context = compile_activities(workspace, "PLAYBOOK.md", [activity.name])
        prose = sum(context.tokens_of(part) for part in context.parts if part.source == f"PLAYBOOK.md#{activity.name}")
        items = additions(workspace, "PLAYBOOK.md", activity.span.line, activity.span.end_line - 1)
        assert always + prose + sum(added.tokens for _, added in items) == context.total_tokens


def test_lenses_of_a_playbook(project):
    files = project(
        "//- PLAYBOOK.md\n## «Always»\n- [c](c.md)\n## Activities\n### «free»\n### «tight»\n- Budget: 2\n"
        f"### «broken»\n- [b](bad.md)\n{FILES}"
    )
    found = lenses(files.workspace, "PLAYBOOK.md")
    tokens = compile_activities(files.workspace, "PLAYBOOK.md", []).tokens
    assert [("PLAYBOOK.md", lens.span) for lens in found] == files.marks
    assert [(lens.title, lens.preview["activities"]) for lens in found] == [
        (f"{tokens} o200k tokens · Preview", []),
        (f"{tokens} o200k tokens · Preview", ["free"]),
        (f"{tokens} / 2 o200k tokens, {tokens - 2} over budget · Preview", ["tight"]),
        ("Does not compile · Preview", ["broken"]),
    ]


def test_the_lens_of_an_entry_file(project):
    files = project(f"//- CLAUDE.md\n@b.md\n{FILES}")
    [lens] = lenses(files.workspace, "CLAUDE.md")
    tokens = host_context(files.workspace, "CLAUDE.md", "claude").tokens
    assert lens.title == f"{tokens} o200k tokens with 2 imports in Claude Code · Preview"
    assert lens.preview == {"host": "claude"}
    assert titles(files, "a.md") == []


def test_the_lenses_of_a_skill(project):
    skill = "//- .claude/skills/s{0}/SKILL.md\n---\nname: s{0}\ndescription: {1}\n---\nBody.\n"
    path = ".claude/skills/s0/SKILL.md"
    own, listing = titles(project(skill.format(0, "Short.")), path)
    assert "o200k tokens listed, " in own
    assert listing.startswith("Listing of 1 skill: ")
    assert "over budget" not in listing
    files = project("".join(skill.format(number, "word " * 190) for number in range(40)), "large")
    assert titles(files, path)[1].endswith(", over budget")
