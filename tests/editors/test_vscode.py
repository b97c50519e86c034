"""The packed extension in a fresh profile with no playbook-ls on PATH, so on the server that it sets up itself."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.editors.conftest import Library
from tests.editors.vscode import Profile, eventually

SETUP_PATIENCE_MS = 900_000


@pytest.fixture(scope="module")
def profile(tmp_path_factory, vsix, browser):
    folder = tmp_path_factory.mktemp("vscode")
    with Profile(folder, vsix) as profile:
        with profile.window(browser, Library(folder / "first-start/library").root) as window:
            expect(window.notification("Setting up Playbook")).to_be_visible()
            expect(window.notification("Setting up Playbook")).to_be_hidden(timeout=SETUP_PATIENCE_MS)
            expect(window.side_bar()).to_contain_text("write-tests")
        yield profile


@pytest.fixture
def window(profile, browser, library):
    with profile.window(browser, library.root) as window:
        window.wait_for_server()
        yield window


def compiled(library, *arguments):
    command = [sys.executable, "-m", "playbook_ls", "compile", *arguments, "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=library.root))


def preview_of(window, activity):
    window.put_cursor("PLAYBOOK.md", before=f"### {activity}")
    window.command("Playbook: Preview Compiled Context")
    expect(window.webview().locator(".chip.on")).to_have_text(activity)
    return window.webview()


def expect_total(preview, context):
    expect(preview.locator(".total strong")).to_have_text(f"{context['tokens']:,}")


def test_the_server_is_set_up_once_and_survives_a_restart(window, profile):
    starts = profile.log().count("Starting ")
    window.command("Playbook: Restart Server")
    eventually(lambda: profile.log().count("Starting ") > starts)
    window.wait_for_server()
    assert profile.log().count("Installing playbook_ls") == 1
    assert all("globalStorage" in program for program in re.findall("Starting (.*)", profile.log()))


def test_a_missing_and_a_cyclic_dependency_are_reported(window, library):
    library.misspell_a_link()
    library.close_a_cycle()
    window.open("PLAYBOOK.md")
    problems = window.problems()
    expect(problems.filter(has_text="missing-reference").filter(has_text="shiping.md")).to_have_count(1)
    expect(problems.filter(has_text="cyclic-dependency")).to_have_count(2)


@pytest.mark.parametrize(
    "path",
    [
        ".claude/skills/tdd/SKILL.md",
        ".claude/agents/helper.md",
        ".github/instructions/python.instructions.md",
        ".github/prompts/explain.prompt.md",
        ".cursor/rules/python.mdc",
    ],
)
def test_unsaved_edits_reach_the_server_whatever_the_language_id(window, library, path):
    library.write(path, "Body.\n")
    window.put_cursor(path, before="Body.")
    window.insert("---\nrequires: ./nowhere.md\n---\n")
    expect(window.problems().filter(has_text="missing-reference")).to_contain_text("nowhere.md")


def test_a_reference_has_a_hover_and_a_definition(window):
    window.put_cursor("PLAYBOOK.md", before="tdd")
    expect(window.hover("Red, green, refactor.")).to_contain_text("tokens")
    window.press("F12")
    expect(window.editor(".claude/skills/tdd/SKILL.md")).to_be_visible()


def test_completion_leads_from_a_key_to_its_value(window):
    window.put_cursor("PLAYBOOK.md", before="- [Shipping]")
    window.insert("- Ski\n")
    window.press("ArrowLeft")
    suggestion = ".suggest-widget .monaco-list-row"
    window.pop_up("Control+Space", suggestion, "Skill").click()
    window.page.locator(suggestion).filter(has_text="tdd").first.click()
    expect(window.editor("PLAYBOOK.md").locator(".view-line").filter(has_text="Skill: tdd")).to_have_count(2)


def test_renaming_a_skill_moves_its_folder_and_its_mentions(window, library):
    window.put_cursor("PLAYBOOK.md", before="tdd")
    window.rename("tdd", "test-first")
    expect(window.editor("PLAYBOOK.md")).to_contain_text("Skill: test-first")
    eventually((library.root / ".claude/skills/test-first").exists)
    window.save_until(lambda: "name: test-first" in library.read(".claude/skills/test-first/SKILL.md"))
    assert not (library.root / ".claude/skills/tdd").exists()


def test_renaming_an_activity_reaches_the_mentions_that_vs_code_itself_would_miss(profile, browser, library):
    library.replace("PLAYBOOK.md", "already exists.", "already exists. Not for publishing: use `release`.")
    with profile.window(browser, library.root) as window:
        window.wait_for_server()
        window.put_cursor("PLAYBOOK.md", before="release\n")
        window.rename("release", "publish")
        expect(window.editor("PLAYBOOK.md")).to_contain_text("### publish")
        expect(window.editor("PLAYBOOK.md")).to_contain_text("`publish`")


def test_renaming_a_file_in_the_explorer_updates_the_links_to_it(window, library):
    window.open("identity.md")
    window.command("File: Reveal Active File in Explorer View")
    expect(window.page.locator(".explorer-folders-view .monaco-list:focus .focused")).to_have_text("identity.md")
    window.press("F2")
    name = window.page.locator(".explorer-folders-view input")
    name.fill("team.md")
    name.press("Enter")
    window.page.locator(".monaco-dialog-box").get_by_role("button", name="OK").click()
    window.save_until(lambda: "(team.md)" in library.read("PLAYBOOK.md"))


def test_a_quick_fix_takes_the_nearest_name(window, library):
    library.misspell_a_link()
    window.put_cursor("PLAYBOOK.md", before="shiping.md")
    expect(window.editor("PLAYBOOK.md").locator(".squiggly-error")).to_have_count(1)
    window.pop_up("Control+.", ".action-widget .monaco-list-row.focused", "shipping.md")
    window.press("Enter")
    expect(window.editor("PLAYBOOK.md")).to_contain_text("(rules/shipping.md)")
    expect(window.editor("PLAYBOOK.md").locator(".squiggly-error")).to_have_count(0)


def test_the_lens_opens_a_preview_that_follows_unsaved_edits(window, library):
    window.open("PLAYBOOK.md")
    window.editor("PLAYBOOK.md").locator(".codelens-decoration a").filter(has_text="4,000").first.click()
    preview = window.webview()
    before = compiled(library, "write-tests")
    expect_total(preview, before)
    expect(preview.locator(".prefix-end")).to_contain_text(f"after {before['prefix_tokens']} tokens")

    window.put_cursor("PLAYBOOK.md", before="- Budget")
    window.insert("- [Naming](rules/naming.md)\n")
    expect(preview.locator("main")).to_contain_text("Name a thing after its purpose.")
    assert int(preview.locator(".total strong").inner_text()) > before["tokens"]

    preview.get_by_role("button", name="rules/testing.md", exact=True).click()
    window.expect_cursor("rules/testing.md", before="# Testing")
    window.insert("Typed and not saved.\n")
    expect(preview.locator("main")).to_contain_text("Typed and not saved.")
    assert compiled(library, "write-tests") == before


def test_the_preview_combines_activities_filters_by_agent_and_copies_the_exact_text(window, library):
    library.write("rules/testing.md", "---\nagents: [tester]\n---\nOne behaviour in each test.\n")
    preview = preview_of(window, "write-tests")
    preview.get_by_role("button", name="Add release").click()
    expect_total(preview, compiled(library, "write-tests", "release"))

    preview.get_by_label("Agent").select_option("deployer")
    context = compiled(library, "write-tests", "release", "--agent", "deployer")
    expect_total(preview, context)
    expect(preview.locator("main")).not_to_contain_text("One behaviour")

    preview.get_by_role("button", name="Raw").click()
    expect(preview.locator(".raw")).to_have_count(len(context["parts"]))
    assert "".join(preview.locator(".raw").all_text_contents()) == context["text"]
    preview.get_by_role("button", name="Copy").click()
    eventually(lambda: window.page.evaluate("navigator.clipboard.readText()") == context["text"])


def test_a_broken_preview_shows_the_rest_under_the_error(window, library):
    library.misspell_a_link()
    preview = preview_of(window, "release")
    expect(preview.get_by_role("alert")).to_contain_text("shiping.md")
    expect(preview.locator("main")).to_contain_text("We build a parcel tracker.")
    expect(preview.get_by_role("button", name="Copy")).to_be_disabled()
    preview.get_by_role("alert").get_by_role("button").click()
    window.expect_cursor("PLAYBOOK.md", before="shiping.md")


def test_markup_in_instructions_stays_text(window, library):
    library.write("identity.md", "<button>Press</button> [Log](command:playbook.showLog) ![Map](map.png) Last words.\n")
    rendered = preview_of(window, "release").locator(".rendered").first
    expect(rendered).to_contain_text("<button>Press</button> Log")
    expect(rendered.locator("a, button, img")).to_have_count(0)

    window.put_cursor("PLAYBOOK.md", before="entity.md")
    expect(window.hover("Last words.").locator('button, img, a[data-href*="showLog"]')).to_have_count(0)


def test_the_preview_shows_what_a_host_loads_for_a_source_file(window, library):
    library.write("CLAUDE.md", "Follow @rules/naming.md\n")
    library.write("AGENTS.md", "Words for Codex.\n")
    library.write("tracker.py", "print('parcel')\n")
    window.open("tracker.py")
    window.command("Playbook: What Does an Agent Load for This File?")
    window.choose("Claude Code")
    expect(window.webview().locator("main")).to_contain_text("Name a thing after its purpose.")
    window.webview().get_by_label("Show").select_option("codex")
    expect(window.webview().locator("main")).to_contain_text("Words for Codex.")


def test_the_side_bar_lists_activities_and_their_parts(window, library):
    side_bar = window.side_bar()
    activity = side_bar.get_by_role("treeitem").filter(has_text="write-tests")
    expect(activity).to_contain_text(f"{compiled(library, 'write-tests')['tokens']} / 4,000")
    activity.locator(".monaco-tl-twistie").click()
    side_bar.get_by_role("treeitem").filter(has_text="rules/testing.md").click()
    expect(window.editor("rules/testing.md")).to_be_visible()
    library.misspell_a_link()
    expect(side_bar.get_by_role("treeitem").filter(has_text="release")).to_contain_text("does not compile")


def test_the_graph_marks_a_cycle_and_leads_to_the_source(window, library):
    library.close_a_cycle()
    window.command("Playbook: Show Dependency Graph")
    cycle = window.webview().get_by_role("alert")
    expect(cycle).to_contain_text("rules/testing.md")
    expect(cycle).to_contain_text("rules/naming.md")
    drawing = window.webview().locator(".drawing")
    # The nodes are on a canvas, so only Cytoscape knows where they are.
    locate = "drawing => drawing._cyreg?.cy?.nodes().map(node => [node.data('label'), node.renderedPosition()]) ?? []"
    eventually(lambda: "identity.md" in dict(drawing.evaluate(locate)))
    window.webview().get_by_label("Filter by name").fill("SHIP")
    eventually(lambda: dict(drawing.evaluate(locate)).keys() == {"release", "rules/shipping.md"})
    drawing.click(position=dict(drawing.evaluate(locate))["rules/shipping.md"])
    expect(window.editor("rules/shipping.md")).to_be_visible()


def test_a_request_is_ranked_as_it_is_typed(window):
    window.command("Playbook: Which Activity Gets This Request?")
    window.page.get_by_placeholder("Type a request").fill("tag the version and upload it")
    expect(window.page.locator(".quick-input-list .monaco-list-row").first).to_contain_text("upload")
    window.choose("1. release")
    window.expect_cursor("PLAYBOOK.md", before="Publish a version")


def test_a_workspace_without_a_playbook_is_offered_one(profile, browser, library):
    (library.root / "PLAYBOOK.md").unlink()
    with profile.window(browser, library.root) as window:
        window.notification("Draft one").get_by_role("button", name="Create Playbook").click()
        expect(window.editor("PLAYBOOK.md")).to_be_visible()
    assert "tdd" in library.read("PLAYBOOK.md")
