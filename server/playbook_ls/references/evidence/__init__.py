"""Whether a soft reference that leads nowhere was meant to lead somewhere.

Most path-like text is about the user's project, or is an example. So a complaint needs a ground in the files, and
words around the reference that bear it out, or at least do not explain it away. Each form has a module with both
steps: `ground`, which has no positions and so survives typing, and `was_meant`, which reads the text.
"""

from collections.abc import Iterator
from types import ModuleType

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.references.evidence import of_links, of_names, of_paths
from playbook_ls.references.evidence.grounds import Ground, is_blank
from playbook_ls.references.evidence.scene import Scene
from playbook_ls.references.resolver import Fault, Resolution, resolutions, unplaced_references, with_fault
from playbook_ls.references.soft import is_telling
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.workspace import StillIndexing, Workspace

_JUDGES: dict[Form, ModuleType] = {Form.LINK: of_links, Form.IMPORT: of_paths, Form.PATH: of_paths, Form.NAME: of_names}


@compared
def _grounds(workspace: Workspace, path: str) -> dict[int, Ground]:
    """By the index of the reference."""
    known: dict[Reference, Ground] = {}
    grounds: dict[int, Ground] = {}
    references = unplaced_references(workspace, path)
    for index, resolution in enumerate(resolutions(workspace, path)):
        reference = references[index]
        if resolution.fault is not Fault.MISSING or reference.cues & (Cue.DECLARED | Cue.BY_DEFINITION | Cue.SPECIMEN):
            continue
        if reference not in known:
            try:
                known[reference] = _JUDGES[reference.form].ground(workspace, path, reference)
            except StillIndexing:
                known[reference] = Ground.NONE
        if known[reference]:
            grounds[index] = known[reference]
    return grounds


def dead_references(workspace: Workspace, path: str) -> tuple[Reference, ...]:
    """The file's references, declarations aside, that lead nowhere and were meant to."""
    grounds = _grounds(workspace, path)
    if not grounds:
        return ()
    scene = Scene(workspace, path)
    doubted = ((scene.references[index], ground) for index, ground in grounds.items())
    dead = [each for each, ground in doubted if _JUDGES[each.form].was_meant(scene, each, ground)]
    return (*dead, *_echoes(scene, dead)) if dead else ()


def _echoes(scene: Scene, dead: list[Reference]) -> Iterator[Reference]:
    """The file's other mentions of what is dead, which whoever mends it has to change too."""
    names = {each.target for each in dead if each.form is Form.NAME and "-" in each.target}
    files = {each.target for each in dead if each.form is not Form.NAME and not each.cues & Cue.FENCED}
    targets = {Form.NAME: names, Form.PATH: {*files, *(name for name in map(paths.name_of, files) if is_telling(name))}}
    reported = set(dead)
    for each, _ in with_fault(scene.workspace, scene.path, Fault.MISSING):
        is_repeat = each.target in targets.get(each.form, ()) and each not in reported
        if is_repeat and not each.cues & (Cue.DECLARED | Cue.SPECIMEN):
            around = scene.around(each)
            if not (scene.explains(each, around, is_direct=False) or around.is_made() or around.is_foreign()):
                yield each


def near_misses(workspace: Workspace, path: str, fault: Fault) -> Iterator[tuple[Reference, Resolution]]:
    """The references that find their file, but with this fault, unless that is a coincidence."""
    faulty = with_fault(workspace, path, fault)
    if not faulty:
        return
    scene = Scene(workspace, path)
    for reference, resolution in faulty:
        if reference.form is Form.LINK:
            is_real = not scene.is_template and not is_blank(reference.fragment)
        else:
            is_real = of_paths.is_no_coincidence(scene, reference, resolution)
        if resolution.hard or is_real:
            yield reference, resolution
