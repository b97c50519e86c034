"""Following `@path` as a host does: to a fixed depth, each file once, and on past whatever is broken."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.hosts.host import Imports
from playbook_ls.references.resolver import Fault, Resolution, resolve, unplaced_references
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import Workspace


class Miss(Enum):
    MISSING = auto()
    WRONG_CASE = auto()
    PUNCTUATED = auto()
    OUTSIDE = auto()
    FROM_HOME = auto()
    TOO_DEEP = auto()


class Step(Struct, frozen=True):
    """One import, as a host meets it."""

    chain: tuple[str, ...]  # from the first file to the one that has the import
    reference: Reference  # unplaced
    target: str
    miss: Miss | None  # why it is not loaded


_FAULTS = {Fault.MISSING: Miss.MISSING, Fault.WRONG_CASE: Miss.WRONG_CASE, Fault.OUTSIDE: Miss.OUTSIDE}


@compared
def imports(workspace: Workspace, path: str) -> tuple[tuple[Reference, Resolution], ...]:
    """A file's imports, unplaced, without the `@words` that are prose."""
    written = [found for found in unplaced_references(workspace, path) if found.form is Form.IMPORT]
    return tuple((found, to) for found in dict.fromkeys(written) if (to := resolve(workspace, path, found)).hard)


def follow(workspace: Workspace, rules: Imports, chain: tuple[str, ...], loaded: set[str]) -> Iterator[Step]:
    """The imports below the last file of `chain`, depth first. What they load is added to `loaded`."""
    for reference, resolution in imports(workspace, chain[-1]):
        target = resolution.path or ""
        if target in loaded:
            continue
        miss = _FAULTS.get(resolution.fault) if resolution.fault else None
        if reference.target.startswith("~/") and not rules.from_home:
            miss = Miss.FROM_HOME
        elif not miss and reference.cues & Cue.PUNCTUATED and not reference.fragment:
            miss = Miss.PUNCTUATED
        elif not miss and len(chain) > rules.hops:
            miss = Miss.TOO_DEEP
        yield Step(chain, reference, target, miss)
        if not miss:
            loaded.add(target)
            yield from follow(workspace, rules, (*chain, target), loaded)
