"""Each feature once over the real process. tests/ide has their logic."""

import pytest
from lsprotocol import types

LIBRARY = """
    //- PLAYBOOK.md
    ## Activities
    ### build
    Implement a feature that users asked for.
    - [😀 Stil](«rules/é.md#nam$0ing»)
    - Skill: tdd
    - Budget: 500
    //- rules/é.md
    ---
    owner: platform
    ---
    # Style
    ## «Naming»
    Names say what things are.
    //- skills/tdd/SKILL.md
    ---
    name: tdd
    description: Write the failing test first. Use when adding behaviour.
    ---
    Red, green.
    """
EVERYTHING = types.Range(types.Position(0, 0), types.Position(99, 0))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
async def test_definition_hover_references_and_links(editor, encoding):
    session = await editor(LIBRARY, encoding)
    client, (link, heading) = session.client, session.marks
    assert await client.text_document_definition_async(types.DefinitionParams(**session.at_cursor)) == heading

    hover = await client.text_document_hover_async(types.HoverParams(**session.at_cursor))
    assert hover.range == link.range
    for expected in ("Names say what things are.", "o200k tokens", "`build`", "platform"):
        assert expected in hover.contents.value

    asked = types.ReferenceParams(types.ReferenceContext(include_declaration=True), **session.at_cursor)
    assert list(await client.text_document_references_async(asked)) == [heading, link]

    links = await client.text_document_document_link_async(types.DocumentLinkParams(session.document("PLAYBOOK.md")))
    assert links[0].range == link.range
    assert [found.target for found in links] == [f"{heading.uri}#L5", session.uri("skills/tdd/SKILL.md")]


async def test_a_lens_follows_an_unsaved_dependency_and_opens_the_preview(editor):
    session = await editor(LIBRARY)
    asked = types.CodeLensParams(session.document("PLAYBOOK.md"))
    counts = []
    for text in ("# Naming\nShort.", "# Naming\nA good deal longer than before."):
        session.open("rules/é.md", text)
        [lens] = await session.client.text_document_code_lens_async(asked)
        compiled = await session.command("playbook.compile", **lens.command.arguments[0])
        assert lens.command.title == f"{compiled['tokens']} / 500 o200k tokens · Preview"
        counts.append(compiled["tokens"])
    assert counts[0] < counts[1]
    assert list(lens.command.arguments) == [{"uri": session.uri("PLAYBOOK.md"), "activities": ["build"]}]
    assert (await session.command(lens.command.command, **lens.command.arguments[0]))["uri"].endswith(".context.md")


async def test_hints_stand_at_the_ends_of_items_until_settings_turn_them_off(editor):
    session = await editor(LIBRARY)
    client, document = session.client, session.document("PLAYBOOK.md")
    hints = await client.text_document_inlay_hint_async(types.InlayHintParams(document, EVERYTHING))
    assert [hint.position for hint in hints] == [
        session.position("PLAYBOOK.md", hint.position.line, 999) for hint in hints
    ]
    compiled = await session.command("playbook.compile", uri=document.uri, activities=["build"])
    assert [hint.label for hint in hints] == [f"+{part['tokens']} tokens" for part in compiled["parts"]]

    settings = {"playbook": {"codeLens": False, "inlayHints": False}}
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))
    assert not await client.text_document_inlay_hint_async(types.InlayHintParams(document, EVERYTHING))
    assert not await client.text_document_code_lens_async(types.CodeLensParams(document))


async def test_completion_of_a_long_list_and_its_resolve(editor):
    body = "Some words of advice. " * 2000
    skills = "".join(f"//- skills/s{n}/SKILL.md\n---\ndescription: Number {n}.\n---\n{body}\n" for n in range(50))
    session = await editor(f"//- PLAYBOOK.md\n## Activities\n### 😀 a\n- Skill: «s$0»\n{skills}")
    found = await session.client.text_document_completion_async(types.CompletionParams(**session.at_cursor))
    item = next(item for item in found.items if item.label == "s9")
    assert item.text_edit == types.TextEdit(session.marks[0].range, "s9")
    resolved = await session.client.completion_item_resolve_async(item)
    assert resolved.documentation == "Number 9."
    assert resolved.detail.endswith(" o200k tokens")


async def test_a_snippet(editor):
    session = await editor("//- .claude/skills/deploy/SKILL.md\n$0")
    [item] = (await session.client.text_document_completion_async(types.CompletionParams(**session.at_cursor))).items
    assert item.insert_text_format == types.InsertTextFormat.Snippet
    assert item.text_edit.new_text.startswith("---\nname: deploy\n")


async def test_symbols(editor):
    session = await editor(LIBRARY)
    asked = types.DocumentSymbolParams(session.document("PLAYBOOK.md"))
    assert [found.name for found in await session.client.text_document_document_symbol_async(asked)] == [
        "Activities",
        "build",
    ]
    [found] = await session.client.workspace_symbol_async(types.WorkspaceSymbolParams("NAMING"))
    assert found.location == session.marks[1]


async def test_call_hierarchy(editor):
    session = await editor(LIBRARY)
    client = session.client
    [item] = await client.text_document_prepare_call_hierarchy_async(
        types.CallHierarchyPrepareParams(**session.at_cursor)
    )
    [call] = await client.call_hierarchy_incoming_calls_async(types.CallHierarchyIncomingCallsParams(item))
    assert (call.from_.name, list(call.from_ranges)) == ("build", [session.marks[0].range])
    calls = await client.call_hierarchy_outgoing_calls_async(types.CallHierarchyOutgoingCallsParams(call.from_))
    assert [call.to.name for call in calls] == ["rules/é.md#naming", "skills/tdd/SKILL.md"]
