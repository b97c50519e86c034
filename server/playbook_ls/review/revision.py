"""A workspace as it was at a git revision, read from git's objects. Nothing is checked out."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from playbook_ls.documents.document import Document
from playbook_ls.documents.parse import parse
from playbook_ls.errors import UnreadableError, UsageError
from playbook_ls.review.git import GitError, git, start_git
from playbook_ls.workspace import disk, paths
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.settings import PROJECT_FILE, Settings
from playbook_ls.workspace.workspace import Workspace

_LINK, _SUBMODULE = "120000", "160000"
_MAX_LINKS = 40
_UNKNOWN = "git knows no such revision. In a shallow clone, fetch it first"
_RANGE = "the work tree is compared with one revision, not a range. `git merge-base` gives where a branch began"


class _Blob(msgspec.Struct, frozen=True):
    repository: str  # the folder of its submodule, or ""
    name: str
    is_link: bool


@contextmanager
def at_revision(current: Workspace, ref: str, is_private: Callable[[str], bool]) -> Iterator[Workspace]:
    """Private files that git does not have are taken from the disk, so that they make no difference.

    Compile `current` first.
    """
    try:
        name = git(current.root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref).strip()
        blobs = dict(_blobs(current.root, "", name))
    except GitError as error:
        cause = str(error) or (_RANGE if ".." in ref else _UNKNOWN)
        raise UsageError(f"Cannot read `{ref}`: {cause}.") from None
    with ExitStack() as processes:
        yield _Revision(current, blobs, is_private, processes)


def _blobs(root: Path, repository: str, revision: str) -> Iterator[tuple[str, _Blob]]:
    for line in git(root / repository, "ls-tree", "-r", "-z", revision).split("\0")[:-1]:
        about, _, name = line.partition("\t")
        (mode, _, blob), path = about.split(), paths.child(repository, name)
        if mode != _SUBMODULE:
            yield path, _Blob(repository, blob, mode == _LINK)
        elif (root / path / ".git").exists():
            # Without that commit its files are missing, and what needs them says so.
            with suppress(GitError):
                yield from _blobs(root, path, blob)


class _Revision(Workspace):
    def __init__(
        self, current: Workspace, blobs: dict[str, _Blob], is_private: Callable[[str], bool], processes: ExitStack
    ) -> None:
        super().__init__(current.root, current._allow, current.include_user)
        self._current = current
        self._blobs = blobs
        self._is_private = is_private
        self._processes = processes
        self._readers: dict[str, subprocess.Popen[bytes]] = {}
        self._children: dict[str, set[str]] = {"": set()}
        for path in blobs:
            for folder in paths.folders_above(path):
                self._children.setdefault(folder, set()).add(path)
                path = folder

    def _is_on_disk(self, path: str) -> bool:
        return (
            path not in self._blobs
            and path not in self._children
            and (paths.is_outside(path) or self._is_private(path))
        )

    def _is_link(self, path: str) -> bool:
        return path in self._blobs and self._blobs[path].is_link

    def observe(self, path: str) -> disk.Stamp:
        inside = self.join("", path) if paths.is_outside(path) else path
        if self._is_on_disk(inside):
            return super().observe(path)
        return None if inside in self._blobs or inside in self._children else ()

    def is_folder(self, absolute: str) -> bool:
        inside = self.join("", absolute)
        return super().is_folder(absolute) if self._is_on_disk(inside) else inside in self._children

    def path_of(self, file: str | Path) -> str:
        """Symlinks are resolved as they were."""
        path = self.join("", Path(file).as_posix())
        for _ in range(_MAX_LINKS):
            link = next(filter(self._is_link, (path, *paths.folders_above(path))), None)
            if link is None:
                return super().path_of(self.absolute(path)) if self._is_on_disk(path) else path
            written = self._content(self._blobs[link]).decode(errors="replace")
            path = self.join(paths.parent(link), written + path[len(link) :])
        return f"{path}/loop"  # nothing is below a link

    @derived
    def listing(self, folder: str) -> disk.Listing:
        now = disk.list_folder(self.absolute(folder))
        if self._is_on_disk(folder):
            return now
        # Only what today's compile used: the old `.gitignore` may not keep the rest out of a linked folder.
        used = (name for name in (*now.files, *now.folders) if paths.child(folder, name) in self._current.stamps)
        private = filter(self._is_on_disk, (paths.child(folder, name) for name in (*used, *now.links)))
        listing = disk.Listing()
        for path in sorted({*self._children.get(folder, ()), *private}):
            name, on_disk = paths.name_of(path), self._is_on_disk(path)
            if name in now.links if on_disk else self._is_link(path):
                listing.links[name] = self.absolute(self.path_of(self.absolute(path)))
            else:
                (listing.folders if self.is_folder(self.absolute(path)) else listing.files)[name] = None
        return listing

    def raw_text(self, path: str) -> str:
        if self._is_on_disk(path):
            return super().raw_text(path)
        if path not in self._blobs:
            raise UnreadableError("is not in that revision")
        return disk.decode(self._content(self._blobs[path]))

    @derived
    def document(self, path: str) -> Document:
        try:
            return self._parsed(path, self.raw_text(path)) if paths.is_markdown(path) else Document()
        except UnreadableError as error:
            return Document(unreadable=str(error))

    def _parsed(self, path: str, text: str) -> Document:
        """Most files are as they were, and have just been parsed."""
        with suppress(UnreadableError):
            if path in self._current.stamps and text == self._current.raw_text(path):
                return self._current.document(path)
        return parse(text, paths.is_named_playbook(path))

    @derived
    def settings_or_problem(self) -> Settings | str:
        try:
            return msgspec.toml.decode("\n".join(self.lines(PROJECT_FILE)), type=Settings)
        except (msgspec.DecodeError, RecursionError) as error:
            return str(error)

    def _content(self, blob: _Blob) -> bytes:
        if blob.repository not in self._readers:
            process = start_git(self.root / blob.repository, "cat-file", "--batch", errors=subprocess.DEVNULL)
            self._readers[blob.repository] = self._processes.enter_context(process)
        reader = self._readers[blob.repository]
        assert reader.stdin
        assert reader.stdout
        reader.stdin.write(f"{blob.name}\n".encode())
        reader.stdin.flush()
        size = reader.stdout.readline().rpartition(b" ")[2].strip()
        if not size.isdigit():
            raise GitError("This clone lacks files of that revision, and nothing is fetched. Use a full clone.")
        return reader.stdout.read(int(size) + 1)[:-1]
