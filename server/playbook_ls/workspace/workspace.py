"""One folder of instructions: its files on disk, the editor's unsaved buffers over them, and the memo."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from playbook_ls.documents.document import Document
from playbook_ls.documents.span import normalized
from playbook_ls.errors import UnreadableError, UsageError
from playbook_ls.hosts import USER_FOLDERS
from playbook_ls.workspace import disk, paths
from playbook_ls.workspace.memo import Memo, compared
from playbook_ls.workspace.settings import PROJECT_FILE, Settings, read_settings, user_settings
from playbook_ls.workspace.store import Stored, parse_file

if TYPE_CHECKING:
    from playbook_ls.documents.parse import Parser

BUILT_IN_SKILLS = (Path(__file__).resolve().parents[1] / "builtin_skills").as_posix()


class StillIndexing(Exception):
    """The answer needs the whole workspace, which the language server is still reading."""


class Workspace:
    def __init__(self, root: Path, allow: Iterable[Path] = (), include_user: bool = False) -> None:
        """`allow` names folders outside the root that may be read. `include_user` adds the user's own files."""
        self.root = root.resolve()
        self.include_user = include_user
        self.indexed = True
        self.only_host_folders = False  # for a root, such as a home folder, that is too large to search
        self.memo = Memo(self)
        self.buffers: dict[str, str] = {}
        self.stored: dict[str, Stored] = {}
        self.stamps: dict[str, disk.Stamp] = {}
        self._allow = [folder.expanduser().resolve() for folder in allow]
        self._parsers: dict[str, Parser] = {}
        self._prefix = self.root.as_posix().rstrip("/") + "/"

    # Paths

    def absolute(self, path: str) -> str:
        return path if paths.is_outside(path) else self._prefix + path

    def path_of(self, file: str | Path) -> str:
        """The workspace path of a file as the system names it, symlinks resolved."""
        return self._inside_if_possible(Path(os.path.realpath(file)).as_posix())

    def join(self, folder: str, written: str) -> str:
        """The workspace path of `written` as seen from `folder`, symlinks not yet resolved."""
        written = written.replace("\\", "/")
        if written.startswith("~/"):
            written = Path.home().as_posix() + written[1:]
        path = posixpath.normpath(written if paths.is_outside(written) else paths.child(folder, written))
        if path.startswith(("..", "/")) or path[1:2] == ":":
            return self._inside_if_possible(posixpath.normpath(self.absolute(path)))
        return "" if path == "." else path

    def _inside_if_possible(self, path: str) -> str:
        inside = os.path.normcase(f"{path}/").startswith(os.path.normcase(self._prefix))
        return path[len(self._prefix) :] if inside else path

    def label(self, path: str) -> str:
        """A path as it is shown: the same on every machine."""
        if not paths.is_outside(path):
            return path
        if paths.is_within(path, BUILT_IN_SKILLS):
            return "built-in" + path.removeprefix(BUILT_IN_SKILLS)
        home = Path.home().resolve().as_posix()
        if path.startswith(f"{home}/.") or path[:2] != self._prefix[:2]:
            return "~" + path.removeprefix(home) if paths.is_within(path, home) else path
        return paths.relative(path, self._prefix)

    def may_read(self, path: str) -> bool:
        # Git's own files are no part of the project, and in CI they hold a token.
        if ".git/" in path and "/.git/" in f"/{path}":
            return path.endswith(".git/info/exclude")
        if not paths.is_outside(path) or paths.is_within(path, BUILT_IN_SKILLS):
            return True
        # The hosts' folders hold credentials too, so only their Markdown counts as the user's instructions.
        personal = self._user_folders if self.include_user and paths.is_markdown(path) else []
        return any(paths.is_within(path, folder) for folder in (*self._allowed_folders, *personal))

    def access(self) -> list[str]:
        """Everything besides the files that a result can depend on."""
        return [str(Path.home()), str(self.include_user), *self._allowed_folders]

    @cached_property
    def _allowed_folders(self) -> list[str]:
        configured = [(Path.home() / Path(folder).expanduser()).resolve() for folder in user_settings().allow]
        return [folder.as_posix() for folder in (*self._allow, *configured)]

    @cached_property
    def _user_folders(self) -> list[str]:
        folders = [Path.home() / name for name in USER_FOLDERS]
        linked = [entry for folder in folders for depth in ("*", "*/*", "skills/*/*") for entry in folder.glob(depth)]
        return [path.resolve().as_posix() for path in (*folders, *filter(Path.is_symlink, linked))]

    # Reading

    def observe(self, path: str) -> disk.Stamp:
        """Make the running function depend on a file or a folder. Call it before reading."""
        self.memo.depend_on(("file", path))
        if path not in self.stamps:
            self.stamps[path] = disk.stamp(self.absolute(path))
        return self.stamps[path]

    @compared
    def listing(self, folder: str) -> disk.Listing:
        """A folder's entries, with the buffers that have never been saved."""
        self.observe(folder)
        listing = disk.list_folder(self.absolute(folder))
        for path in self.buffers:
            if paths.is_within(path, folder) and path != folder:
                name, slash, _ = path[len(folder) :].lstrip("/").partition("/")
                (listing.folders if slash else listing.files).setdefault(name)
        files, folders = dict.fromkeys(sorted(listing.files)), dict.fromkeys(sorted(listing.folders))
        return disk.Listing(files, folders, listing.links, listing.gap)

    def is_folder(self, absolute: str) -> bool:
        return os.path.isdir(absolute)

    def raw_text(self, path: str) -> str:
        """The buffer, or else the file, exactly as it is. Raises `UnreadableError`."""
        self.observe(path)
        if path in self.buffers:
            return self.buffers[path]
        if not self.may_read(path):
            raise UnreadableError("is outside the workspace")
        return disk.read_text(self.absolute(path))

    def lines(self, path: str) -> list[str]:
        """The lines that spans refer to; none if the file is unreadable. Not kept: each call reads."""
        try:
            return normalized(self.raw_text(path)).split("\n")
        except UnreadableError:
            return []

    @compared
    def document(self, path: str) -> Document:
        stamp = self.observe(path)
        if not self.may_read(path):
            return Document(unreadable="is outside the workspace")
        if not paths.is_markdown(path):
            return Document()
        if path in self.buffers:
            return self._parsers[path].parse(self.buffers[path])
        if stamp is None or path not in self.stored or self.stored[path].stamp != stamp:
            self.stored[path] = parse_file(self.absolute(path))
        return self.stored[path].unpack()

    @compared
    def settings_or_problem(self) -> Settings | str:
        self.observe(PROJECT_FILE)
        try:
            return read_settings(self.root / PROJECT_FILE, Settings)
        except UsageError as error:
            return str(error)

    def settings(self) -> Settings:
        """The project's settings, or the defaults while that file is broken."""
        settings = self.settings_or_problem()
        return Settings() if isinstance(settings, str) else settings

    def require_index(self) -> None:
        """Call this before looking at every file."""
        if not self.indexed:
            raise StillIndexing

    # Changing

    def edit(self, path: str, text: str) -> None:
        """Lay an editor's buffer over a file."""
        from playbook_ls.documents.parse import Parser

        opened = path not in self.buffers
        if opened:
            self._parsers[path] = Parser(paths.is_named_playbook(path))
        self.buffers[path] = text
        self.forget([path, *paths.folders_above(path)] if opened else [path])

    def close(self, path: str) -> None:
        if self.buffers.pop(path, None) is not None:
            del self._parsers[path]
            self.forget([path, *paths.folders_above(path)])

    def changes_on_disk(self, among: Iterable[str] | None = None) -> Iterator[str | None]:
        """Look at everything that has been read, or only at `among`; yield its path if it changed, else None."""
        for path in list(self.stamps if among is None else among):
            yield None if disk.is_current(self.absolute(path), self.stamps.get(path)) else path

    def refresh(self) -> None:
        """Take in what has changed on disk."""
        self.forget([path for path in self.changes_on_disk() if path is not None])

    def forget(self, changed: list[str]) -> None:
        for path in changed:
            self.stamps.pop(path, None)
        self.memo.invalidate(("file", path) for path in changed)
