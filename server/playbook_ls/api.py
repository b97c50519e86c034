"""The Python API, for people who build agents. `playbook_ls` exports its names."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.compiler.compile import compile_activities
from playbook_ls.compiler.options import LAST_LAYER, options
from playbook_ls.compiler.texts import headed
from playbook_ls.compiler.tokenizers import count, count_parts
from playbook_ls.documents.span import normalized
from playbook_ls.errors import UsageError
from playbook_ls.references.graph import activities, activity_names
from playbook_ls.workspace.catalog import default_playbook
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace

StrPath = str | os.PathLike[str]


class Activity(Struct, frozen=True):
    """What an agent needs to know to choose an activity."""

    name: str
    description: str
    examples: tuple[str, ...]


class Part(Struct, frozen=True):
    """One file, section or piece of run-time text in a context."""

    source: str
    layer: str
    text: str  # its exact slice of the context, with the line that names its source
    tokenizer: str
    pointer: bool = False
    prefix: bool = False  # in the opening that activities share
    via: tuple[str, ...] = ()  # what brought it in, from the activity down

    @property
    def tokens(self) -> int:
        return count(self.text, self.tokenizer)


class Context(Struct, frozen=True):
    """What an agent is given. It never changes, so it can be kept and shared between threads."""

    activities: tuple[str, ...]
    parts: tuple[Part, ...]
    tokenizer: str
    layers: tuple[str, ...]
    budget: int | None

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    @property
    def prefix(self) -> str:
        """The opening of `text` that comes from `Always`, which a model provider can cache."""
        return "".join(part.text for part in self.parts if part.prefix)

    @property
    def tokens(self) -> int:
        return count_parts([part.text for part in self.parts], self.tokenizer)

    @property
    def prefix_tokens(self) -> int:
        return count_parts([part.text for part in self.parts if part.prefix], self.tokenizer)

    def with_text(self, layer: str, text: str, source: str = "run time") -> "Context":
        """A copy with `text` at the end of a layer, after the prefix. The text is not parsed: it imports nothing."""
        if layer not in self.layers:
            raise UsageError(f"There is no layer `{layer}`. The layers are {', '.join(self.layers)}.")
        if not text.strip():
            return self
        added = Part(source, layer, headed(source, normalized(text).strip("\n")), self.tokenizer)
        parts = sorted(
            (*self.parts, added),
            key=lambda part: (not part.prefix, part.layer == LAST_LAYER, self.layers.index(part.layer)),
        )
        return replace(self, parts=tuple(parts))

    def anthropic_system(self) -> list[Any]:
        """`text` as `system` blocks, with a cache breakpoint at the end of the prefix.

        They are dictionaries, typed `Any` so that type checkers take them for the SDK's own `TextBlockParam`.
        """
        prefix = self.prefix
        blocks: list[Any] = [
            {"type": "text", "text": prefix, "cache_control": {"type": "ephemeral"}},
            {"type": "text", "text": self.text[len(prefix) :]},
        ]
        # The Messages API refuses an empty block.
        return [block for block in blocks if block["text"]]


class Playbook:
    """A playbook on disk. Each call sees the files as they are then, and threads may share it."""

    def __init__(
        self,
        path: StrPath = ".",
        *,
        root: StrPath | None = None,
        allow: Iterable[StrPath] = (),
        include_user: bool = False,
    ) -> None:
        """`path` is a PLAYBOOK.md, or a folder that has one.

        Files are read only from `root` (by default the folder, or the file's folder) and the folders in `allow`.
        `include_user` adds the user's own skills.
        """
        given = Path(path)
        if not given.exists():
            raise UsageError(f"{given} does not exist.")
        # A lone path would be taken letter by letter, and its `/` would allow everything.
        folders = [allow] if isinstance(allow, str | os.PathLike) else allow
        folder = given if given.is_dir() else given.parent
        self._workspace = Workspace(folder if root is None else Path(root), map(Path, folders), include_user)
        self._lock = threading.Lock()
        inner = Workspace(folder)
        found = default_playbook(inner) if given.is_dir() else inner.path_of(given)
        if found is None:
            raise UsageError(f"{given} has no PLAYBOOK.md with an `Activities` heading.")
        self._path = self._workspace.path_of(inner.absolute(found))
        self._refresh()

    @property
    def activities(self) -> dict[str, Activity]:
        """The activities by name, in the playbook's order."""
        with self._lock:
            self._refresh()
            written = activities(self._workspace, self._path)
            return {
                name: Activity(
                    name,
                    phrase.text if (phrase := written[name].description) else "",
                    tuple(example.text for example in written[name].examples),
                )
                for name in activity_names(self._workspace, self._path)
            }

    def compile(self, *activities: str, agent: str | None = None) -> Context:
        """`Always` and these activities: the same text as `playbook-ls compile`.

        Raises `UsageError` for an unknown activity, and `CompileError` if anything would be missing.
        """
        with self._lock:
            self._refresh()
            found = compile_activities(self._workspace, self._path, activities, agent).whole()
            layers = options(self._workspace, self._path).layers
        parts = tuple(
            Part(part.source, part.layer, part.text, found.tokenizer, part.pointer, part.prefix, tuple(part.via))
            for part in found.parts
        )
        return Context(found.activities, parts, found.tokenizer, layers, found.budget)

    def _refresh(self) -> None:
        workspace = self._workspace
        workspace.refresh()
        if isinstance(problem := workspace.settings_or_problem(), str):
            raise UsageError(problem)
        if cause := workspace.document(self._path).unreadable:
            raise UsageError(f"{workspace.label(self._path)} {cause}.")
        if not is_playbook(workspace, self._path):
            raise UsageError(f"{workspace.label(self._path)} is not a PLAYBOOK.md with an `Activities` heading.")
