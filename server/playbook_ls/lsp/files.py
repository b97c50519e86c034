"""From the editor's URIs to files in folders, and back."""

import os
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from playbook_ls.documents.span import Span
from playbook_ls.errors import UnreadableError
from playbook_ls.hosts import HOST_FOLDERS
from playbook_ls.lsp.folder import Editor, Folder
from playbook_ls.lsp.positions import Positions
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace


class Buffer:
    """An open file. One file may be open under several URIs, through symlinks."""

    def __init__(self, uri: str, real: str, text: str, version: int) -> None:
        self.uri = uri
        self.real = real
        self.text = text
        self.version = version


class File:
    """A file as a request sees it. Do not keep one beyond the request."""

    def __init__(self, files: "Files", folder: Folder, path: str) -> None:
        self.folder = folder
        self.workspace: Workspace = folder.workspace
        self.path = path
        self._files = files

    def other(self, path: str) -> "File":
        """Another file of the same workspace."""
        return File(self._files, self.folder, path)

    @cached_property
    def buffers(self) -> list[Buffer]:
        real = self.workspace.absolute(self.path)
        return [buffer for buffer in self._files.buffers.values() if buffer.real == real]

    @property
    def version(self) -> int | None:
        return self.buffers[0].version if self.buffers else None

    @cached_property
    def uri(self) -> str:
        return self.buffers[0].uri if self.buffers else uri_of(self.folder.location / self.path)

    @cached_property
    def positions(self) -> Positions:
        try:
            text = self.workspace.raw_text(self.path)
        except UnreadableError:
            text = ""
        return Positions(text, self._files.encoding, bom=bool(self.buffers) and text.startswith("\ufeff"))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri, self.positions.range(span))


def uri_of(file: Path) -> str:
    return from_fs_path(str(file)) or file.as_uri()


def location_of(uri: str) -> Path | None:
    location = to_fs_path(uri)
    return Path(location) if location else None


class Files:
    def __init__(self, editor: Editor) -> None:
        self.encoding = "utf-16"
        self.folders: list[Folder] = []
        self.buffers: dict[str, Buffer] = {}
        self._editor = editor

    def add_folder(self, location: Path, lone: bool = False) -> Folder:
        self.folders.append(folder := Folder(location, self._editor, lone))
        for buffer in self.buffers.values():
            if (path := _path_in(folder, buffer.real)) is not None:
                folder.edit(path, buffer.text)
        return folder

    def remove_folder(self, folder: Folder) -> None:
        folder.stop()
        self.folders.remove(folder)

    def real(self, uri: str) -> str | None:
        if buffer := self.buffers.get(uri):
            return buffer.real
        location = location_of(uri)
        return Path(os.path.realpath(location)).as_posix() if location else None

    def holders(self, real: str) -> list[File]:
        """The file in each folder that holds it. Workspace folders come first, the innermost of them first."""
        found = [File(self, folder, path) for folder in self.folders if (path := _path_in(folder, real)) is not None]
        return sorted(found, key=lambda file: (file.folder.lone, len(file.path)))

    def get(self, uri: str) -> File | None:
        """None for what is no file, or lies in no folder."""
        real = self.real(uri)
        return next(iter(self.holders(real)), None) if real else None

    def update(self, buffer: Buffer) -> None:
        self.buffers[buffer.uri] = buffer
        holders = self.holders(buffer.real)
        for file in holders:
            file.folder.edit(file.path, buffer.text)
        if not holders and (root := _root_for_lone_file(Path(buffer.real))):
            self.add_folder(root, lone=True)

    def close(self, buffer: Buffer) -> None:
        del self.buffers[buffer.uri]
        for file in self.holders(buffer.real):
            if file.buffers:
                file.folder.edit(file.path, file.buffers[0].text)
            else:
                file.folder.close(file.path)


def _path_in(folder: Folder, real: str) -> str | None:
    path = folder.workspace.join("", real)
    return None if paths.is_outside(path) else path


def _root_for_lone_file(file: Path) -> Path | None:
    """The project around an instruction file that lies in no workspace folder; None for any other file."""
    root = next((folder for folder in file.parents if (folder / ".git").exists() and folder != Path.home()), None)
    root = root or next((folder.parent for folder in file.parents if folder.name in HOST_FOLDERS), None)
    root = root or next((folder for folder in file.parents if (folder / "SKILL.md").exists()), file.parent)
    probe = Workspace(root)
    probe.indexed = False
    return root if paths.is_named_playbook(file.name) or role(probe, probe.path_of(file)) else None
