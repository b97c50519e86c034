"""After any refactoring, every reference leads where it did, and nothing but references and names has changed.

The judge is the workspace on disk, and not the overlay that planned the change. REFACTORINGS=500 runs more of them.
"""

import os
import posixpath
import re
from collections import Counter
from random import Random
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from playbook_ls.documents.headings import anchors
from playbook_ls.documents.reference import Cue, Form
from playbook_ls.documents.span import START
from playbook_ls.hosts.host import Kind
from playbook_ls.refactoring.actions import extractable
from playbook_ls.refactoring.extract import extract_section
from playbook_ls.refactoring.moving import plan_moves
from playbook_ls.refactoring.overlay import after_moves
from playbook_ls.refactoring.rename import Renamable, rename
from playbook_ls.references.names import known_names
from playbook_ls.references.resolver import resolve, resolved
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import NAMED_KINDS, display_name, files_of
from playbook_ls.workspace.discovery import markdown_files
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace
from tests.refactoring.applying import apply

LONG_RUN = int(os.environ.get("REFACTORINGS", 0))
TITLE = "Über"
LIBRARIES = ["superpowers", "claude-plugins-official", "awesome-cursorrules", "wshobson-agents", "awesome-copilot"]


@derived
def meanings(workspace, source):
    """Where each reference that resolves leads: the file, the number of the heading, and any fault."""
    found = {}
    for reference, to in resolved(workspace, source):
        if to.path is not None:
            heading = anchors(workspace.document(to.path)).get(to.fragment) if to.fragment else None
            found[reference] = to.path, heading and workspace.document(to.path).headings.index(heading), to.fault
    return found


def all_meanings(workspace):
    return {source: meanings(workspace, source) for source in markdown_files(workspace)}


def rename_skill(workspace, random, before, name):
    if skills := files_of(workspace, Kind.SKILL):
        mentioned = sorted({to[0] for found in before.values() for to in found.values()}.intersection(skills))
        skill = random.choice(random.choice([skills, mentioned or skills]))
        return rename(workspace, Renamable(skill, display_name(workspace, skill), START, named=True), name)
    return None


def some_heading(workspace, random, before):
    linked = sorted({to[:2] for found in before.values() for to in found.values() if to[1] is not None})
    path, number = random.choice(linked) if linked and random.random() < 0.8 else (random.choice(list(before)), None)
    headings = workspace.document(path).headings
    return path, headings and headings[random.randrange(len(headings)) if number is None else number]


def rename_heading(workspace, random, before, name):
    path, heading = some_heading(workspace, random, before)
    return heading and rename(workspace, Renamable(path, heading.markup, START, heading), f"{TITLE} _{name}_ & more")


def move(workspace, random, before, name):
    targets = sorted({to[0] for found in before.values() for to in found.values() if not paths.is_outside(to[0])})
    old = random.choice(
        random.choice([targets or list(before), [source for source in before if before[source]] or targets])
    )
    folder = random.choice(list(paths.folders_above(random.choice([old, random.choice(list(before))]) or "x")))
    # Out of its folder, a skill, an agent or a command is none, and its name means nothing.
    named = [path for kind in NAMED_KINDS for path in files_of(workspace, kind) if paths.is_within(path, old)]
    if named and not (workspace.root / old / "SKILL.md").exists():
        if old not in named or paths.name_of(old) == "SKILL.md":
            return None
        folder = paths.parent(old)
    elif random.random() < 0.2:
        folder = paths.child(folder, f"in-{name}")
    ending = "".join((workspace.root / old).suffixes)
    new = paths.child(folder, random.choice([paths.name_of(old), name + ending]))
    if paths.is_within(new, old) or (workspace.root / new).exists() or paths.name_of(old)[0] == ".":
        return None
    return plan_moves(workspace, [(old, new)]).change


def assert_only_names_change(workspace, before, change):
    for edit in change.edits:
        span, document = edit.span, workspace.document(edit.path)
        line = workspace.lines(edit.path)[span.line]
        places = [found.span for found in (*before.get(edit.path, ()), *document.headings)]
        places += [field.value.span for field in map(document.field, ("name", "description")) if field]
        is_link_text = re.match(r"[`*_]*\]\(", line[span.end_column :])
        is_inside = any(at.holds(span.line, span.column) and at.holds(span.end_line, span.end_column) for at in places)
        is_name = edit.text.startswith("fresh-name") and line[span.column : span.end_column] in known_names(workspace)
        assert is_inside or is_link_text or is_name or edit.path.endswith(".json"), edit


def assert_meanings_kept(workspace, before, change, former_title):
    after = all_meanings(workspace)
    for old_source, found in before.items():
        source, edits = after_moves(change.moves, old_source), [e for e in change.edits if e.path == old_source]
        by_place = {(reference.span.line, reference.span.column): to for reference, to in after[source].items()}
        for reference, (path, heading, fault) in found.items():
            line, column = reference.span.line, reference.span.column
            text = next((edit.text for edit in edits if edit.span.holds(line, column)), "")
            earlier = [edit for edit in edits if edit.span.line == line and edit.span.column < column]
            column += sum(len(edit.text) - (edit.span.end_column - edit.span.column) for edit in earlier)
            expected = [(after_moves(change.moves, path), heading, each) for each in (None, fault)]
            if text.startswith(TITLE) or (reference.owner and f"`{reference.owner}`" in former_title):
                continue  # it stood in the title that was replaced, or was found through a name there
            if reference.form is Form.PATH and text and (" " in text or not posixpath.splitext(text)[1]):
                # In prose and code, nothing shows that this is a path, but it must be the right one.
                unseen = replace(reference, target=text.strip('"'))
                assert resolve(workspace, source, unseen).path == expected[0][0], (source, line, text)
            else:
                assert by_place.get((line, column)) in expected, (change.moves, source, line, reference.written, text)


def assert_extraction_keeps_meanings(workspace, random, before):
    """Lines move, so references are compared as a whole, and headings by title."""
    path, heading = some_heading(workspace, random, before)
    if not heading or not extractable(workspace, path, heading.span.line):
        return 0
    change = extract_section(workspace, path, heading.span.line)
    merged = {change.new_files[0][0]: path}

    def tally():
        return Counter(
            (
                merged.get(source, source),
                merged.get(to, to),
                number is not None and workspace.document(to).headings[number].markup,
            )
            for source, found in all_meanings(workspace).items()
            for reference, (to, number, _) in found.items()
            if reference.form is not Form.NAME and not reference.cues & Cue.BY_DEFINITION
        )

    old = tally()
    apply(workspace.root, change)
    workspace.refresh()
    assert not (lost := old - tally()), f"{path} {heading.markup} {lost}"
    return 1


def refactor_at_random(root, seed, times):
    workspace, random, done = Workspace(root), Random(seed), Counter()
    for number in range(times):
        before = all_meanings(workspace)
        refactor = (rename_skill, rename_heading, move, None, move)[number % 5]
        if refactor is None:
            done["extractions"] += assert_extraction_keeps_meanings(workspace, random, before)
        elif change := refactor(workspace, random, before, f"fresh-name{number}"):
            assert_only_names_change(workspace, before, change)
            titles = [
                workspace.lines(edit.path)[edit.span.line] for edit in change.edits if edit.text.startswith(TITLE)
            ]
            apply(root, change)
            workspace.refresh()
            assert_meanings_kept(workspace, before, change, "".join(titles))
            done.update({refactor.__name__: 1, "edits": len(change.edits)})
    print(dict(done))
    assert done["edits"]


@pytest.mark.parametrize("name", LIBRARIES if LONG_RUN else LIBRARIES[:2])
def test_real_libraries(corpus, name):
    refactor_at_random(corpus(name), name, LONG_RUN or 15)


def generated_library(random):
    skills = [f"plugins/{plugin}/skills/{name}" for plugin, name in ("ax", "ay", "bx")]
    skills = [f"{folder}-kit" for folder in (*skills, ".claude/skills/z")]
    folders = ["", "docs", "docs/é ü", *skills, *(f"{skill}/references" for skill in skills)]
    others = {paths.child(random.choice(folders), random.choice(["a.md", "b-c.md", "d e.md"])) for _ in range(10)}
    files = ["CLAUDE.md", "README.md", *(f"{skill}/SKILL.md" for skill in skills), *sorted(others)]

    def mention(source):
        target, skill = random.choice(files), paths.name_of(random.choice(skills))
        route = random.choice(["", "./"]) + posixpath.relpath(f"/{target}", f"/{paths.parent(source)}")
        fragment = random.choice(["", "#notes", "#notes-1", "#use-x-kit"])
        escaped, label = route.replace(" ", "\\ "), random.randrange(10**6)
        anywhere = [f"[x]({quote(route)}{fragment})", f"[x](<{route}{fragment}>)", f"[x](/{quote(target)})"]
        anywhere += [f"@{escaped}{fragment}", f"[{label}]\n\n[{label}]: <{route}{fragment}>", f"[x]({fragment})"]
        anywhere += [f"the `{skill}` skill", f"a:{skill}", f"/{skill}"]
        unspaced = [f"`{route}`", f"`{target}{fragment}`", f"**{paths.name_of(target)}**", f"```sh\ncat {route}\n```"]
        unspaced += [f"${{CLAUDE_PLUGIN_ROOT}}/{target.split('/', 2)[-1]}", f"~/.claude/{target.split('/', 2)[-1]}"]
        return random.choice(anywhere + unspaced * (" " not in target + route))

    for path in files:
        head = f"---\nname: {paths.name_of(paths.parent(path))}\n---\n" if path.endswith("SKILL.md") else ""
        parts = [f"## {title}\n{mention(path)}\n\n{mention(path)}\n" for title in ("Notes", "Use `x-kit`", "Notes")]
        yield (
            path,
            random.choice(["", "\ufeff"]) + (head + "\n".join(parts)).replace("\n", random.choice(["\n", "\r\n"])),
        )


@pytest.mark.parametrize("seed", range(LONG_RUN or 8))
def test_generated_libraries(project, seed):
    files = project()
    for path, text in generated_library(Random(seed)):
        files.write(path, text)
    refactor_at_random(files.root, seed, 15)
