"""The quick fixes for a broken reference."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.edits import Change, Fix, replacing
from playbook_ls.hosts.host import Kind
from playbook_ls.references.homes import home_of
from playbook_ls.references.nearest import likely_origins
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import files_of
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_SKILL_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def change_to(path: str, reference: Reference, text: str, safe: bool = False) -> Fix:
    """Write `text` in place of a reference, escaped as its form needs."""
    written = text.replace(" ", "\\ ") if reference.form is Form.IMPORT else text
    if reference.form is Form.LINK:
        written = re.sub(r"[ ()%<>?]", lambda found: quote(found[0]), text)
    return replacing(f"Change to `{text}`", path, reference.span, written, safe)


def creations(workspace: Workspace, source: str, reference: Reference) -> Iterator[Fix]:
    """Create the missing Markdown file or skill, where the reference will find it."""
    path = (
        _new_skill(workspace, source, reference)
        if reference.form is Form.NAME
        else _new_file(workspace, source, reference)
    )
    if path is None or paths.is_outside(path) or locate(workspace, path):
        return
    # A symlink on the way could lead out of the workspace.
    above = next(filter(None, (locate(workspace, folder) for folder in paths.folders_above(path))))
    if paths.is_outside(above.path) or not above.is_folder:
        return
    is_skill = paths.name_of(path) == "SKILL.md"
    name = paths.name_of(paths.parent(path)) if is_skill else paths.name_of(path).partition(".")[0]
    text = f"# {re.sub('[-_]', ' ', name).capitalize()}\n"
    if is_skill:
        text = f"---\nname: {name}\ndescription:\n---\n\n{text}"
    yield Fix(f"Create the skill `{name}`" if is_skill else f"Create `{path}`", Change(new_files=((path, text),)))


def _new_file(workspace: Workspace, source: str, reference: Reference) -> str | None:
    target, home = reference.target.replace("\\", "/"), home_of(workspace, paths.parent(source))
    if not paths.is_markdown(target):
        return None
    origin = likely_origins(workspace, source, reference, home)[0]
    rest = target[len(origin.prefix) :]
    if reference.form is Form.PATH and not reference.declared and not origin.prefix and rest[0] != ".":
        # From the first folder that has the start of the path, or else from the skill's.
        bases = home.own if home.skill is not None and "skills/" not in rest else home.bases
        having = (base for base in bases if rest.partition("/")[0] in workspace.listing(base).folders)
        return workspace.join(next(having, home.skill if home.skill in bases else "") or "", rest)
    return workspace.join(origin.folder, rest)


def _new_skill(workspace: Workspace, source: str, reference: Reference) -> str | None:
    if reference.cues & Cue.AGENT or not _SKILL_NAME.fullmatch(reference.target) or not workspace.indexed:
        return None
    own = home_of(workspace, paths.parent(source)).skill
    others = (paths.parent(path) for path in files_of(workspace, Kind.SKILL) if path.endswith("/SKILL.md"))
    sibling = own or next((folder for folder in others if not paths.is_outside(folder)), None)
    return paths.child(paths.parent(sibling) if sibling else ".claude/skills", f"{reference.target}/SKILL.md")
