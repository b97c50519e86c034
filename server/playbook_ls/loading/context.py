"""What a host loads for work on a file, as if it were started in that file's folder."""

from playbook_ls.compiler.context import Chain, Context, Part
from playbook_ls.compiler.options import options
from playbook_ls.compiler.texts import headed
from playbook_ls.documents.reference import Reference
from playbook_ls.errors import UnreadableError, UsageError
from playbook_ls.hosts import HOSTS
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.loading.caps import cut
from playbook_ls.loading.globs import matches, rule_globs
from playbook_ls.loading.imports import Miss, follow, imports
from playbook_ls.loading.listing import entry, offered_skills
from playbook_ls.loading.places import Candidate, candidates, file_at, scopes
from playbook_ls.loading.readers import is_used, readers
from playbook_ls.loading.texts import loaded_text
from playbook_ls.references.graph import Node, Shape, label
from playbook_ls.workspace import paths
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_MISSES = {
    Miss.MISSING: "it does not exist",
    Miss.WRONG_CASE: "its letter case is wrong, so it loads only on a file system that ignores case",
    Miss.PUNCTUATED: "{host} takes the punctuation after it as part of the path",
    Miss.OUTSIDE: "it is outside the workspace, and was not read",
    Miss.FROM_HOME: "{host} does not take `~/` as an import",
    Miss.TOO_DEEP: "{host} follows imports only {hops} deep",
}


def host_context(workspace: Workspace, path: str, host: str) -> Context:
    """`path` is a file, which need not exist yet, or a folder. Needs no index."""
    if host not in HOSTS:
        raise UsageError(f"There is no host `{host}`. Choose one of {', '.join(HOSTS)}.")
    if paths.is_outside(path):
        raise UsageError(f"{workspace.label(path)} is outside the workspace.")
    found = locate(workspace, path)
    folder = path if found and found.is_folder else paths.parent(path)
    loading = Loading(workspace, HOSTS[host])
    loading.add_instructions(folder, path)
    loading.add_listing(folder, path)
    return loading.context()


def hosts_for(workspace: Workspace, path: str) -> list[str]:
    """The hosts worth offering for a file: those it is written for, then those that the project uses."""
    if paths.is_outside(path):
        return []
    folder = paths.parent(path)
    finds = {host: list(candidates(workspace, host, folder, Kind.ENTRY, Kind.RULE)) for host in HOSTS.values()}
    own = [reader.host for reader in readers(workspace, path) if reader.installed]
    used = [host for host, found in finds.items()
            if any(not each.place.borrowed or is_used(workspace, host) for each in found)]  # fmt: skip
    return [host.name for host in dict.fromkeys((*own, *used))]


class Loading:
    """A host's context as it builds up."""

    def __init__(self, workspace: Workspace, host: Host) -> None:
        self._workspace = workspace
        self._host = host
        self._parts: list[Part] = []
        self._loaded: set[str] = set()
        self._notes: list[tuple[str | None, str]] = []  # each with the file whose loading would make it moot

    def context(self) -> Context:
        notes = dict.fromkeys(note for path, note in self._notes if path not in self._loaded)
        return Context((), options(self._workspace, None).tokenizer, tuple(self._parts), notes=tuple(notes))

    def add_instructions(self, folder: str, path: str) -> None:
        """What is always loaded, then the rules that the file brings."""
        workspace, host = self._workspace, self._host
        by_path: list[Candidate] = []
        for found in candidates(workspace, host, folder, Kind.ENTRY, Kind.RULE):
            always, reason = self._applies(found, path)
            if reason:
                self._notes.append((found.path, f"{workspace.label(found.reached)} is not loaded: {reason}."))
            elif always:
                self.add_file(found.path, found.place.kind, found.scope)
            else:
                by_path.append(found)
        for found in by_path:
            self.add_file(found.path, Kind.RULE, found.scope, prefix=False)
        for scope in scopes(folder)[1:] if not host.walks_up else ():
            for name in (place.file for place in host.locations if not place.folder):
                if real := file_at(workspace, paths.child(scope, name)):
                    self._notes.append((real, f"{scope}/{name} is not loaded: {host.title} loads only the root's."))

    def _applies(self, found: Candidate, path: str) -> tuple[bool, str]:
        """Whether it is loaded for every file; and why it is not loaded for this one, if it is not."""
        workspace, host = self._workspace, self._host
        if found.hidden_by:
            return False, f"{host.title} takes {workspace.label(found.hidden_by)} instead"
        if found.place.kind is Kind.ENTRY:
            return True, ""
        owner = next(other for other in HOSTS.values() if _owns(other, found)) if found.place.borrowed else host
        document, schema = workspace.document(found.path), owner.frontmatter[Kind.RULE]
        globs = rule_globs(document, schema)
        if document.is_set(schema.always) or (not globs and owner.unscoped_rules):
            return True, ""
        if globs:
            return False, "" if matches(globs, _below(path, found.scope)) else f"it is for {', '.join(globs)}"
        described = document.setting("description")
        return False, "the model may ask for it by its description" if described else "it must be attached by hand"

    def add_file(self, path: str, kind: Kind, scope: str, prefix: bool = True) -> None:
        """A file, and after it what it imports."""
        workspace, host = self._workspace, self._host
        if path in self._loaded:
            return
        self._loaded.add(path)
        if not self._add_text((path,), kind, scope, prefix):
            return
        if host.imports is None or kind not in host.imports.kinds:
            for reference, to in imports(workspace, path):
                self._note_import(path, reference, to.path, f"{host.title} expands no imports here")
            return
        for step in follow(workspace, host.imports, (path,), self._loaded):
            if step.miss:
                reason = _MISSES[step.miss].format(host=host.title, hops=host.imports.hops)
                self._note_import(step.chain[-1], step.reference, step.target, reason)
            else:
                self._add_text((*step.chain, step.target), Kind.ENTRY, scope, prefix)

    def _note_import(self, path: str, reference: Reference, target: str | None, reason: str) -> None:
        self._notes.append((target, f"{self._workspace.label(path)}: @{reference.written} is not loaded: {reason}."))

    def _add_text(self, chain: tuple[str, ...], kind: Kind, scope: str, prefix: bool) -> bool:
        workspace, host, path = self._workspace, self._host, chain[-1]
        source, lost = workspace.label(path), cut(workspace, host, kind, path, scope)
        if lost:
            self._notes.append((None, f"{source} {lost.describe(host)}."))
            if not lost.room:
                return False
        try:
            text = loaded_text(workspace, host, kind, path, None if lost and lost.cap.where else lost)
        except UnreadableError as error:
            self._notes.append((None, f"{source} is left out: it {error}."))
            return False
        via = None
        for importer in chain[:-1]:
            via = Chain(workspace.label(importer), via)
        self._parts.append(Part(source, "rules", headed(source, text), Node(Shape.FILE, path), via, prefix=prefix))
        return True

    def add_listing(self, folder: str, path: str) -> None:
        workspace, host = self._workspace, self._host
        text, schema = "", host.frontmatter[Kind.SKILL]
        for skill, winner in offered_skills(workspace, host, folder):
            document = workspace.document(skill.path)
            missing = [key.name for key in schema.keys if key.required and not document.setting(key.name)]
            globs = rule_globs(document, schema)
            if document.unreadable:
                reason = f"it {document.unreadable}"
            elif winner:
                reason = f"{host.title} takes {workspace.label(winner.reached)} instead"
            elif missing and schema.skips:
                reason = f"it has no {missing[0]}"
            elif globs and not matches(globs, _below(path, skill.scope)):
                reason = f"it is for {', '.join(globs)}"
            else:
                text += entry(workspace, host, skill.path, skill.reached)
                continue
            self._notes.append((None, f"{workspace.label(skill.reached)} is not listed: {reason}."))
        if len(text) > host.listing.budget > 0:
            note = (
                f"The skills' listing has {len(text):,} characters. Past {host.title}'s budget, which is "
                f"{host.listing.budget:,} unless the model's context allows more, {host.listing.overflow}."
            )
            self._notes.append((None, note))
        if text:
            node = Node(Shape.REGISTRY, path)
            source = label(workspace, node)
            self._parts.append(Part(source, "skills", headed(source, text.rstrip()), node))


def _owns(host: Host, found: Candidate) -> bool:
    return any(place.folder == found.place.folder and not place.borrowed for place in host.locations)


def _below(path: str, scope: str) -> str:
    return path.removeprefix(f"{scope}/") if scope else path
