"""Real Neovim, with the configuration that the docs give and no plugin."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CONFIGURATION = Path(__file__).parents[2] / "docs/neovim.lua"
HELPERS = Path(__file__).with_name("neovim.lua")


@pytest.fixture
def neovim(library, tmp_path):
    if (
        not shutil.which("nvim")
        or subprocess.run(["nvim", "--clean", "-es", "+if !has('nvim-0.12')|cq|endif"]).returncode
    ):
        pytest.skip("needs nvim 0.12 or later on PATH")

    def run(scenario):
        script = tmp_path / "scenario.lua"
        script.write_text(scenario, encoding="utf-8")
        environment = os.environ | {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "XDG_STATE_HOME": str(tmp_path / "state"),
        }
        command = ["nvim", "--headless", "--clean", "-n", "-u", CONFIGURATION, "-S", HELPERS]
        command += ["-c", f"lua vim.schedule(function() play([[{script}]]) end)"]
        outcome = subprocess.check_output(
            command, cwd=library.root, env=environment, stdin=subprocess.DEVNULL, encoding="utf-8", timeout=300
        )
        if outcome != "passed":
            pytest.fail(outcome)

    return run


def test_a_missing_dependency_is_underlined_exactly(neovim, library):
    library.replace("PLAYBOOK.md", "rules/testing.md", "rules/tesing.md")
    neovim("""
        open("PLAYBOOK.md")
        local found = diagnostic("missing-reference")
        local underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
        assert(underlined[1] == "rules/tesing.md", underlined[1])
    """)


def test_a_cycle_is_reported(neovim, library):
    library.close_a_cycle()
    neovim("""
        open("rules/testing.md")
        assert(diagnostic("cyclic-dependency").message:find("naming.md"))
    """)


def test_a_deleted_file_is_noticed_without_a_watcher(neovim):
    neovim("""
        open("PLAYBOOK.md")
        eventually(function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
        assert(#vim.diagnostic.get(0, { severity = "ERROR" }) == 0)
        assert(os.remove("rules/shipping.md"))
        assert(diagnostic("missing-reference").message:find("shipping.md"))
    """)


def test_a_cursor_rule_is_checked(neovim, library):
    library.write(".cursor/rules/python.mdc", "---\nalwaysApply: true\nrequires: ./nowhere.md\n---\nUse types.\n")
    neovim("""
        open(".cursor/rules/python.mdc")
        assert(diagnostic("missing-reference").message:find("nowhere.md"))
    """)


def test_a_definition_is_followed(neovim):
    neovim("""
        open("PLAYBOOK.md", "testing.md")
        vim.lsp.buf.definition()
        eventually(function() return vim.fn.expand("%:t") == "testing.md" end)
    """)


def test_a_hover_shows_the_target_and_its_tokens(neovim):
    neovim("""
        open("PLAYBOOK.md", "testing.md")
        vim.lsp.buf.hover()
        eventually(function() return vim.b.lsp_floating_preview ~= nil end)
        vim.api.nvim_set_current_win(vim.b.lsp_floating_preview)
        assert(shows("One behaviour in each test") and shows("tokens"), text())
    """)


def test_the_lens_previews_the_unsaved_playbook(neovim):
    neovim("""
        open("PLAYBOOK.md", "### release")
        vim.fn.append("$", "- [Naming](rules/naming.md)")
        eventually(function() return #vim.lsp.codelens.get({ bufnr = 0 }) > 0 end)
        vim.lsp.codelens.run()
        eventually(function() return shows("Name a thing after its purpose.") end)
        assert(shows("We build a parcel tracker.") and shows("Never ship on a Friday."), text())
    """)


def test_a_code_action_opens_the_preview(neovim):
    neovim("""
        open("PLAYBOOK.md", "Skill: tdd")
        code_action("Preview")
        eventually(function() return shows("Red, green, refactor.") end)
    """)


def test_a_path_is_completed(neovim):
    neovim("""
        open("PLAYBOOK.md")
        vim.api.nvim_input("Go- [Naming](rules/nam<C-x><C-o>")
        eventually(function() return vim.fn.pumvisible() == 1 or shows("naming.md") end)
        vim.api.nvim_input("<C-y><Esc>")
        eventually(function() return shows("- [Naming](rules/naming.md") end)
    """)


def test_a_skill_is_renamed_with_its_folder(neovim, library):
    neovim("""
        open("PLAYBOOK.md", "tdd")
        vim.lsp.buf.rename("test-first")
        eventually(function() return shows("Skill: test-first") end)
        vim.cmd.wall()
    """)
    assert "name: test-first" in library.read(".claude/skills/test-first/SKILL.md")
    assert not (library.root / ".claude/skills/tdd").exists()


def test_a_quick_fix_is_applied(neovim, library):
    library.misspell_a_link()
    neovim("""
        open("PLAYBOOK.md", "shiping.md")
        diagnostic("missing-reference")
        code_action("shipping.md")
        eventually(function() return shows("(rules/shipping.md)") end)
    """)


def test_a_request_is_ranked_in_the_quickfix_list(neovim):
    neovim("""
        open("PLAYBOOK.md")
        vim.cmd.PlaybookRoute("tag the version and upload it")
        eventually(function() return #vim.fn.getqflist() > 0 end)
        vim.cmd.cfirst()
        assert(vim.api.nvim_get_current_line():find("Publish a version"))
    """)
