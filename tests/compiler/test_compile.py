import errno
import os
import sys

import pytest

from playbook_ls.compiler.compile import compile_activities
from playbook_ls.errors import CompileError, UsageError
from playbook_ls.workspace.workspace import Workspace


def compiled(files, *names, agent=None):
    return compile_activities(files.workspace, "PLAYBOOK.md", names or ["a"], agent).whole()


def sources(context):
    return [part.source for part in context.parts]


def activity(items, rest=""):
    return f"//- PLAYBOOK.md\n## Activities\n### a\nDescribed.\n\n{items}\n{rest}"


def layered(name, layer, text="Text."):
    return f"//- {name}.md\n---\nlayer: {layer}\n---\n{text}\n"


def test_the_text_has_headed_parts_and_no_routing_text(project):
    files = project("""
        //- PLAYBOOK.md
        # Title
        ## Always
        Be kind. <!-- a note -->
        ## Activities
        ### Write Tests
        The description stays out.

        - [x](x.md) <!-- a note -->
        - Example: so does this

        Run them twice.
        //- x.md
        ---
        description: routing text
        ---
        Before.

        @y.md

        Read @y.md, always.
        @someone
        //- y.md
        Why.
    """)
    context = compiled(files, "write-tests")
    assert context.text == (
        "<!-- source: PLAYBOOK.md#always -->\nBe kind.\n\n"
        "<!-- source: y.md -->\nWhy.\n\n"
        "<!-- source: x.md -->\nBefore.\n\nRead @y.md, always.\n@someone\n\n"
        "<!-- source: PLAYBOOK.md#write-tests -->\nRun them twice.\n\n"
    )
    assert context.parts[1].via == ["write-tests", "x.md"]


def test_the_opening_comes_first_by_layer_and_verification_last(project):
    playbook = activity("- [](s.md)\n- [](r.md)\n- [](i.md)", "## Always\n- [](v.md)\n- [](m.md)\n- [](who.md)\n")
    layers = {"s": "skills", "r": "rules", "i": "identity", "v": "verification", "m": "memory", "who": "Identity"}
    context = compiled(project(playbook + "".join(layered(*pair) for pair in layers.items())))
    assert sources(context) == ["who.md", "m.md", "i.md", "r.md", "s.md", "v.md"]
    assert [part.prefix for part in context.parts] == [True, True, False, False, False, False]


def test_the_playbook_orders_its_own_layers(project):
    playbook = activity("- [](r.md)\n- [](t.md)").replace("## Act", "---\nlayers: [tone, rules]\n---\n## Act")
    assert sources(compiled(project(playbook + layered("r", "rules") + layered("t", "tone")))) == ["t.md", "r.md"]


STYLE = "//- s.md\nIntro.\n# One\nFirst.\n## Sub\nDeep.\n# Two\nSecond.\n"


def test_a_section_has_its_subsections_and_is_absorbed_by_its_file(project):
    assert compiled(project(activity("- [](s.md#sub)\n- [](s.md#one)") + STYLE, "a")).text == (
        "<!-- source: s.md#one -->\n# One\nFirst.\n## Sub\nDeep.\n\n"
    )
    assert sources(compiled(project(activity("- [](s.md#one)\n- [](s.md)") + STYLE, "b"))) == ["s.md"]


def test_a_section_keeps_the_link_definitions_that_it_uses(project):
    files = project(activity("- [](s.md#one)") + "//- s.md\n# One\n[a][X]\n# Two\n\n[x]: x.md\n[y]: y.md\n")
    assert compiled(files).text.endswith("# One\n[a][X]\n\n[x]: x.md\n\n")


def test_the_registry_lists_only_the_agents_skills(project):
    files = project(activity("- Skill: *") + "//- skills/tdd/SKILL.md\n---\nmetadata: {agents: coder}\n---\n")
    assert ["tdd" in compiled(files, agent=agent).text for agent in ("coder", "writer")] == [True, False]


def test_after_always_an_activity_gets_the_remainder(project):
    context = compiled(project(activity("- [](s.md)\n- [](s.md#sub)", "## Always\n- [](s.md#one)\n") + STYLE))
    assert sources(context) == ["s.md#one", "s.md"]
    assert context.parts[1].text == "<!-- source: s.md (the rest) -->\nIntro.\n# Two\nSecond.\n\n"


def test_a_folder_brings_its_markdown_in_name_order_without_the_ignored(project):
    files = "//- r/b.md\n//- r/a.md\n//- r/c/d.md\n//- r/x.txt\n//- r/mine.md\n//- .gitignore\nmine.md\n"
    assert sources(compiled(project(activity("- [](r/)") + files))) == ["r/a.md", "r/b.md", "r/c/d.md"]


@pytest.mark.parametrize(
    ("frontmatter", "size", "pointer"),
    [
        ("layer: reference", 10_241, True),
        ("layer: memory", 10_240, False),
        ("layer: memory\nload: inline", 20_000, False),
        ("layer: rules", 20_000, False),
        ("load: pointer", 5, True),
    ],
)
def test_pointers(project, frontmatter, size, pointer):
    files = project(
        activity("- [](big.md)") + f"//- big.md\n---\n{frontmatter}\ndescription: All codes.\n---\n{'x' * size}"
    )
    [part] = compiled(files).parts
    assert (part.pointer, "xxxxx" not in part.text, "All codes." in part.text) == (pointer,) * 3


def test_a_pointer_does_not_absorb_a_section_that_is_small_enough(project):
    big = layered("big", "reference", "# Small\nKeep.\n# Large\n" + "x" * 20_000)
    assert "Keep." in compiled(project(activity("- [](big.md)\n- [](big.md#small)") + big)).text


def test_a_file_for_other_agents_is_left_out_with_what_it_requires(project):
    files = project(activity("- [](r.md)") + "//- r.md\n---\nagents: Reviewer\nrequires: d.md\n---\nR\n//- d.md\nD")
    assert [sources(compiled(files, agent=agent)) for agent in (None, "reviewer", "coder")] == [
        ["d.md", "r.md"]
    ] * 2 + [[]]


def test_a_layer_is_left_out_only_if_all_activities_leave_it_out(project):
    files = project(activity("- **without**: Memory", "### b\n## Always\n- [](m.md)\n") + layered("m", "memory"))
    assert (sources(compiled(files, "a")), sources(compiled(files, "a", "b"))) == ([], ["m.md"])


def test_skills_by_name_and_the_registry(project, home):
    skill = "---\ndescription: Red, green.\n---\nBody.\n"
    files = project(activity("- Skill: tdd, flat\n- Skill: *", "### b\n- Skill: mine\n"))
    files.write(".claude/skills/tdd/SKILL.md", skill)
    files.write(".apc/skills/flat.md", "Flat.")
    (home / ".claude/skills/mine").mkdir(parents=True)
    (home / ".claude/skills/mine/SKILL.md").write_text(skill)
    context = compiled(files)
    assert sources(context) == [".claude/skills/tdd/SKILL.md", ".apc/skills/flat.md", "Skill: *"]
    assert "- tdd (`.claude/skills/tdd/SKILL.md`): Red, green." in context.parts[2].text
    with pytest.raises(CompileError, match="mine"):
        compiled(files, "b")
    files.workspace = Workspace(files.root, include_user=True)
    assert sources(compiled(files, "b")) == ["~/.claude/skills/mine/SKILL.md"]


def test_tools_count_toward_the_budget_but_are_not_in_the_text(project):
    context = compiled(project(activity("- Tools: t.json") + '//- t.json\n{"tools": [{"name": "rerun"}]}'))
    assert (context.text, context.tokens) == ("", 0)
    assert context.total_tokens > 0


@pytest.mark.parametrize(
    ("items", "rest", "message"),
    [
        ("- [](x.md)", "//- x.md\n@gone.md", "`gone.md` does not exist: a → x.md → gone.md"),
        ("- [](x.md)", "//- x.md\n@y.md\n//- y.md\n---\nrequires: x.md\n---", "a → x.md → y.md → x.md"),
        ("- [](#b)", "### b\n- [](#a)", "a → b → a"),
        ("- [](x.md#gone)", "//- x.md", "no such heading"),
        ("- [](X.md)", "//- x.md", "letter case"),
        ("- [](../secret.md)", "//- ../secret.md", "outside the workspace"),
        ("- [](x.md)", "//- ../secret.md\n//- x.md -> ../secret.md", "outside the workspace"),
        ("- [](r)", "//- ../secret.md\n//- r/x.md -> ../../secret.md", "outside the workspace"),
        ("- [](r)", "//- ../out/secret.md\n//- r/a.md\n//- r/x -> ../../out", "outside the workspace"),
        ("- [](.git/config)", "//- .git/config", "outside the workspace"),
        ("- [](r)", "//- r/x.txt", "no Markdown"),
        ("- [](PLAYBOOK.md)", "", "whole"),
        ("- [](x.md)", "//- x.md\n---\nrequires: y.md\n", "closing"),
        ("- Be careful", "", "neither a link nor a known key"),
        ("- Without: memroy", "", "no layer"),
        ("- Tools: t.json", "//- t.json\n{}", "tools/list"),
        ("", "### A", "Two activities"),
    ],
)
def test_no_partial_context_looks_whole(project, items, rest, message):
    with pytest.raises(CompileError, match=message):
        compiled(project(activity(items, rest)))


def test_an_unknown_activity_is_a_wrong_call(project):
    with pytest.raises(UsageError, match="Did you mean `debug`"):
        compiled(project(activity("", "### debug")), "debgu")


def test_only_the_user_can_allow_an_outside_folder(project, tmp_path):
    files = project(activity("- [](../team/x.md)") + "//- ../team/x.md\nShared.\n")
    assert files.cli("compile", "a").returncode == 1
    assert files.cli("compile", "a", "--allow", "../team").stdout == "<!-- source: ../team/x.md -->\nShared.\n\n"
    files.write(".playbook-ls.toml", 'allow = ["../team"]')
    assert (files.cli("compile", "a").returncode, files.cli("compile", "a").stdout) == (2, "")


def test_any_markdown_style_means_the_same(project):
    rest = "//- x.md\nX\n//- skills/tdd/SKILL.md\nT\n"
    plain = compiled(project(activity("- [x](x.md)\n- Skill: tdd\n- Budget: 4000") + rest, "plain"))
    styled = "\ufeffACTIVITIES\n===\n**A**\n---\nDescribed.\n\n"
    styled += "1) **[x][l]**  \n2)\t__SKILL:__ `tdd`\n   * budget : 4,000\n\n[l]: ./x.md"
    other = compiled(project(f"//- PLAYBOOK.md\n{styled}\n{rest}".replace("X\n", "X \r\n"), "styled"))
    assert (other.text, other.budget) == (plain.text, 4000)


def test_the_claude_tokenizer_counts_or_says_what_it_needs(project):
    files = project(activity("\n- [](x.md)").replace("## Act", "---\ntokenizer: claude\n---\n## Act") + "//- x.md\nHi.")
    if sys.version_info < (3, 12):
        with pytest.raises(UsageError, match=r"Python 3\.12"):
            compiled(files).to_json()
    else:
        assert compiled(files).tokens > 3


def test_the_registry_offers_what_a_model_may_choose(project):
    files = project(activity("- Skill: *"))
    files.write("skills/deploy/SKILL.md", "---\ndescription: Ship.\ndisable-model-invocation: true\n---\n")
    for plugin in ("north", "south"):
        files.write(f"plugins/{plugin}/.claude-plugin/plugin.json", f'{{"name": "{plugin}"}}')
        files.write(f"plugins/{plugin}/skills/access/SKILL.md", f"---\ndescription: Into the {plugin}.\n---\n")
    assert compiled(files).text.strip().splitlines()[3:] == [
        "- access (`plugins/north/skills/access/SKILL.md`): Into the north.",
        "- south:access (`plugins/south/skills/access/SKILL.md`): Into the south.",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_folder_with_a_name_that_is_not_text_is_not_compiled_in_part(project):
    files = project(activity("- [Rules](«rules/»)") + "//- rules/a.md\nA.\n//- rules/more/b.md\nB.")
    (files.root / os.fsdecode(b"rules/more/caf\xe9.md")).write_text("C.")
    with pytest.raises(CompileError, match="`rules/more/` holds a name that is not UTF-8"):
        compiled(files)
    files.check("unreadable-file")


def test_a_folder_that_cannot_be_listed_is_not_compiled_in_part(project, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path).endswith("locked"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    items = activity("- [Rules](«rules/»)", "### b\n- [B](rules/locked/b.md)\n")
    files = project(items + "//- rules/a.md\nA.\n//- rules/locked/b.md\nB.")
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        with pytest.raises(CompileError, match=r"`rules/locked/` cannot be read \(Permission denied\)"):
            compiled(files)
        files.check("unreadable-file")
        assert "Its folder cannot be read" in files.diagnostics("missing-reference")[0].message
