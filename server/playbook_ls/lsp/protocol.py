"""Where pygls's handling of messages is not enough."""

from typing import TYPE_CHECKING, Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.language_server import lsp_method

from playbook_ls.lsp.files import Buffer
from playbook_ls.lsp.positions import changed

if TYPE_CHECKING:
    from playbook_ls.lsp.server import Server


class Protocol(LanguageServerProtocol):
    """Keeps the buffers itself: pygls also ends lines at U+2028, and would apply changes to the wrong line."""

    _server: "Server"

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        files, document = self._server.files, params.text_document
        if real := files.real(document.uri):
            files.update(Buffer(document.uri, real, _whole_characters(document.text), document.version))

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        files = self._server.files
        if buffer := files.buffers.get(params.text_document.uri):
            for change in params.content_changes:
                buffer.text = _whole_characters(changed(buffer.text, change, files.encoding))
            buffer.version = params.text_document.version
            files.update(buffer)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if buffer := self._server.files.buffers.get(params.text_document.uri):
            self._server.files.close(buffer)

    def notify_plainly(self, method: str, params: dict[str, Any]) -> None:
        """For large messages that are sent often: msgspec writes them faster than `json`."""
        body = msgspec.json.encode({"jsonrpc": "2.0", "method": method, "params": params})
        assert self.writer
        self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls drops a malformed request, and the client would wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "method" in data and isinstance(data.get("id"), (int, str)):
                self._send_response(data["id"], error=error.to_response_error())
            raise


def _whole_characters(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no encoder takes."""
    return text if text.isascii() else text.encode(errors="replace").decode()
