"""Each request of the language server, once it has indexed the library, and each after an edit."""

import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from tests.benchmark.libraries import skills
from tests.wire import Wire

ROUNDS = 30


def timed(action, *arguments):
    started = perf_counter()
    reply = action(*arguments)
    if isinstance(reply, dict) and "error" in reply:
        raise RuntimeError(f"{arguments}: {reply['error']}")
    return (perf_counter() - started) * 1000


def cpu_ticks(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def wait_until_idle(wire):
    wire.ask("workspace/symbol", {"query": "test"})
    while True:
        before = cpu_ticks(wire.process.pid)
        sleep(1)
        if cpu_ticks(wire.process.pid) - before < 15:
            return


def edit(wire, path, text):
    version = wire.change(path, {"text": text})
    wire.diagnostics(path, lambda published: published.get("version") == version)


def skill_requests(wire, path, text):
    """On a link to another skill, which is the file's last line."""
    document, line = wire.document(path), text.count("\n")
    at_link = {"textDocument": document, "position": {"line": line, "character": 12}}
    at_name = {
        "textDocument": document,
        "position": {"line": text[: text.index("\nname:")].count("\n") + 1, "character": 8},
    }
    whole = {"textDocument": document, "range": {"start": {"line": 0, "character": 0}, "end": at_link["position"]}}
    return {
        "hover": ("textDocument/hover", at_link),
        "definition": ("textDocument/definition", at_link),
        "completion": ("textDocument/completion", at_link | {"position": {"line": line, "character": 7}}),
        "code lenses": ("textDocument/codeLens", {"textDocument": document}),
        "code actions": ("textDocument/codeAction", whole | {"context": {"diagnostics": []}}),
        "inlay hints": ("textDocument/inlayHint", whole),
        "document links": ("textDocument/documentLink", {"textDocument": document}),
        "document symbols": ("textDocument/documentSymbol", {"textDocument": document}),
        "workspace symbols": ("workspace/symbol", {"query": "test"}),
        "references": ("textDocument/references", at_name | {"context": {"includeDeclaration": False}}),
        "call hierarchy": ("textDocument/prepareCallHierarchy", at_link),
        "prepare a rename": ("textDocument/prepareRename", at_name),
        "rename a skill": ("textDocument/rename", at_name | {"newName": "a-new-name"}),
    }


def measure(product, root, activity):
    """Milliseconds at the 95th percentile, except where named."""
    files, times = skills(root), defaultdict(list)
    skill = files[len(files) // 2]
    other = next(file for file in files if file != skill and file.parents[1] == skill.parents[1])
    path = skill.relative_to(root).as_posix()
    text = skill.read_text("utf-8") + f"\n\n[x](../{other.parent.name}/SKILL.md)"
    playbook = (root / "PLAYBOOK.md").read_text("utf-8")
    with tempfile.TemporaryDirectory() as cache, Wire([product, "serve"], root, {"XDG_CACHE_HOME": cache}) as wire:
        wire.open(path, text)
        wire.open("PLAYBOOK.md", playbook)
        wait_until_idle(wire)
        memory = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(wire.process.pid)])) / 1024
        preview = wire.document("PLAYBOOK.md") | {"activities": [activity], "preview": True}
        requests = skill_requests(wire, path, text)
        requests["preview"] = "workspace/executeCommand", {"command": "playbook.compile", "arguments": [preview]}
        requests["code lenses of the playbook"] = (
            "textDocument/codeLens",
            {"textDocument": wire.document("PLAYBOOK.md")},
        )
        for name, request in requests.items():
            wire.ask(*request)
            for number in range(ROUNDS):
                edit(wire, path, f"{text} {number}")
                sleep(0.02)
                times[name].append(timed(wire.ask, *request))
        heading = f"### {activity}\n"
        for number in range(ROUNDS):
            sleep(0.1)
            edited = text.replace("\ndescription: ", f"\ndescription: w{number} ", 1)
            times["edit a skill's description, median"].append(timed(edit, wire, path, edited))
        for number in range(ROUNDS):
            sleep(0.1)
            edited = playbook.replace(heading, f"{heading}w{number} ")
            times["edit an activity's description, median"].append(timed(edit, wire, "PLAYBOOK.md", edited))
    return {
        name: median(found) if name.endswith("median") else quantiles(found, n=20)[-1] for name, found in times.items()
    } | {"memory once idle, with the tokenizer (MB)": memory}
