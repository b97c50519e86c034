"""The real server process, driven by pytest-lsp."""

import asyncio

import pytest
from lsprotocol import types
from pytest_lsp import make_test_lsp_client

from playbook_ls.documents.span import normalized
from tests.support import COMMAND, Project


def capabilities(encoding):
    """A client like Neovim on Linux: it has no file watcher."""
    edits = types.WorkspaceEditClientCapabilities(
        document_changes=True, resource_operations=list(types.ResourceOperationKind)
    )
    items = types.ClientCompletionItemOptions(snippet_support=True, documentation_format=[types.MarkupKind.Markdown])
    return types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        window=types.WindowClientCapabilities(
            work_done_progress=True, show_document=types.ShowDocumentClientCapabilities(support=True)
        ),
        workspace=types.WorkspaceClientCapabilities(
            configuration=True,
            workspace_folders=True,
            workspace_edit=edits,
            file_operations=types.FileOperationClientCapabilities(will_rename=True, did_rename=True),
        ),
        text_document=types.TextDocumentClientCapabilities(
            hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
            completion=types.CompletionClientCapabilities(completion_item=items),
            document_link=types.DocumentLinkClientCapabilities(tooltip_support=True),
            publish_diagnostics=types.PublishDiagnosticsClientCapabilities(related_information=True),
        ),
    )


class Editor:
    def __init__(self, project, client, encoding):
        self.project = project
        self.client = client
        self.texts = {}
        self._codec, self._unit = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}[encoding]
        self._version = 0

    def uri(self, path):
        return (self.project.root / path).as_uri()

    def document(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def position(self, path, line, column):
        text = self.texts[path] if path in self.texts else self.project.read(path)
        return types.Position(line, len(normalized(text).split("\n")[line][:column].encode(self._codec)) // self._unit)

    def range(self, path, span):
        return types.Range(
            self.position(path, span.line, span.column), self.position(path, span.end_line, span.end_column)
        )

    @property
    def at_cursor(self):
        """Keyword arguments for a request at `$0`."""
        return {"text_document": self.document(self.project.cursor[0]), "position": self.position(*self.project.cursor)}

    @property
    def marks(self):
        return [types.Location(self.uri(path), self.range(path, span)) for path, span in self.project.marks]

    def open(self, path, text=None):
        self.texts[path] = self.project.read(path) if text is None else text
        item = types.TextDocumentItem(self.uri(path), "markdown", 0, self.texts[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, path, text, range_=None):
        """Replace the whole buffer, or a range of it."""
        self._version += 1
        if range_:
            change = types.TextDocumentContentChangePartial(range=range_, text=text)
        else:
            change, self.texts[path] = types.TextDocumentContentChangeWholeDocument(text), text
        document = types.VersionedTextDocumentIdentifier(version=self._version, uri=self.uri(path))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, path):
        del self.texts[path]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(path)))

    async def until(self, holds):
        for _ in range(3000):
            if found := holds():
                return found
            await asyncio.sleep(0.01)
        raise AssertionError(f"Waited in vain. Diagnostics: {self.client.diagnostics}")

    async def diagnostics(self, path, *codes):
        """Wait until a file's errors and warnings have exactly these codes, and return them."""

        def complaints():
            return [found for found in self.client.diagnostics[self.uri(path)] if found.severity <= 2]

        await self.until(
            lambda: (
                self.uri(path) in self.client.diagnostics
                and sorted(found.code for found in complaints()) == sorted(codes)
            )
        )
        return complaints()

    async def command(self, name, **argument):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(name, [argument]))


@pytest.fixture
async def editor(project):
    """Starts a server on a fixture string or a `Project`, and opens the file that has the cursor."""
    clients = []

    async def start(fixture, encoding="utf-16", folders=("",)):
        files = fixture if isinstance(fixture, Project) else project(fixture)
        clients.append(client := make_test_lsp_client())
        await client.start_io(*COMMAND, "serve", "--stdio")
        roots = [types.WorkspaceFolder((files.root / name).as_uri(), name) for name in folders]
        await client.initialize_session(types.InitializeParams(capabilities(encoding), workspace_folders=roots))
        session = Editor(files, client, encoding)
        if files.cursor:
            session.open(files.cursor[0])
        return session

    yield start
    for client in clients:
        await client.shutdown_session()
        await client.stop()
