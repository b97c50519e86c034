"""A first PLAYBOOK.md, drafted from the instruction files that exist."""

import os
import re
from collections.abc import Iterator
from itertools import count
from urllib.parse import quote

from playbook_ls.atomic import write_atomically
from playbook_ls.compiler.compile import compile_nodes
from playbook_ls.compiler.texts import excerpt
from playbook_ls.documents.headings import slug, title
from playbook_ls.errors import UsageError
from playbook_ls.hosts.host import Kind
from playbook_ls.loading.globs import globs_in
from playbook_ls.references.graph import Node, Shape
from playbook_ls.review.privacy import Privacy
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import description, find_named, plugin_of, roles
from playbook_ls.workspace.roles import Role
from playbook_ls.workspace.workspace import Workspace

FILE_NAME = "PLAYBOOK.md"
_KINDS = (Kind.ENTRY, Kind.SKILL, Kind.COMMAND, Kind.AGENT, Kind.RULE)
_EVERY_FILE = {"**", "**/*"}
_LONGEST_DESCRIPTION = 500
_OPENING = """# Playbook

<!--
A draft, with one activity for each file. Merge them into the kinds of work that people ask for, and give each an
`Example:` request. Once agents get these files from the playbook, a host that also loads them sends them twice.
-->

## Always
"""
_STARTER = """### general

Any task in this repository. Replace this with the kinds of work that your agents do.

- Example: explain how this project is laid out

Read the code around a change before you make it, and run the tests afterwards.
"""


def create_playbook(workspace: Workspace) -> str:
    """Write the draft at the root, and return its path. Raises `UsageError` rather than overwrite anything."""
    text = draft_playbook(workspace)
    for name in (*os.listdir(workspace.root), *workspace.buffers):
        if name.lower() == FILE_NAME.lower():
            raise UsageError(f"{name} already exists, and is left as it is.")
    write_atomically(workspace.root / FILE_NAME, text.encode())
    workspace.forget([FILE_NAME, ""])
    return FILE_NAME


def draft_playbook(workspace: Workspace) -> str:
    """Files that would not compile, or that other people do not have, are left out."""
    privacy = Privacy(workspace)
    always: dict[str, str] = {}  # by text, since AGENTS.md and CLAUDE.md are often copies
    sections: list[str] = []
    broken: list[str] = []
    taken = {"", "always", "activities", "playbook"}
    for path, role in _candidates(workspace):
        node = Node(Shape.FILE, path)
        if privacy.is_private(path) or ".local." in paths.name_of(path):
            continue
        if cause := privacy.failure(compile_nodes(workspace, [node]), workspace):
            broken.append(cause.partition("\n")[0].replace(">", "&gt;"))
        elif _applies_always(workspace, path, role):
            always.setdefault(excerpt(workspace, node).text or path, _link(path))
        else:
            taken.add(name := next(name for name in _names(workspace, path, role) if name not in taken))
            sections.append(f"### {name}\n\n{_description(workspace, path, role)}\n\n{_item(workspace, path, role)}\n")
    blocks = [_OPENING, "".join(f"{link}\n" for link in always.values()), "## Activities\n", *(sections or [_STARTER])]
    if broken:
        listed = "".join(f"  {cause}\n" for cause in broken)
        blocks.append(f"<!--\nLeft out, because they do not compile:\n{listed}-->\n")
    return "\n".join(filter(None, blocks))


def _candidates(workspace: Workspace) -> list[tuple[str, Role]]:
    found = [(path, role) for path, role in roles(workspace).items() if role.kind in _KINDS]
    return sorted(found, key=lambda pair: _KINDS.index(pair[1].kind))


def _globs(workspace: Workspace, path: str) -> list[str]:
    document = workspace.document(path)
    return [glob for key in ("paths", "globs", "applyto") for glob in globs_in(document.field(key))]


def _applies_always(workspace: Workspace, path: str, role: Role) -> bool:
    """Whether a host loads the file for every task. A rule that is only published applies to nothing here."""
    if role.kind not in (Kind.ENTRY, Kind.RULE) or all(placement.scope for placement in role.placements):
        return False
    if role.kind is Kind.ENTRY or workspace.document(path).is_set("alwaysApply"):
        return True
    globs = _globs(workspace, path)
    return not _EVERY_FILE.isdisjoint(globs) if globs else any(found.host == "claude" for found in role.placements)


def _scope(role: Role) -> str:
    return role.placements[0].scope if role.placements else ""


def _names(workspace: Workspace, path: str, role: Role) -> Iterator[str]:
    """Names for a file's activity, the best first."""

    def name(*pieces: object) -> str:
        return re.sub(r"[\W_]+", "-", " ".join(map(str, pieces))).strip("-")

    own = f"work in {_scope(role)}" if role.kind is Kind.ENTRY else role.name
    yield slug(name(own))
    yield slug(name(plugin_of(workspace, path) or _scope(role), own))
    yield slug(name(own, role.kind))
    yield from (slug(name(own, role.kind, number)) for number in count(2))


def _description(workspace: Workspace, path: str, role: Role) -> str:
    if role.kind is Kind.ENTRY:
        return _as_paragraph(f"Work on the files in {_scope(role)}/.")
    text = re.split(r"(?:Examples?: *)?(?:\\n)*<example>", description(workspace, path))[0].strip()
    if len(text) > _LONGEST_DESCRIPTION:
        text = text[: text.rfind(". ", 0, _LONGEST_DESCRIPTION) + 1] or text
    headings = workspace.document(path).headings
    text = text or (title(headings[0]) if headings else "") or role.name
    globs = [glob for glob in _globs(workspace, path) if glob not in _EVERY_FILE] if role.kind is Kind.RULE else []
    return _as_paragraph(f"{text.rstrip('.')}. For files that match `{', '.join(globs)}`." if globs else text)


def _as_paragraph(text: str) -> str:
    """Text that starts no block, and holds no link, import or HTML. Code spans are kept."""
    text = re.sub(
        r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|([\\<@`]|\](?=[(:\[]))",
        lambda found: f"\\{found[2]}" if found[2] else found[0],
        " ".join(text.split()),
    )
    return re.sub(r"^(?:\d+(?=[.)])|(?=[-+*#>=~_|]))", r"\g<0>\\", text)


def _item(workspace: Workspace, path: str, role: Role) -> str:
    by_name = role.kind is Kind.SKILL and re.fullmatch(r"[\w-]+", role.name)
    return f"- Skill: {role.name}" if by_name and find_named(workspace, role.name, FILE_NAME) == path else _link(path)


def _link(path: str) -> str:
    text = re.sub(r"[\\\[\]<>*_`&]", r"\\\g<0>", " ".join(path.split()))
    return f"- [{text}]({_url(path)})"


def _url(path: str) -> str:
    return re.sub(r"[^\w./-]", lambda found: quote(found[0]), path)
