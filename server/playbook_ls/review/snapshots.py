"""Committed copies of each activity's compiled text, so that a change to it is seen in review."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from playbook_ls.compiler.compile import activity_context
from playbook_ls.documents.headings import folded, slug
from playbook_ls.errors import PlaybookError
from playbook_ls.references.graph import activity_names
from playbook_ls.review.generated import read_generated, write_generated
from playbook_ls.review.patches import patch
from playbook_ls.review.privacy import privacy_for
from playbook_ls.workspace import disk, paths
from playbook_ls.workspace.workspace import Workspace

FOLDER = ".playbook-snapshots"
FORMAT = 1
# Not `.md`: hosts would load the snapshot of an activity named `agents` or `skill`.
_ENDING = ".txt"
_HEADER = re.compile(r"<!-- playbook-ls snapshot, format (\d+) -->\n")


class Snapshot(Struct, frozen=True):
    activity: str
    path: str
    status: Literal["same", "changed", "new", "obsolete", "broken"]
    patch: str = ""
    error: str | None = None
    text: str = ""  # what `bless` stores


def compare_snapshots(workspace: Workspace, playbook: str, agent: str | None = None) -> Iterator[Snapshot]:
    """Each activity against its snapshot, then the snapshots of activities that are gone."""
    privacy, names = privacy_for(workspace, playbook), activity_names(workspace, playbook)
    folder = paths.child(paths.parent(playbook), f"{FOLDER}/agent-{slug(agent)}" if agent else FOLDER)
    for name in names:
        path, context = f"{folder}/{name}{_ENDING}", activity_context(workspace, playbook, (name,), agent)
        if error := privacy.failure(context, workspace):
            yield Snapshot(name, path, "broken", error=error)
            continue
        text, stored = privacy.public_text(context.parts).rstrip("\n"), _stored(workspace, path)
        if stored is None:
            yield Snapshot(name, path, "new", text=text)
        elif stored == text:
            yield Snapshot(name, path, "same")
        else:
            yield Snapshot(name, path, "changed", patch(privacy.censored(f"{stored}\n\n"), text), text=text)
    for file in disk.list_folder(workspace.absolute(folder)).files:
        name, path = folded(file).removesuffix(_ENDING), f"{folder}/{file}"
        if file.endswith(_ENDING) and name not in names and _HEADER.match(read_generated(workspace, path) or ""):
            yield Snapshot(name, path, "obsolete")


def bless(workspace: Workspace, snapshot: Snapshot) -> None:
    """Make the file agree with the playbook. An activity that does not compile keeps its old snapshot."""
    if snapshot.status == "obsolete":
        write_generated(workspace, snapshot.path, None)
    elif snapshot.status in ("new", "changed"):
        content = f"<!-- playbook-ls snapshot, format {FORMAT} -->\n{snapshot.text}".rstrip("\n") + "\n"
        write_generated(workspace, snapshot.path, content)


def _stored(workspace: Workspace, path: str) -> str | None:
    text = read_generated(workspace, path)
    if text is None:
        return None
    header = _HEADER.match(text)
    if header is None:
        raise PlaybookError(f"{path} is not a snapshot: its first line has changed. Delete it to have it made again.")
    if header[1] != str(FORMAT):
        raise PlaybookError(f"{path} has snapshot format {header[1]}, and this is {FORMAT}. Upgrade playbook-ls.")
    return text[header.end() :].rstrip("\n")
