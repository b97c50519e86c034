"""What plugin manifests and marketplaces say. A file that is not valid JSON says nothing."""

from typing import Any

import msgspec

from playbook_ls.hosts import HOSTS, PLUGIN_MANIFESTS
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_PLUGINS = [(host, host.plugins) for host in HOSTS.values() if host.plugins]
_FIRST_NAMES = {manifest.partition("/")[0] for manifest in PLUGIN_MANIFESTS}
_MANIFEST_FOLDERS = tuple(f"/{paths.parent(manifest)}" for manifest in PLUGIN_MANIFESTS if "/" in manifest)


class Manifest(msgspec.Struct, frozen=True):
    """One host's view of a plugin: its manifest, or its entry in a marketplace."""

    host: Host
    path: str
    name: str
    listed: dict[Kind, tuple[str, ...]]  # the files and folders that it names, as workspace paths


def read_data(workspace: Workspace, path: str) -> dict[str, Any] | None:
    """The object in a JSON or TOML file. None if there is no such file."""
    found = locate(workspace, path)
    if found is None or found.is_folder:
        return None
    text = "\n".join(workspace.lines(found.path))
    try:
        data = msgspec.toml.decode(text) if path.endswith(".toml") else msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def texts(value: object) -> tuple[str, ...]:
    """The strings of a value that may be one or a list."""
    return tuple(item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item)


@compared
def manifests(workspace: Workspace, folder: str) -> tuple[Manifest, ...]:
    """What makes a folder the root of a plugin; nothing if it is none."""
    # The `plugin.json` in `.claude-plugin` is the manifest of the folder above.
    if f"/{folder}".endswith(_MANIFEST_FOLDERS):
        return ()
    listing = workspace.listing(folder)
    own = [
        _manifest(workspace, host, paths.child(folder, name), folder, data)
        for host, plugins in (_PLUGINS if any(n in listing.folders or n in listing.files for n in _FIRST_NAMES) else ())
        for name in plugins.manifests
        if (data := read_data(workspace, paths.child(folder, name))) is not None
    ]
    return (*own, *_marketplace_entries(workspace).get(folder, ()))


@compared
def _marketplace_entries(workspace: Workspace) -> dict[str, list[Manifest]]:
    """The plugins that the marketplaces at the root offer from this repository, by folder."""
    found: dict[str, list[Manifest]] = {}
    for host, plugins in _PLUGINS:
        data = (plugins.marketplace and read_data(workspace, plugins.marketplace)) or {}
        entries, metadata = data.get("plugins"), data.get("metadata")
        base = "".join(texts(metadata.get("pluginRoot"))) if isinstance(metadata, dict) else ""
        for entry in entries if isinstance(entries, list) else ():
            if isinstance(entry, dict) and isinstance(source := entry.get("source"), str):
                folder = workspace.join("" if source.startswith(".") else workspace.join("", base), source)
                found.setdefault(folder, []).append(_manifest(workspace, host, plugins.marketplace, folder, entry))
    return found


def _manifest(workspace: Workspace, host: Host, path: str, folder: str, data: dict[str, Any]) -> Manifest:
    assert host.plugins
    listed = {
        place.kind: tuple(workspace.join(folder, written) for written in texts(data[place.folder]))
        for place in host.plugins.locations
        if texts(data.get(place.folder))
    }
    return Manifest(host, path, "".join(texts(data.get("name"))), listed)
