import pytest

from playbook_ls.checks.diagnose import diagnose

CODE = "missing-reference"
SKILL = "skills/tide-table/SKILL.md"
LIBRARY = """
//- .claude-plugin/plugin.json
{"name": "harbour"}
//- .gitignore
*.local.md
//- agents/auditor.md
//- commands/port-open.md
//- skills/ferry-fare-rules/SKILL.md
//- skills/crew-rota/SKILL.md
//- skills/tide-table/scripts/fit.py
//- skills/tide-table/scripts/plot.py
//- skills/tide-table/references/datums.md
"""


def in_skill(project, text, path=SKILL):
    return project(f"{LIBRARY}//- {SKILL}\n//- {path}\n{text}\n")


def written(fix):
    return [edit.text for edit in fix.change.edits]


@pytest.mark.parametrize(
    "text",
    [
        "[Surges](«references/surge.md») and [`scripts/gone.py`](«scripts/gone.py»)",
        "[Pilots](«../pilots/»)",
        "[Surges]: «references/surge.md»\n\nSee [Surges].",
        "- **«references/surge.md»**: low pressure",
        "Write the table as described in `«references/layout.md»`.",
        "Copy `«scripts/start.py»` to the project.",
        "See `«assets/chart.svg»`.",
        "## Resources\n\n- `«templates/notice.txt»`: for the quay",
        "## Examples\n\n```bash\npython «scripts/gauge.py» --all\n```",
        "Run `«${CLAUDE_PLUGIN_ROOT}/bin/sync.sh»`.",
        "Run `«{baseDir}/tools/sync.py»`.",
        "Load `«.claude/skills/crew-rota/references/watches.md»`.",
        "Load `«.claude/skills/fare-rules/SKILL.md»`.",
        "For the fields see `«layout.md»`.",
        "- `fit.py`: fits\n- `plot.py`: draws\n- `«gauge.py»`: reads",
        "Use #file:«./layout.md» here.",
        "@«./layout.md»",
        "Then use the `«ledger-post»` skill.",
        "Then use the «ledger-post» skill.",
        "Hand over to the `/«ledger-post»` skill.",
        "Terms are set out by `«../shared/terms.md»`.",
        "After that the `«ledger»` skill takes over.",
        "Hand off to `crew-rota`, or else delegate to `«ledger-post»`.",
        "## Examples\n\n- `«examples/spring-tide.md»`: a full run",
        "Ports: see «pilot-booking» skill.",
        "Invoke `$«pilot-booking»` first.",
        "`/port-open` comes before `/«port-close»`.",
        "## Scripts\n\n- `fit.py`: fits\n- `«gauge.py»`: reads",
        "Launch the `«code-checker»` agent.",
        '```\nsubagent_type: "«code-checker»"\n```',
        "Run `/«harbour:moor»`.",
        "Run `/port-open`, and later run `/«port-close»`.",
        "## Related skills\n\n- **«pilot-booking»**: pilots",
        "Related skills: `crew-rota`, `«pilot-booking»`.",
        "## Skills\n\n| Name | Job |\n|-|-|\n| `crew-rota` | `on-call` |\n| `«pilot-booking»` | `by-radio` |",
        "| Task | Skill |\n|---|---|\n| Crew | `crew-rota` |\n| Pilots | `«pilot-booking»` |",
        "| Task | Read |\n|---|---|\n| Depths | `datums.md` |\n| Storms | `«surge.md»` |",
        "It goes with `crew-rota`, `ferry-fare-rules` and `«pilot-booking»`.",
        "## Related skills\n\nGoes with: `crew-rota`, `«pilot-booking»`",
        "## Related\n\n- `@crew-rota`\n- `@«pilot-booking»`",
        "For watches, see crew-rota. For pilots, see «pilot-booking».",
        "- Watches: use `crew-rota` instead.\n- Pilots: use `«pilot-booking»` instead.",
        "Use the «code-checker» agent to look it over.",
        "Run `/«harbour:port:moor»`.",
        "Use the `«ledger-post»` skill. It is safe to repeat `«ledger-post»`.",
        "Run `«scripts/read_gauge.py»`.\n\n### «read_gauge.py»",
        "## Resources\n\n### scripts/\n\n**`«read_gauge.py»`**: reads",
        "First read `«layout.md»` from this skill's folder.",
        "For more, see «REFERENCE.md».",
        "- Write the forecast → `«references/forecasts.md»`",
        "Keep to `datums.md`, `references/datums.md` and `«surge.md»`.",
        "Watches are `crew-rota`'s and fares `ferry-fare-rules`'s. Boarding is covered in `«pilot-booking»`.",
        "Before creating a table, read the rounding rule in `«references/rounding.md»`.",
        "- Build a chart → `«references/charts.md»`",
        "- Agent: `«agents/purser.md»`",
        "The watches are in `«crew-rota/references/watches.md»`.",
        "See `«pilot-booking/SKILL.md»`.",
        "---\ncontext: fork\nagent: «purser»\n---",
    ],
)
def test_what_was_meant_to_resolve_is_a_warning(project, text):
    assert {each.severity for each in in_skill(project, text).check(CODE)} == {"warning"}


@pytest.mark.parametrize(
    "text",
    [
        "Put routes in `src/routes/index.ts`, and read `docs/plan.md`, `README.md` and `package.json`.",
        "Name it after its topic, e.g. `references/currents.md`.",
        "Save the result to `references/result.md`.\n\nLater, read `references/result.md`.",
        "This creates:\n\n- `references/one.md`\n- `references/two.md`",
        "If `references/port.md` exists, read it.",
        "Read `references/port.md` (if present).",
        "Read `references/port.local.md` and [mine](notes.local.md).",
        "Run your project's `scripts/deploy.sh`.",
        "Run `scripts/deploy.sh` in the target repository.",
        "Read `references/<topic>.md`, `references/{port}.md` or `references/your-port.md`.",
        "Write `[text](references/any.md)`.\n\n```markdown\nSee [forms](references/forms.md).\n```",
        "<!-- See references/later.md -->",
        "```yaml\nrun: ./scripts/deploy.sh\n```",
        "[`references/spec.md`](https://example.com/spec.md)",
        "[a](url), [b](/en/docs/skills), [c](path/to/file.md), [d]({link})",
        "[e](../../../../issues), [f](www.example.org/b.md)",
        "Write `notes.md` at the start.\n\nFor the plan see `notes.md`.",
        "Run `$STATE_DIR/stop.sh` and read `~/.claude/skills/private/SKILL.md`.",
        "Use @google/design.md and @scope/package, and write to desk@example.com.",
        "Use the project-local skill folders.",
        "A well-made skill needs the right skill set; this skill's job is small.",
        "Dispatch a `general-purpose` subagent, then run `/compact`. Call `GET /health-check`.",
        "Use the `superpowers:brainstorming` skill, or `npm run test:unit`.",
        "Use the `pilot-booking` skill if it is installed.",
        "## Integration\n\n- **rate-limit**: ten a second\n- **api-key**: in a header",
        "---\nagents: [reviewer]\nskills: [python]\n---",
        "These pages are not kept locally.\n\nRead `skills/pilot-booking/SKILL.md`.",
        "Create `references/one.md`, `references/two.md` and `references/three.md`.",
        "Save the forecast → `references/forecast.md`",
        "Watches are `crew-rota`'s. Limits are defined in `rate-limit`, as is `retry-after`.",
        "Write the review of the forecast to `references/review.md`.",
        "This replaces the `tide-chart` and `tide-list` skills.",
        "`/harbour:moor` is a deprecated spelling.",
        "These were removed in June:\n`/harbour:moor`, `/harbour:dock`",
        "**Aliases:** `/harbour:tides`",
        "Install the pilots plugin for the `pilot-booking` skill.",
        "Use the `pilot-booking` (if the pilots module is installed) skill, or the official `chart-maker` skill.",
        "Run `/port-open`, then run `/harbour:{task}` or `/port-close:<name>`.",
        "Use a read-only agent, and use the per-harbour agent limit.",
        "Draw with `crew-rota` or `chart-tool`. Use `kebab-case` for names.",
        "| Option | Skill level |\n|---|---|\n| a | `crew-rota` |\n| b | `by-radio` |",
        "Create `.claude/skills/crew-rota/scripts/own.py` and `skills/rota/SKILL.md`.",
        "These files are generated:\n\nIt writes:\n\n| File | Use |\n|---|---|\n| `references/one.md` | a |",
    ],
)
def test_other_text_gets_no_complaint(project, text):
    in_skill(project, text).check(CODE)


@pytest.mark.parametrize("path", ["skills/skill-creator/SKILL.md", "skills/tide-table/templates/notice.md"])
def test_a_lesson_or_a_template_speaks_of_other_files(project, path):
    in_skill(project, "See `references/finance.md`, then use the `pdf-editor` skill.", path).check(CODE)


def test_a_folder_of_commands_is_their_prefix(project):
    project("""
        //- .claude/commands/test/unit.md
        Then `/test:unit` or `/«test:smoke»`, but not `npm run test:watch` or `/other:smoke`.
    """).check(CODE)


def test_a_command_names_an_agent_of_the_project_by_its_path(project):
    files = "//- .claude/agents/auditor.md\n//- .claude/commands/audit.md\n"
    project(f"{files}- Agent: `«.claude/agents/purser.md»`\n\nCreate `.claude/agents/clerk.md`.").check(CODE)


def test_outside_a_plugin_its_variable_in_json_is_an_example(project):
    project('//- skills/a/SKILL.md\n```json\n{"command": "bash ${CLAUDE_PLUGIN_ROOT}/hooks/a.sh"}\n```').check(CODE)


def test_a_name_that_the_skill_has_twice_is_not_missing(project):
    pages = "//- skills/a/deck/rules.md\n//- skills/a/cargo/rules.md\n"
    project(f"{pages}//- skills/a/SKILL.md\nFor more, see `rules.md`.").check(CODE)


def test_files_found_far_away_do_not_vouch_for_a_list(project):
    rules = "//- docs/deck-rules.md\n//- docs/cargo-rules.md\n"
    project(f"{rules}//- skills/a/SKILL.md\n- `deck-rules.md`\n- `cargo-rules.md`\n- `galley.md`").check(CODE)


def test_an_agent_names_its_skills_and_helpers(project):
    text = "---\nskills: crew-rota, «mooring»\nagents: [auditor, «Purser», '*']\n---"
    in_skill(project, text, "agents/master.md").check(CODE)


def test_a_project_file_answers_for_its_links_and_its_documents(project):
    project("""
        //- AGENTS.md
        [Contributing](«CONTRIBUTING.md»), [the client](«src/client.ts») and [the build](build/report.html).
        See `«docs/billing.md»`. Routes are in `src/routes.ts`. Use the `release-notes` skill.
        //- .gitignore
        build/
        //- docs/fares.md
        //- src/main.ts
    """).check(CODE)


def test_skills_installed_elsewhere_can_be_named(project):
    made = in_skill(project, "Use the `pilot-booking` skill, the `acme-ledger` skill and the `«tug-booking»` skill.")
    made.write(".playbook-ls.toml", 'external-skills = ["Pilot-Booking", "acme-*"]')
    made.check(CODE)


@pytest.mark.parametrize(
    ("text", "near"),
    [
        ("See `references/datum.md#chart`.", "references/datums.md#chart"),
        ("See `reference/datums.md`.", "references/datums.md"),
        ("Run `${CLAUDE_SKILL_DIR}/scripts/fit.sh`.", "${CLAUDE_SKILL_DIR}/scripts/fit.py"),
        ("[Fit](./fit.py)", "./scripts/fit.py"),
        ("[Datums](references/datums)", "references/datums.md"),
        ("[Fares](../fare-rules/SKILL.md)", "../ferry-fare-rules/SKILL.md"),
        ("Load `.github/skills/fare-rules/SKILL.md`.", ".github/skills/ferry-fare-rules/SKILL.md"),
        ("Use the `crew-rotas` skill.", "crew-rota"),
        ("Use `harbour:fare-rules`.", "harbour:ferry-fare-rules"),
        ("Use the `crew-list` skill.", None),
        ("See `references/dates.md`.", None),
    ],
)
def test_a_replacement_is_offered_only_if_it_is_near(project, text, near):
    [found] = in_skill(project, text).diagnostics(CODE)
    assert [text for fix in found.fixes for text in written(fix)] == ([near] if near else [])
    assert ("Did you mean" in found.message) == bool(near)


def test_a_replacement_is_escaped(project):
    made = project("//- CLAUDE.md\n[Notes](my%20note.md)\n\n@./my\\ note.md\n//- my notes.md\n")
    assert [written(each.fixes[0]) for each in made.diagnostics(CODE)] == [["my%20notes.md"], ["./my\\ notes.md"]]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("See `references/surge.md`.", "skills/tide-table/references/surge.md"),
        ("See `${CLAUDE_PLUGIN_ROOT}/docs/surge.md`.", "docs/surge.md"),
        ("Load `.claude/skills/crew-rota/references/watches.md`.", "skills/crew-rota/references/watches.md"),
        ("Use the `pilot-booking` skill.", "skills/pilot-booking/SKILL.md"),
    ],
)
def test_creating_the_target_settles_it(project, text, path):
    made = in_skill(project, text)
    [(new, content)] = made.diagnostics(CODE)[0].fixes[-1].change.new_files
    assert new == path
    made.write(new, content)
    made.check(CODE)


def test_nothing_is_created_outside_the_workspace(project, tmp_path):
    (tmp_path / "beyond").mkdir()
    made = project("//- CLAUDE.md\n[a](«../a.md») [b](«out/b.md»)\n//- out -> ../beyond\n")
    assert [each.fixes for each in made.check(CODE)] == [(), ()]


def test_an_import_starts_from_its_own_file(project):
    [found] = project("//- .claude/CLAUDE.md\n@«AGENTS.md»\n//- AGENTS.md\n").check(CODE)
    assert (found.severity, written(found.fixes[0])) == ("error", ["../AGENTS.md"])


def test_an_import_matters_where_a_host_or_a_playbook_expands_it(project):
    found = project("""
        //- CLAUDE.md
        @docs/imported.md and @CLAUDE.local.md and [more](docs/linked.md)
        //- .gitignore
        CLAUDE.local.md
        //- docs/imported.md
        Use @«acme/design.md»
        //- docs/linked.md
        Use @acme/design.md and @imported.md, too.
        //- PLAYBOOK.md
        ## Activities
        ### style
        Style pages.
        - [Style](docs/compiled.md)
        //- docs/compiled.md
        Use @«acme/design.md» and @imported.md, too.
    """).check(CODE)
    assert {each.severity for each in found} == {"error"}


@pytest.mark.parametrize(
    ("file", "text", "severity", "mended"),
    [
        ("CLAUDE.md", "See @«a.md»: all of it.", "error", "See @a.md : all of it."),
        ("CLAUDE.md", "See @«a.md».", "warning", "See @a.md ."),
        ("GEMINI.md", "Rules (@«a.md»)", "error", "Rules ( @a.md )"),
    ],
)
def test_punctuation_breaks_an_import(project, file, text, severity, mended):
    made = project(f"//- {file}\n{text}\n//- a.md\n")
    [found], line = made.check(CODE), made.read(file).rstrip()
    for edit in reversed(found.fixes[0].change.edits):
        line = line[: edit.span.column] + edit.text + line[edit.span.end_column :]
    assert (found.severity, line) == (severity, mended)
    made.write(file, line)
    assert made.diagnostics(CODE) == []


def test_a_broken_link_is_reported_before_the_index_is_ready(project):
    text = "Use the `gone-skill` skill and `a-b.md`.\n\n[x](«./gone.md»)\n\n@«./lost.md»"
    made = in_skill(project, text)
    made.workspace.indexed = False
    found = [each for each in diagnose(made.workspace, SKILL) if each.code == CODE]
    assert [(SKILL, each.span) for each in found] == made.marks
    assert "./gone.md" in found[0].message


def test_the_complaint_follows_the_files_and_the_text(project):
    made = in_skill(project, "See `references/surge.md`.")
    assert len(made.diagnostics(CODE)) == 1
    made.workspace.edit(SKILL, "Create `references/surge.md`.")
    assert made.diagnostics(CODE) == []
    made.workspace.edit(SKILL, "\nRead `references/surge.md`.")
    assert [each.span.line for each in made.diagnostics(CODE)] == [1]
    made.write("skills/tide-table/references/surge.md", "")
    assert made.diagnostics(CODE) == []


@pytest.mark.parametrize("piece", ["a-", "a/", "a.md/", "skills/a", "`a-b` ", "see a.md ", " skill", "${", "/a:"])
def test_a_long_line_is_no_trouble(project, piece):
    made = in_skill(project, piece * 5000 + "\n\nSee `references/surge.md`.")
    assert "surge" in made.diagnostics(CODE)[-1].message


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("@«docs/House Style.md» first", "docs/House\\ Style.md"),
        ("@«import docs/fares.md»", "docs/fares.md"),
        ("@«docs\\fares.md»", "docs/fares.md"),
        ("@«docs/*.md»", None),
        ("- @«docs/»", None),
        ("@«./docs»", None),
        ("@«docs/fares.json»", None),
        ("The prices are in @«docs/fares.json» too", None),
        ("@«docs/fares»", "docs/fares.md"),
        ("见 @«docs/fares.md。然后继续»", "docs/fares.md 。然后继续"),
        ("Read @«docs/fares.md—always»", "docs/fares.md —always"),
        ('Read «@"docs/House Style.md"» first', "@docs/House\\ Style.md"),
        ("«@ docs/fares.md»", "@docs/fares.md"),
    ],
)
def test_an_import_that_a_host_misreads(project, text, mended):
    [found] = project(f"//- docs/House Style.md\n//- docs/fares.md\n//- CLAUDE.md\n{text}").check(CODE)
    assert [written(fix) for fix in found.fixes] == ([[mended]] if mended else [])
    assert ("does not exist" in found.message) == ("json" in text)


def test_a_package_on_a_line_of_its_own_is_no_import(project):
    project(
        "//- docs/a.md\n//- CLAUDE.md\n- @types/node\n- @docs/core\n- @vue/compiler.js\n\nAsk @docs about a.b"
    ).check()


def test_copilot_follows_a_link_from_its_own_file(project):
    text = "[a](«docs/a.md#b»), [the same](../docs/a.md), [again](/docs/a.md), `docs/a.md` and [here](#c)\n# C"
    [found] = project(f"//- docs/a.md\n# B\n//- .github/copilot-instructions.md\n{text}").check()
    assert written(found.fixes[0]) == ["../docs/a.md#b"]


def test_cursor_links_count_once_the_rule_is_installed(project):
    rule = "---\nalwaysApply: true\n---\n[a](mdc:src/a.ts), [b](mdc:«src/b.ts»)\n"
    project(f"//- src/a.ts\n//- .cursor/rules/a.mdc\n{rule}//- rules/b.mdc\n[b](mdc:src/b.ts)").check(CODE)


@pytest.mark.parametrize(
    ("required", "severities"),
    [
        ("[crew-rota, «mooring»]", ["warning"]),
        ("«pilot-booking»", ["warning"]),
        ("«ffmpeg»", ["hint"]),
        ("[tide-mcp, chart-mcp, radio-mcp]", []),
        ("['node>=18', '@acme/charts', acme/charts]", []),
        ("«../gone.md»", ["error"]),
        ("[chart-tool, ffmpeg]", []),
        ("[chart-tool, TIDE_KEY]", []),
        ("tide-mcp", []),
        ("[.env, docs/brief.md, plan.md, 'https://example.com/a.md']", []),
        ("Python 3, see setup.md", []),
    ],
)
def test_requires_may_be_another_tools_key(project, required, severities):
    assert [each.severity for each in in_skill(project, f"---\nrequires: {required}\n---").check(CODE)] == severities


@pytest.mark.parametrize(
    ("required", "text"),
    [
        ("chart-tool", "```bash\nchart-tool --all\n```"),
        ("chart-tool", "First run `pip install -U chart-tool`."),
        ("tide-table", "Run `tide-table print`."),
        ("[/usr/bin/git, ~/.config/tides]", ""),
    ],
)
def test_a_required_program_is_a_fault_only_to_a_playbook(project, required, text):
    head = "---\nname: tide-table\ndescription: Prints high and low water for a port.\n"
    made = project(f"//- {SKILL}\n{head}requires: {required}\n---\n{text}\n")
    made.check()
    made.write("PLAYBOOK.md", "## Activities\n### sail\nPlan a crossing by the tides.\n\n- Skill: tide-table\n")
    assert {each.severity for each in made.diagnostics()} == {"error"}


def test_an_example_in_another_language_excuses_only_its_own_sentence(project):
    in_skill(project, "Ein Hafen, z. B. Kiel. Lies dann `«references/hafen.md»`.").check(CODE)


def test_an_escaped_nul_in_a_link_is_only_a_missing_file(project):
    project("//- CLAUDE.md\n[a](«r%00/b.md»)").check(CODE)
