from ast import literal_eval

import pytest
from lsprotocol import types

from tests.lsp import conftest

PLAYBOOK = """
    //- PLAYBOOK.md
    ## Activities
    ### release
    Tag a version and upload the packages.

    - [😀 Shipping](«ship$0ing.md»)
    //- shipping.md
    Ship it.
"""


async def actions_at_cursor(session, only=None):
    at = session.at_cursor
    place, context = types.Range(at["position"], at["position"]), types.CodeActionContext([], only)
    return await session.client.text_document_code_action_async(
        types.CodeActionParams(at["text_document"], place, context)
    )


def command_of(action):
    """lsprotocol reads an action that has a command as a bare command, with the real one as text."""
    return literal_eval(action.command)


async def test_a_diagnostic_offers_its_fix_first_and_silence_last(editor):
    session = await editor(PLAYBOOK)
    fix, *_, silence = await actions_at_cursor(session, [types.CodeActionKind.QuickFix])
    (change,) = fix.edit.document_changes
    assert (change.text_document.uri, change.text_document.version) == (session.uri("PLAYBOOK.md"), 0)
    assert [(edit.range, edit.new_text) for edit in change.edits] == [(session.marks[0].range, "shipping.md")]
    assert fix.is_preferred
    assert [found.code for found in fix.diagnostics] == ["missing-reference"]
    assert silence.title == "Silence `missing-reference` here"


async def test_an_activity_offers_its_preview(editor):
    session = await editor(PLAYBOOK)
    (action,) = await actions_at_cursor(session, [types.CodeActionKind.Source])
    assert command_of(action)["command"] == "playbook.preview"
    assert command_of(action)["arguments"] == [{"uri": session.uri("PLAYBOOK.md"), "activities": ["release"]}]


async def test_another_file_offers_a_preview_for_each_host(editor):
    session = await editor("//- CLAUDE.md\nBe $0brief.\n//- GEMINI.md\nBe kind.\n")
    hosts = [command_of(action)["arguments"][0]["host"] for action in await actions_at_cursor(session)]
    assert hosts[0] == "claude"
    assert "gemini" in hosts


@pytest.mark.parametrize("resolves", [True, False])
async def test_a_section_is_extracted(editor, monkeypatch, resolves):
    able = conftest.capabilities("utf-16")
    later = types.ClientCodeActionResolveOptions(["edit"]) if resolves else None
    able.text_document.code_action = types.CodeActionClientCapabilities(resolve_support=later)
    monkeypatch.setattr(conftest, "capabilities", lambda *_: able)
    session = await editor("//- CLAUDE.md\n# Us\r\n## $0Tests\r\nBe quick.\r\n")
    (action,) = await actions_at_cursor(session, [types.CodeActionKind.Refactor])
    assert (action.edit is None) == resolves
    if resolves:
        action = await session.client.code_action_resolve_async(action)
    create, fill, leave = action.edit.document_changes
    assert create.uri == fill.text_document.uri == session.uri("tests.md")
    assert fill.edits[0].new_text == "## Tests\r\nBe quick.\r\n"
    assert leave.edits[0].new_text.split() == ["@./tests.md"]


async def test_a_fix_that_moves_a_file_takes_its_references_along(editor):
    session = await editor("//- .claude/skills/a/skill.md\n$0Text.\n//- README.md\n[A](.claude/skills/a/skill.md)\n")
    actions = await actions_at_cursor(session, [types.CodeActionKind.QuickFix])
    link, move = next(action for action in actions if "SKILL.md" in action.title).edit.document_changes
    assert link.edits[0].new_text == ".claude/skills/a/SKILL.md"
    assert move.new_uri == session.uri(".claude/skills/a/SKILL.md")
