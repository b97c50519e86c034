"""Where a host's cap cuts a file."""

from msgspec import Struct

from playbook_ls.documents.span import normalized
from playbook_ls.errors import UnreadableError
from playbook_ls.hosts.host import Cap, Host, Kind
from playbook_ls.loading.places import candidates
from playbook_ls.loading.readers import setting
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace


class Cut(Struct, frozen=True):
    cap: Cap
    limit: int  # the cap's, or what the project's settings make it
    size: int  # of the file, in the cap's unit
    room: int  # what is left for it
    before: tuple[str, ...]  # the files that took the rest
    line: int  # where the lost text starts
    column: int

    def describe(self, host: Host) -> str:
        """What happens, as the end of a sentence about the file."""
        cap, title = self.cap, f"{host.title}, {self.cap.where}," if self.cap.where else host.title
        if cap.skips:
            return f"is not loaded: {title} skips a file of over {self.limit:,} {cap.unit}"
        limit = (
            f"{title} takes at most {self.limit:,} {cap.unit}" + " of all these files from the root down" * cap.shared
        )
        if not self.room:
            return f"is not loaded: {limit}, and those above have used that up"
        return f"loses its last {self.size - self.room:,} {cap.unit}, from line {self.line + 1} on: {limit}"


def _measured(workspace: Workspace, path: str, kind: Kind, unit: str) -> tuple[int, str | bytes]:
    """The line at which a cap starts to count, and what it counts. An agent's frontmatter is free."""
    try:
        text = workspace.raw_text(path)
    except UnreadableError:
        return 0, ""
    first = workspace.document(path).first_body_line if kind is Kind.AGENT else 0
    text = normalized(text).split("\n", first)[-1] if first else text
    return first, text.encode(errors="replace") if unit == "bytes" else text


@compared
def _size(workspace: Workspace, path: str, kind: Kind, unit: str) -> int:
    return len(_measured(workspace, path, kind, unit)[1])


def _may_exceed(workspace: Workspace, path: str, room: int) -> bool:
    """Most files are too small for any cap, and that can be told without reading them."""
    stamp = workspace.observe(path)
    if path in workspace.buffers:
        return 4 * len(workspace.buffers[path]) > room
    return not stamp or stamp[2] > room


def cut(workspace: Workspace, host: Host, kind: Kind, path: str, scope: str) -> Cut | None:
    """How a host cuts the file that it finds in `scope`. None if it takes all of it."""
    cap = host.caps.get(kind)
    if cap is None or (cap.shared and paths.is_outside(scope)):
        return None
    chosen = setting(workspace, cap.setting) if cap.setting else None
    room = limit = max(chosen, 0) if isinstance(chosen, int) else cap.limit
    before: list[str] = []
    if cap.shared and scope:
        found = (each for each in candidates(workspace, host, scope, kind) if not each.hidden_by)
        before = [each.path for each in found if each.scope != scope and not paths.is_outside(each.scope)]
        room = max(limit - sum(_size(workspace, other, kind, cap.unit) for other in before), 0)
    if not _may_exceed(workspace, path, room):
        return None
    first, content = _measured(workspace, path, kind, cap.unit)
    if not content[room:].strip():
        return None
    kept = content[: 0 if cap.skips else room]
    lines = normalized(kept if isinstance(kept, str) else kept.decode(errors="ignore")).split("\n")
    return Cut(cap, limit, len(content), len(kept), tuple(before), first + len(lines) - 1, len(lines[-1]))
