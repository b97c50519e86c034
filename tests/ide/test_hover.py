import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from playbook_ls import markup
from playbook_ls.compiler.compile import compile_activities
from playbook_ls.ide.hover import hover
from playbook_ls.usage.log import Call, Log

PLAYBOOK = """
//- PLAYBOOK.md
## Always
- [Who](who.md)
## Activities
### build
Implement a feature.
- [Naming](style.md#naming)
- [Lessons](lessons.md)
- Budget: 20
### review
- [build](#build)
- Without: memory
### format
- [Layout](style.md#layout)
//- who.md
You are careful.
//- style.md
---
owner: Platform team
description: How code looks.
---
# Style
## Naming
Names say what things are.
### Tests
## Layout
Short lines.
//- lessons.md
---
layer: memory
load: pointer
---
We learned things.
"""


def text_at(files):
    found = hover(files.workspace, *files.cursor)
    return found and found[1]


def at(project, before):
    """The hover at the first place in PLAYBOOK that follows this text."""
    files = project(PLAYBOOK.replace(before, f"{before}$0", 1))
    return files, text_at(files)


def rendered(text):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    return {token.type for block in tokens for token in (block, *(block.children or ()))}


def test_a_section_has_the_tokens_of_its_part_its_owner_and_its_opening(project):
    files, text = at(project, "(style")
    context = compile_activities(files.workspace, "PLAYBOOK.md", ["build"])
    [part] = [part for part in context.parts if part.source == "style.md#naming"]
    assert f"{context.tokens_of(part)} o200k tokens · owner `Platform team`" in text
    assert "How code looks." in text
    assert "Names say what things are." in text
    assert "Short lines." not in text


@pytest.mark.parametrize(
    ("target", "users"),
    [
        ("style.md#naming", "2 activities: `build`, `review`."),
        ("style.md#tests", "2 activities: `build`, `review`."),
        ("style.md#layout", "1 activity: `format`."),
        ("style.md", "all 3 activities"),
        ("who.md", "all 3 activities"),
        ("lessons.md", "1 activity: `build`."),
        ("PLAYBOOK.md#build", "1 activity: `review`."),
    ],
)
@pytest.mark.parametrize("indexed", [True, False])
def test_used_by(project, target, users, indexed):
    files = project(f"{PLAYBOOK}//- AGENTS.md\n[a]($0{target})")
    files.workspace.indexed = indexed
    assert f"Used by {users}" in text_at(files)


def test_a_pointer_says_so(project):
    assert "Compiled as a pointer: " in at(project, "(lessons")[1]


def test_an_activity(project):
    files, text = at(project, "### bu")
    context = compile_activities(files.workspace, "PLAYBOOK.md", ["build"])
    assert f"**`build`** · {context.tokens} / 20 o200k tokens, {context.tokens - 20} over budget" in text
    rows = [line.split()[:3] for line in text.split("\n")]
    assert all([str(context.tokens_of(part)), part.layer, part.source] in rows for part in context.parts)
    assert context.parts[0].text in text
    assert "chose" not in text
    for name in ("build", "review", "build"):
        Log(files.workspace.root).record(Call(time.time(), "activities", (name,), "new", "delivered"))
    assert "Agents chose it in 2 of 3 logged calls, last on " in text_at(files)


def test_a_broken_activity_has_its_error_and_no_count(project):
    text = text_at(project(PLAYBOOK.replace("### review", "### re$0view").replace("(lessons.md)", "(gone.md)")))
    assert "`gone.md` does not exist: review → build → gone.md" in text
    assert "tokens" not in text


def test_folders_keys_and_unreadable_files(project):
    assert "`a.md`, `b.py`" in text_at(project("//- CLAUDE.md\n[a]($0docs/)\n//- docs/a.md\n//- docs/b.py\n"))
    assert "`pointer`" in text_at(project("//- rules/a.md\n---\nlo$0ad: inline\n---\n"))
    files = project("//- CLAUDE.md\n[a]($0old.md)")
    files.write("old.md", b"caf\xe9")
    assert "is not UTF-8" in text_at(files)


@pytest.mark.parametrize("text", ["pro$0se", "[a]($0gone.md)", "[a](#go$0ne)", "# A he$0ading"])
def test_nothing(project, text):
    assert text_at(project(f"//- CLAUDE.md\n{text}")) is None


@pytest.mark.parametrize(
    "target", ["keys.txt", "alias.md", ".env.local", ".git/config", "../elsewhere/private.md", "out.md"]
)
@pytest.mark.parametrize("place", ["### a\n- [a]($0{})", "### $0a\n- [a]({})", "### a\nSee [a]($0{})."])
def test_private_text_is_never_shown(project, target, place):
    project("//- private.md\n---\ndescription: SECRET\n---\nSECRET", "elsewhere")
    files = project(
        f"//- PLAYBOOK.md\n## Activities\n{place.format(target)}\n//- .gitignore\nkeys.txt\n"
        "//- keys.txt\nSECRET\n//- .env.local\nSECRET\n//- .git/config\nSECRET\n"
        "//- alias.md -> keys.txt\n//- out.md -> ../elsewhere/private.md\n"
    )
    assert "SECRET" not in (text_at(files) or "")


def test_ignored_markdown_and_tracked_scripts_are_shown(project):
    rest = "//- .gitignore\nmine.md\n//- mine.md\nMy notes\n//- run.py\nprint(1)"
    assert "My notes" in text_at(project(f"//- CLAUDE.md\n@$0mine.md\n{rest}"))
    assert "print(1)" in text_at(project(f"//- CLAUDE.md\n[a]($0run.py)\n{rest}"))


@pytest.mark.parametrize("place", ["### $0a\n{}\n- [a](a.md)", "### a\n{}\n- [a]($0a.md)"])
def test_markup_in_a_file_stays_text(project, place):
    loud = "` <b>x</b> ![i](i.png) [run](command:x) <https://example.com>"
    files = project(
        f"//- PLAYBOOK.md\n## Activities\n{place.format(loud)}\n"
        f"//- a.md\n---\nowner: '{loud}'\nlayer: '{loud}'\ndescription: '{loud}'\n---\n```\n````\n{loud}"
    )
    assert "command:x" in text_at(files)
    assert rendered(text_at(files)).isdisjoint({"html_inline", "html_block", "image", "link_open"})


@given(
    st.lists(st.sampled_from([*"`~\\\n\r #>-+=*_&|.1a", "```", "<b>", "[a](b)", "![a](b)", "&lt;", "12."])).map("".join)
)
def test_any_text_stays_text(text):
    plain = {"paragraph_open", "paragraph_close", "inline"}
    assert rendered(markup.escaped(text)) <= {*plain, "text", "code_inline"}
    assert rendered(f"a {markup.code(text)}") == {*plain, "text", "code_inline"}
    assert rendered(markup.opening(text)) <= {"fence"}


def test_a_bare_name_shows_its_skill_but_an_activity_keeps_its_own_heading(project):
    skill = "\n//- skills/test-first/SKILL.md\nRed, green."
    assert "Red, green." in text_at(project(f"//- CLAUDE.md\nStart with test$0-first here.{skill}"))
    assert text_at(project(f"//- PLAYBOOK.md\n## Activities\n### test$0-first{skill}")).startswith("**`test-first`**")


@pytest.mark.parametrize(
    ("before", "title", "users"),
    [("## Lay", "style.md#layout", "1 activity: `format`"), ("# Sty", "style.md", "all 3 activities")],
)
def test_a_heading_says_what_it_costs_and_who_gets_it(project, before, title, users):
    _, text = at(project, before)
    assert text.startswith(f"**`{title}`** · ")
    assert f"Used by {users}" in text


def test_a_skills_own_name_and_an_activity_in_a_description(project):
    playbook = "//- PLAYBOOK.md\n## Activities\n### a\nOr use `b`.\n### b\nFind bugs.\n- Skill: tdd\n"
    fixture = f"{playbook}//- skills/tdd/SKILL.md\n---\nname: tdd\n---\nRed.\n"
    assert "Used by 1 activity: `b`" in text_at(project(fixture.replace("name: t", "name: t$0")))
    assert "Find bugs." in text_at(project(fixture.replace("`b", "`$0b"), name="other"))


def test_a_section_is_counted_with_the_link_definitions_that_it_takes_along(project):
    files = project(
        "//- PLAYBOOK.md\n## Activities\n### a\n- [b]($0b.md#one)\n"
        "//- b.md\n## One\nSee [the guide].\n## Two\n\n[the guide]: https://example.com/guide\n"
    )
    context = compile_activities(files.workspace, "PLAYBOOK.md", ["a"])
    assert f" {context.tokens} o200k tokens" in text_at(files)
