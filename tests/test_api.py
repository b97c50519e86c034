import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from playbook_ls import CompileError, Playbook, UsageError
from playbook_ls.compiler.tokenizers import count
from tests.support import SAMPLE, cli_json

SMALL = "//- PLAYBOOK.md\n## Activities\n### one\n- [](a.md)\n### two\n- [](gone.md)\n//- a.md\nFirst.\n"


def modules_after(code):
    script = f"import sys; {code}; print(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )


def test_importing_loads_nothing_and_compiling_loads_no_server():
    assert modules_after("import playbook_ls") - modules_after("pass") == {"playbook_ls"}
    loaded = modules_after(f"import playbook_ls; playbook_ls.Playbook({str(SAMPLE)!r}).compile('debug').tokens")
    assert loaded.isdisjoint({"pygls", "lsprotocol", "mcp", "rich"})


def test_it_gives_what_the_command_gives():
    context = Playbook(SAMPLE).compile("review-code", "debug", agent="writer")
    expected = cli_json(SAMPLE, "compile", "review-code", "debug", "--agent", "writer")
    assert (context.text, context.tokens, context.prefix_tokens) == (
        expected["text"],
        expected["tokens"],
        expected["prefix_tokens"],
    )
    assert [(part.source, part.tokens, list(part.via)) for part in context.parts] == [
        (part["source"], part["tokens"], part["via"]) for part in expected["parts"]
    ]


def test_added_text_goes_to_the_end_of_its_layer_and_leaves_the_prefix():
    context = Playbook(SAMPLE).compile("debug")
    for layer in context.layers:
        extended = context.with_text(layer, "Prefers tabs.\r\n@identity.md", source="user")
        assert extended.anthropic_system()[0] == context.anthropic_system()[0]
        assert tuple(part for part in extended.parts if part.source != "user") == context.parts
        rest = [part for part in extended.parts if not part.prefix]
        assert [part.layer for part in rest] == sorted((part.layer for part in rest), key=context.layers.index)
        assert [part.text for part in rest if part.layer == layer][
            -1
        ] == "<!-- source: user -->\nPrefers tabs.\n@identity.md\n\n"
        assert extended.tokens == count(extended.text, "o200k")
    assert context.with_text("memory", " \n") == context
    with pytest.raises(UsageError, match="no layer `memories`"):
        context.with_text("memories", "Text.")


def test_system_blocks_break_at_the_prefix_and_are_never_empty(project):
    playbook = Playbook(SAMPLE)
    context = playbook.compile("debug")
    first, rest = context.anthropic_system()
    assert first == {
        "type": "text",
        "text": playbook.compile("refactor").prefix,
        "cache_control": {"type": "ephemeral"},
    }
    assert rest == {"type": "text", "text": context.text.removeprefix(first["text"])}
    bare = Playbook(project(SMALL).root).compile("one")
    assert bare.anthropic_system() == [{"type": "text", "text": bare.text}]


def test_each_call_sees_the_disk_and_earlier_results_stay(project):
    files = project(SMALL)
    playbook = Playbook(files.root / "PLAYBOOK.md")
    first = playbook.compile("one")
    files.write("a.md", "Later.\n")
    files.write("PLAYBOOK.md", files.read("PLAYBOOK.md") + "### three\nNew.\n- Example: do it\n")
    assert "Later." in playbook.compile("one").text
    assert "First." in first.text
    assert (playbook.activities["three"].description, playbook.activities["three"].examples) == ("New.", ("do it",))


def test_threads_may_share_a_playbook():
    alone, shared = Playbook(SAMPLE), Playbook(SAMPLE)
    names = list(alone.activities) * 3
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(shared.compile, names)) == list(map(alone.compile, names))


def test_errors_name_their_cause(project):
    files = project(SMALL)
    with pytest.raises(CompileError, match=r"gone\.md"):
        Playbook(files.root).compile("two")
    with pytest.raises(UsageError, match="no activity `four`"):
        Playbook(files.root).compile("four")
    for path, cause in [("a.md", "is not a PLAYBOOK"), ("nowhere", "does not exist")]:
        with pytest.raises(UsageError, match=cause):
            Playbook(files.root / path)
    with pytest.raises(UsageError, match="has no PLAYBOOK"):
        Playbook(project(name="empty").root)


def test_only_the_root_and_allowed_folders_are_read(project):
    files = project("//- team/PLAYBOOK.md\n## Activities\n### one\n- [](../shared/a.md)\n//- shared/a.md\nShared.\n")
    team = files.root / "team"
    for allow in ((), str(files.root / "other")):
        with pytest.raises(CompileError, match="outside the workspace"):
            Playbook(team, allow=allow).compile("one")
    assert "Shared." in Playbook(team, allow=[files.root / "shared"]).compile("one").text
    assert Playbook(team / "PLAYBOOK.md", root=files.root).compile("one").parts[0].source == "shared/a.md"
