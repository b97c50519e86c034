import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp import conftest

LIBRARY = """
    //- PLAYBOOK.md
    ## Activities
    ### build
    Add a feature to the product.

    - Skill: «t$0dd»
    //- .claude/skills/tdd/SKILL.md
    ---
    name: «tdd»
    description: Write a failing test first.
    ---
    //- README.md
    😀 [How we test](«.claude/skills/tdd/SKILL.md»)
"""


def edits_of(edit):
    changes = [change for change in edit.document_changes if isinstance(change, types.TextDocumentEdit)]
    return {change.text_document.uri: [(each.range, each.new_text) for each in change.edits] for change in changes}


async def rename(session, name):
    return await session.client.text_document_rename_async(types.RenameParams(**session.at_cursor, new_name=name))


async def will_rename(session, old, new):
    move = types.FileRename(session.uri(old), session.uri(new))
    return await session.client.workspace_will_rename_files_async(types.RenameFilesParams([move]))


async def test_a_skill_is_renamed_and_then_moved(editor):
    session = await editor(LIBRARY)
    offer = await session.client.text_document_prepare_rename_async(types.PrepareRenameParams(**session.at_cursor))
    assert (offer.range, offer.placeholder) == (session.marks[0].range, "tdd")
    edit = await rename(session, "red")
    texts = ("red", "red", ".claude/skills/red/SKILL.md")
    assert edits_of(edit) == {mark.uri: [(mark.range, text)] for mark, text in zip(session.marks, texts, strict=True)}
    move = edit.document_changes[-1]
    assert (move.old_uri, move.new_uri) == (session.uri(".claude/skills/tdd"), session.uri(".claude/skills/red"))
    assert await will_rename(session, ".claude/skills/tdd", ".claude/skills/red") is None


async def test_edits_fit_a_closed_file_that_has_just_changed(editor):
    session = await editor(LIBRARY)
    await rename(session, "red")
    session.project.write("README.md", "\n" + session.project.read("README.md"))
    ((place, _),) = edits_of(await rename(session, "red"))[session.uri("README.md")]
    assert place.start.line == session.marks[2].range.start.line + 1


async def test_an_invalid_name_is_refused(editor):
    with pytest.raises(JsonRpcException, match="lower-case letters"):
        await rename(await editor(LIBRARY), "Not So")


async def test_an_editor_that_cannot_move_files_gets_no_half_rename(editor, monkeypatch):
    limited = conftest.capabilities("utf-16")
    limited.workspace.workspace_edit = None
    monkeypatch.setattr(conftest, "capabilities", lambda *_: limited)
    session = await editor(LIBRARY)
    with pytest.raises(JsonRpcException, match="does not let a language server rename files"):
        await rename(session, "red")


async def test_a_moved_file_takes_its_references_along(editor):
    session = await editor("//- CLAUDE.md\n$0@«a.md»\n//- a.md\n[Back](«CLAUDE.md»)\n")
    edits = edits_of(await will_rename(session, "a.md", "docs/a.md"))
    texts = ("docs/a.md", "../CLAUDE.md")
    assert edits == {mark.uri: [(mark.range, text)] for mark, text in zip(session.marks, texts, strict=True)}
