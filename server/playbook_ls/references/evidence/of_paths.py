"""A path in the text is meant to resolve if it lies where the library keeps its own files."""

import re
from collections.abc import Sequence

from playbook_ls.documents.mentioned_paths import variable_of
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import Span
from playbook_ls.hosts import LOCATION_FOLDERS
from playbook_ls.hosts.host import Kind
from playbook_ls.references.evidence.grounds import (
    BUNDLE_FOLDERS,
    PROJECT_FOLDERS,
    READING_FOLDERS,
    Ground,
    is_blank,
    is_ignored,
    is_own_variable,
    is_project_file,
    is_stand_in,
)
from playbook_ls.references.evidence.scene import Scene
from playbook_ls.references.evidence.surroundings import REACH, Surroundings
from playbook_ls.references.homes import Home, files_by_name, home_of
from playbook_ls.references.names import is_external, is_known, longer_names
from playbook_ls.references.resolver import Resolution
from playbook_ls.references.soft import installed_skill, is_telling, variable_folders
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import files_of
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_SHIPPED = (".md", ".py", ".sh", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb")
_SKILL_FILE = re.compile(
    r"(?:^|/)skills/(?:[\w.-]+/)*?([\w-]+)/(?:SKILL\.md|(?:scripts|references|assets|templates)/.*|[\w-]+\.(?:py|sh|m?js))$"
)
_FILE_LIST = re.compile(
    r"(?i)\b(?:resources|references?|bundled|supporting|assets|scripts|templates|examples|see also)\b"
)
_FILE_COLUMN = re.compile(r"(?i)\b(?:read|load|reference|guide|script)s?\b")
_FOLDER_TITLE = re.compile(
    r"(?i)(?:.*\W)?(?:references|scripts|assets|templates)/\W*"
    r"|\W*(?:bundled (?:scripts|resources|files)|reference (?:files|documentation))\W*"
)
_MAY_CITE = re.compile(r"[Ss]ee |§|skill|^[#*]|\.md`?, ")
_IN_SIBLING = re.compile(r"([\w-]+)/(?:SKILL\.md|(?:references|scripts|assets)/.+\.\w+)")
_COMPONENT = re.compile(r"(?:agents|commands)/[\w-]+\.md")
_OWN_PAGES = ("REFERENCE.md", "EXAMPLES.md")
# The file has the agent clone a repository, where its scripts may be, or says that its pages are in another.
_CLONING = re.compile(r"clone(?:(?<=\bgit clone)| of)\b")
_NOT_LOCAL = re.compile(r"not (?:available|present|stored|kept|included) locally\b")


def ground(workspace: Workspace, source: str, reference: Reference) -> Ground:
    home, target = home_of(workspace, paths.parent(source)), reference.target.replace("\\", "/")
    variable = variable_of(target)
    if _is_plainly_attached(reference, home) or _is_in_own_location(workspace, target, home):
        found = Ground.STRONG
    else:
        found = _skill_ground(workspace, source, target) or _shape_ground(workspace, home, target, variable)
    # Outside a plugin, a block of JSON with the plugin's variable shows how to write one.
    if home.plugin is None and "PLUGIN" in variable and reference.cues & (Cue.FENCED | Cue.SHELL) == Cue.FENCED:
        return min(found, Ground.WEAK)
    # A bare name in a command is far more often an argument than a file of the skill.
    return Ground.NONE if found is Ground.FAINT and not _may_be_cited(reference) else found


def _is_plainly_attached(reference: Reference, home: Home) -> bool:
    if reference.form is not Form.IMPORT and not reference.cues & Cue.ATTACHED:
        return False
    is_marked = reference.cues & (Cue.ALONE | Cue.ATTACHED) and not home.published
    return bool(is_marked or reference.target.startswith(("./", "../"))) and paths.is_markdown(reference.target)


def _is_in_own_location(workspace: Workspace, target: str, home: Home) -> bool:
    """A project's file names one of the project's rules, skills, agents or commands, or a plugin's one of its own."""
    if not paths.is_markdown(target):
        return False
    if home.plugin is not None and _COMPONENT.fullmatch(target):
        return _has_folder(workspace, [home.plugin], target)
    folder = "/".join(target.split("/")[:2])
    return not home.published and folder in LOCATION_FOLDERS and locate(workspace, folder) is not None


def _may_be_cited(reference: Reference) -> bool:
    target, cues = reference.target, reference.cues
    is_script = cues & Cue.MARKED and target.endswith(_SHIPPED) and is_telling(target)
    return not cues & Cue.FENCED and bool(target.endswith(".md") or cues & Cue.LEADING or is_script)


def _skill_ground(workspace: Workspace, source: str, target: str) -> Ground:
    """A path through a `skills` folder."""
    if "skills/" not in target:
        return _sibling_ground(workspace, target)
    name = paths.name_of(target)
    if skill := installed_skill(workspace, source, target):
        return Ground.STRONG if name.endswith(_SHIPPED) or name in files_by_name(workspace, skill[1]) else Ground.NONE
    named = _SKILL_FILE.search(target[-300:])
    if not named or not files_of(workspace, Kind.SKILL) or is_external(workspace, named[1]):
        return Ground.NONE
    if is_known(workspace, named[1]) or named[1] in longer_names(workspace):
        return Ground.STRONG
    # The user's own skills are out of sight.
    return Ground.NONE if target[0] in "~/$" and "PLUGIN" not in target else Ground.WEAK


def _sibling_ground(workspace: Workspace, target: str) -> Ground:
    """A path that starts with the name of a skill."""
    named = _IN_SIBLING.fullmatch(target)
    if not named or "-" not in named[1] or is_external(workspace, named[1]):
        return Ground.NONE
    if is_known(workspace, named[1]):
        return Ground.STRONG if target.endswith(_SHIPPED) else Ground.NONE
    return Ground.WEAK if target.endswith("/SKILL.md") and files_of(workspace, Kind.SKILL) else Ground.NONE


def _shape_ground(workspace: Workspace, home: Home, target: str, variable: str) -> Ground:
    name, is_markdown = paths.name_of(target), target.endswith((".md", ".mdc"))
    if "." not in name[1:] or (variable and not is_own_variable(variable, home)):
        return Ground.NONE
    if variable:
        bases, rest = variable_folders(variable, home), target[len(variable) :]
        return Ground.STRONG if name.endswith(_SHIPPED) or _has_folder(workspace, bases, rest) else Ground.WEAK
    if target.startswith("../"):
        if not name.endswith(_SHIPPED) or paths.is_outside(workspace.join(home.folder, target)):
            return Ground.NONE
        is_shared = home.skill is not None and not is_project_file(name)
        is_beside = name == "SKILL.md" or (is_shared and is_markdown) or _has_folder(workspace, home.own, target)
        return Ground.STRONG if is_markdown and is_beside else Ground.WEAK if is_markdown or is_beside else Ground.NONE
    path = target.removeprefix("./")
    if home.skill is not None and (found := _bundle_ground(workspace, home, path, is_explicit=path != target)):
        return found
    return _library_ground(workspace, home, path) if is_markdown and path.find("/") > 0 else Ground.NONE


def _bundle_ground(workspace: Workspace, home: Home, path: str, is_explicit: bool) -> Ground:
    """A path from the folder of the skill."""
    first, slash, _ = path.partition("/")
    if not first or first[0] == "." or is_project_file(path):
        return Ground.NONE
    if not slash:
        # It does not resolve if the skill has several of that name.
        if not is_explicit and path in files_by_name(workspace, home.skill or ""):
            return Ground.NONE
        return Ground.WEAK if is_explicit and path.endswith(".md") else Ground.FAINT
    if first in READING_FOLDERS:
        return Ground.STRONG
    if home.has(first.lower()) and _has_folder(workspace, home.own, f"{first}/"):
        is_bundled = first in BUNDLE_FOLDERS or (path.endswith(".md") and first not in PROJECT_FOLDERS)
        return Ground.STRONG if is_bundled else Ground.WEAK
    return Ground.WEAK if first in BUNDLE_FOLDERS else Ground.NONE


def _library_ground(workspace: Workspace, home: Home, path: str) -> Ground:
    """Markdown in a folder that the library or the project has."""
    first = path.partition("/")[0]
    if not home.has(first.lower()):
        return Ground.WEAK if first in READING_FOLDERS and home.published else Ground.NONE
    if home.published and (first in PROJECT_FOLDERS or first[0] == "."):
        return Ground.NONE
    return Ground.WEAK if _has_folder(workspace, home.bases, path) else Ground.NONE


def _has_folder(workspace: Workspace, bases: Sequence[str], path: str) -> bool:
    folder = path.rpartition("/")[0]
    return bool(folder) and any(locate(workspace, workspace.join(base, folder)) for base in bases)


def was_meant(scene: Scene, reference: Reference, ground: Ground) -> bool:
    if ground is Ground.FAINT and not reference.cues & Cue.LEADING and not _may_cite(scene, reference.span):
        return False
    around = scene.around(reference)
    if not _is_borne_out(scene, reference, around, ground):
        return False
    rest = reference.target.removeprefix(variable_of(reference.target)).replace("\\", "/")
    if is_blank(rest) or is_stand_in(rest) or is_ignored(scene.workspace, scene.home, rest):
        return False
    is_offered = bool(reference.cues & Cue.LEADING) and "example" in rest
    is_direct = around.is_pointed_at() or is_offered or (ground is Ground.STRONG and around.is_run())
    if scene.explains(reference, around, is_direct) or around.is_foreign() or around.is_made():
        return False
    if around.is_among_products() and not is_direct and scene.sound_neighbours(reference, around) < 2:
        return False
    if scene.accounts_for(paths.name_of(reference.target), is_bare=ground is Ground.FAINT):
        return False
    return is_direct or not around.is_explained_in_another_language()


def _may_cite(scene: Scene, span: Span) -> bool:
    """Bare names are many, and this is much quicker than reading their surroundings."""
    near = slice(max(span.column - REACH, 0), span.end_column + REACH)
    return any(_MAY_CITE.search(line[near]) for line in scene.lines[span.line : span.line + 1])


def _is_borne_out(scene: Scene, reference: Reference, around: Surroundings, ground: Ground) -> bool:
    cues, leads = reference.cues, bool(reference.cues & Cue.LEADING)
    if ground is Ground.FAINT:
        # A name in capitals is by custom a project's own document.
        is_page = reference.target.endswith(".md") and (
            not reference.target[:2].isupper() or reference.target in _OWN_PAGES
        )
        if is_page and (
            around.is_cited() or around.is_said_to_be_bundled() or scene.sound_in_run(reference, around) > 1
        ):
            return True
        if scene.kind is Kind.SKILL and around.opens_line() and any(map(_FOLDER_TITLE.fullmatch, around.titles[:2])):
            return True
        is_titled = leads and (around.is_under(_FILE_LIST) or _FILE_COLUMN.search(around.column_title))
        return leads and scene.sound_neighbours(reference, around) > (not is_titled)
    if ground is Ground.STRONG:
        return not cues & Cue.FENCED or bool(cues & Cue.SHELL) or around.is_run() or around.is_pointed_at()
    if scene.says(_NOT_LOCAL):
        return False
    if cues & Cue.FENCED:
        # The commands in a skill's other pages are mostly ones for the user's project.
        is_sent = around.is_pointed_at() or (bool(cues & Cue.SHELL) and around.is_run())
        return is_sent and scene.kind is not Kind.SUPPORT and not scene.says(_CLONING)
    if around.is_pointed_at() or (leads and scene.sound_neighbours(reference, around)):
        return True
    is_offered = around.is_used() or around.is_run() or (leads and around.is_under(_FILE_LIST))
    return scene.kind is Kind.SKILL and is_offered and not scene.says(_CLONING)


def is_no_coincidence(scene: Scene, reference: Reference, resolution: Resolution) -> bool:
    """Whether a path that nearly resolves means that file, and not one of the user's with a like name."""
    target, around = reference.target, scene.around(reference)
    if is_project_file(target) or "." not in paths.name_of(target)[1:] or reference.cues & Cue.SPECIMEN:
        return False
    is_own = not scene.home.published or resolution.base in scene.home.own or bool(resolution.prefix)
    is_plain = "/" in target or paths.is_markdown(target)
    return (
        is_own and is_plain and not scene.explains(reference, around, around.is_pointed_at()) and not around.is_made()
    )
