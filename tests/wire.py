"""LSP as raw bytes, for what a well-behaved client cannot send, and for timing."""

import json
import os
import queue
import subprocess
import threading


class Wire:
    def __init__(self, command, root, env=None, process_id=None):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, cwd=root, env=os.environ | (env or {}), **pipes)
        self.root = root
        self._inbox = queue.SimpleQueue()
        self._count = 0
        threading.Thread(target=self._listen, daemon=True).start()
        edits = {"documentChanges": True, "resourceOperations": ["create", "rename"]}
        folders = [{"uri": root.as_uri(), "name": root.name}]
        start = {"processId": process_id, "rootUri": root.as_uri(), "workspaceFolders": folders}
        self.ask("initialize", start | {"capabilities": {"workspace": {"workspaceEdit": edits}}})
        self.tell("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _listen(self):
        headers = {}
        for line in self.process.stdout:
            if line.strip():
                name, _, value = line.partition(b":")
                headers[name.lower()] = value
            else:
                self._inbox.put(json.loads(self.process.stdout.read(int(headers[b"content-length"]))))

    def send(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n" % len(body) + body)
        self.process.stdin.flush()

    def tell(self, method, params, **more):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def until(self, holds, seconds=120):
        while not holds(message := self._inbox.get(timeout=seconds)):
            pass
        return message

    def start(self, method, params):
        self._count += 1
        self.tell(method, params, id=self._count)
        return self._count

    def reply(self, number):
        return self.until(lambda message: message.get("id") == number and "method" not in message)

    def ask(self, method, params):
        return self.reply(self.start(method, params))

    def document(self, path):
        return {"uri": (self.root / path).as_uri()}

    def open(self, path, text):
        item = self.document(path) | {"languageId": "markdown", "version": 0, "text": text}
        self.tell("textDocument/didOpen", {"textDocument": item})

    def change(self, path, change):
        """Returns the new version."""
        self._count += 1
        document = self.document(path) | {"version": self._count}
        self.tell("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        return self._count

    def diagnostics(self, path, holds=lambda published: True):
        """Wait for a file's next `publishDiagnostics` for which `holds`."""
        uri = self.document(path)["uri"]

        def wanted(message):
            is_ours = message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == uri
            return is_ours and holds(message["params"])

        return self.until(wanted)["params"]["diagnostics"]

    def megabytes(self):
        """The server's resident memory."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024
