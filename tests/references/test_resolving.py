"""Each way in which people write a reference, and where it leads."""

import pytest

from playbook_ls.references.resolver import resolve, resolved
from playbook_ls.references.words import word_at
from playbook_ls.workspace import paths
from tests.support import covered

TIDES = "plugins/harbour/skills/tide-table"
FARES = "plugins/harbour/skills/fares"
AUDITOR = "plugins/harbour/agents/auditor.md"
LIBRARY = f"""
//- README.md
//- docs/guide.md
//- plugins/harbour/.claude-plugin/plugin.json
{{"name": "harbour"}}
//- plugins/harbour/scripts/setup.sh
//- {AUDITOR}
---
name: fare-auditor
---
//- plugins/harbour/commands/sail.md
//- plugins/harbour/commands/crew/muster.md
//- {TIDES}/SKILL.md
//- {TIDES}/scripts/fit.py
//- {TIDES}/scripts/plot
//- {TIDES}/references/datums.md
# Chart datum
//- {TIDES}/references/notes.md
//- {TIDES}/references/marées.md
//- {FARES}/SKILL.md
//- {FARES}/references/notes.md
//- {FARES}/references/price-list.md
"""
PAGE = f"{TIDES}/references/page.md"


def reference_in(project, text, page=PAGE):
    made = project(f"{LIBRARY}//- {page}\n{text}\n")
    [(_, span)] = made.marks
    [pair] = [pair for pair in resolved(made.workspace, page) if pair[0].span == span]
    return made, *pair


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("See `«datums.md»`.", f"{TIDES}/references/datums.md"),
        ("See **«references/datums.md»**: heights.", f"{TIDES}/references/datums.md"),
        ("See «references/datums.md#chart-datum».", f"{TIDES}/references/datums.md"),
        ("See **«./datums.md»**.", f"{TIDES}/references/datums.md"),
        ("See **«../../fares/SKILL.md»**.", f"{FARES}/SKILL.md"),
        ("Voir «references/marées.md».", f"{TIDES}/references/marées.md"),
        ("详见«references/datums.md»。", f"{TIDES}/references/datums.md"),
        ("> - | a |\n>\n> 1. Run `python «scripts/fit.py» --all`", f"{TIDES}/scripts/fit.py"),
        ("```bash\n«./scripts/plot» out.png\n```", f"{TIDES}/scripts/plot"),
        ("```pwsh\npython «.\\scripts\\fit.py»\n```", f"{TIDES}/scripts/fit.py"),
        ("| Script | Job |\n|-|-|\n| `«fit.py»` | fits |", f"{TIDES}/scripts/fit.py"),
        ("Look in `«scripts/»`.", f"{TIDES}/scripts"),
        ("Run `«/scripts/fit.py»`.", f"{TIDES}/scripts/fit.py"),
        ('Run `bash "«${CLAUDE_PLUGIN_ROOT}/scripts/setup.sh»"`.', "plugins/harbour/scripts/setup.sh"),
        ("Follow @«${CLAUDE_PLUGIN_ROOT}/agents/auditor.md»", AUDITOR),
        ("Run `«${CLAUDE_SKILL_DIR}/scripts/fit.py»`.", f"{TIDES}/scripts/fit.py"),
        ("Run `«$SKILL_ROOT/scripts/fit.py»`.", f"{TIDES}/scripts/fit.py"),
        ("Run `node «<skill-dir>/scripts/fit.py»`.", f"{TIDES}/scripts/fit.py"),
        ("[Datums](«{baseDir}/references/datums.md»)", f"{TIDES}/references/datums.md"),
        ("Run `«~/.claude/skills/tide-table/scripts/fit.py»`.", f"{TIDES}/scripts/fit.py"),
        ("Load `«.github/skills/fares/SKILL.md»`.", f"{FARES}/SKILL.md"),
        ("Load `«.claude/agents/auditor.md»`.", AUDITOR),
        ("Use #file:«./datums.md» first.", f"{TIDES}/references/datums.md"),
        ("Read @«docs/guide.md» first.", "docs/guide.md"),
        ("Read `«references/notes.md»`, as `fares` does.", f"{TIDES}/references/notes.md"),
        ("Read `harbour:fares`'s `«references/notes.md»`.", f"{FARES}/references/notes.md"),
        ("Read `«references/price-list.md»`.", f"{FARES}/references/price-list.md"),
        ("Read `«fares/references/notes.md»`.", f"{FARES}/references/notes.md"),
    ],
)
def test_a_path_resolves_and_can_be_written_again_from_its_resolution(project, text, target):
    made, reference, found = reference_in(project, text)
    assert (found.path, found.fault, found.hard) == (target, None, False)
    assert covered(made.read(PAGE), reference.span) == reference.written
    again = found.prefix + paths.relative(target, found.base)
    assert again.removeprefix("./") == reference.target.replace("\\", "/").removeprefix("./").rstrip("/")


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Then use the «fares» skill.", f"{FARES}/SKILL.md"),
        ("Then use the `«fares»`\nskill.", f"{FARES}/SKILL.md"),
        ("Skill: `«fares»`", f"{FARES}/SKILL.md"),
        ("Follow «harbour:fares» here.", f"{FARES}/SKILL.md"),
        ("Run `/«harbour:sail» now`.", "plugins/harbour/commands/sail.md"),
        ("Run /«sail».", "plugins/harbour/commands/sail.md"),
        ("Run /«crew:muster».", "plugins/harbour/commands/crew/muster.md"),
        ("Ask for $«tide-table» first.", f"{TIDES}/SKILL.md"),
        ("For heights, use «tide-table».", f"{TIDES}/SKILL.md"),
        ("Spawn the **«fare-auditor»** subagent.", AUDITOR),
        ('```\nsubagent_type: "«harbour::auditor»"\n```', AUDITOR),
        ("## Related skills\n\n- **«fares»**: prices", f"{FARES}/SKILL.md"),
        ("| Who |\n|-|\n| «fare-auditor» |", AUDITOR),
        ("---\nskills: [other, '«fares»']\n---", f"{FARES}/SKILL.md"),
        ("---\nhandoffs:\n  - agent: «fare-auditor»\n---", AUDITOR),
        ("---\ndescription: >\n  Heights. For prices\n  use the `«fares»` skill.\n---", f"{FARES}/SKILL.md"),
    ],
)
def test_a_name_resolves(project, text, target):
    assert reference_in(project, text)[2].path == target


@pytest.mark.parametrize(
    "text",
    [
        "Keep `README.md` current.",
        "See https://example.com/docs/guide.md and <https://example.com/fares>.",
        "Match `*/datums.md` and `<name>-datums.md`.",
        "Raise fares and/or sail less; `GET /api/sail`.",
        "Use `other:fares`.",
        "Type /auditor.",
        "[Guide](../docs/guide.md)",
    ],
)
def test_other_text_leads_nowhere(project, text):
    made = project(f"{LIBRARY}//- {PAGE}\n{text}\n")
    assert [found.path for _, found in resolved(made.workspace, PAGE) if found.path] == []


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("After that comes tide-$0table, twice.", f"{TIDES}/SKILL.md"),
        ("Compare `fa$0res`.", f"{FARES}/SKILL.md"),
        ("Compare [[fa$0res]].", f"{FARES}/SKILL.md"),
        ("Ask @fare-aud$0itor.", AUDITOR),
        ("Run `pl$0ot`.", f"{TIDES}/scripts/plot"),
        ("Raise the fa$0res.", None),
        ("Use `well-$0known` paths.", None),
    ],
)
def test_the_word_under_the_cursor(project, text, target):
    made = project(f"{LIBRARY}//- {PAGE}\n{text}\n")
    word = word_at(made.workspace, *made.cursor)
    assert (word and resolve(made.workspace, PAGE, word).path) == target


def test_line_ends_and_a_byte_order_mark_change_nothing(project):
    made = project(LIBRARY)
    text = "---\nskills: fares\n---\nSee `datums.md` and the `fares`\nskill.\n\n```sh\nscripts/fit.py\n```\n"
    made.write(PAGE, text)
    made.write(f"{TIDES}/references/saved.md", "\ufeff" + text.replace("\n", "\r\n"))
    clean = resolved(made.workspace, PAGE)
    assert len(clean) == 4
    assert resolved(made.workspace, f"{TIDES}/references/saved.md") == clean


def test_a_path_through_the_skills_own_name_is_its_file(project):
    made = project("//- skills/tides/SKILL.md\nSee `vendor/tides/notes/a.md`.\n//- skills/tides/notes/a.md\n")
    found = [resolution.path for _, resolution in resolved(made.workspace, "skills/tides/SKILL.md")]
    assert found == ["skills/tides/notes/a.md"]
