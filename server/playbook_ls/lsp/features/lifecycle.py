"""Workspace folders, settings and changes on disk."""

from contextlib import suppress
from typing import Any

import msgspec
from lsprotocol import types

from playbook_ls.lsp.files import location_of
from playbook_ls.lsp.server import EditorSettings, Server
from playbook_ls.lsp.transport import is_alive

_SECTION = "playbook"


def register(server: Server) -> None:
    files = server.files

    def add_folder(uri: str | None) -> None:
        location = location_of(uri) if uri else None
        if location and not any(folder.location == location and not folder.lone for folder in files.folders):
            files.add_folder(location)

    def apply_settings(section: object) -> None:
        with suppress(msgspec.ValidationError):
            server.settings = msgspec.convert(section or {}, EditorSettings)
            server.client.changed()

    def fetch_settings() -> None:
        if server.client.supports("workspace.configuration"):
            request = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
            server.workspace_configuration(request, lambda sections: apply_settings(sections and sections[0]))

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        if not is_alive(params.process_id):
            server.process_id = None  # an editor outside our container has an id that means nothing here
        encoding = server.workspace.position_encoding
        files.encoding = types.PositionEncodingKind(encoding or files.encoding).value
        options = params.initialization_options
        server.client.wants_changes = isinstance(options, dict) and options.get("notifyChanges") is True

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        for uri in [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]:
            add_folder(uri)
        fetch_settings()
        if server.client.supports("workspace.did_change_watched_files.dynamic_registration"):
            watchers = [types.FileSystemWatcher("**/{*.md,*.mdc,.cursorrules,.gitignore,.playbook-ls.toml}")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configuration_changed(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and _SECTION in params.settings:
            apply_settings(params.settings[_SECTION])
        else:
            fetch_settings()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = [location_of(folder.uri) for folder in params.event.removed]
        for folder in [folder for folder in files.folders if folder.location in removed]:
            files.remove_folder(folder)
            server.client.withdraw(folder)
        for added in params.event.added:
            add_folder(added.uri)
        for buffer in list(files.buffers.values()):
            files.update(buffer)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def disk_changed(_: Any) -> None:
        for folder in files.folders:
            folder.look_at_disk()
