"""How strongly the shape of a dead reference, and the files around it, suggest that it was meant to resolve."""

import re
from enum import IntEnum

from playbook_ls.documents.headings import folded
from playbook_ls.documents.mentioned_paths import variable_of
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.hosts.host import Kind
from playbook_ls.references.homes import Home, files_by_name, home_of
from playbook_ls.references.names import BUILT_IN_NAMES, is_external, known_names, longer_names, plugin_names
from playbook_ls.references.soft import installed_skill, variable_folders
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import files_of
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


class Ground(IntEnum):
    NONE = 0
    FAINT = 1  # a fault only if the agent is sent to read it, and nothing in the skill accounts for it
    WEAK = 2  # a fault if the words around it say that it is there
    STRONG = 3  # a fault unless they say otherwise


_PLACEHOLDER = re.compile(
    r"""(?ix: [{}<>*|$\[\]…] | \.\.\. | path/to\b | (?:^|[/_-])(?:foo|bar|baz|x{3,}|yyyy|nnn+)(?![a-z])
      | (?:^|[/:])(?:my|your|some|another|other|new)[-_] | (?:^|[/:])(?:[a-z]+[-_]?)?name(?:$|[/.:])
      | (?:^|/)(?:file|path|link|url|topic|example|script|skill-?[a-z]|x|y)\d?(?:$|\.\w+$) | /path/ )
      | [a-z-]N\.\w+$""",
    re.VERBOSE,
)
_OWN_VARIABLE = re.compile(
    r"(?i)plugin[_ -]?(?:root|dir)|skill[_ -]?(?:root|dir|path|folder|base)|\{basedir\}|extensionpath"
)
_IN_SKILLS = re.compile(
    r"(?:^|/)skills/(?:[\w.-]+/)*?([\w-]+)/(?:SKILL\.md|(?:scripts|references|assets|templates)/.*|[\w-]+\.(?:py|sh|m?js))$"
)
# The folders that the Agent Skills specification names, and those that libraries use beside them.
_READING_FOLDERS = {"references", "reference"}
_BUNDLE_FOLDERS = {"scripts", "assets", "templates", "resources", "examples", "workflows"}
# Every project has these, so a skill's own says nothing about a path into one.
_PROJECT_FOLDERS = {"src", "lib", "app", "docs", "test", "tests", "config", "data", "output", "dist", "build", "public"}
_PROJECT_FILES = re.compile(
    r"(?i)(?:readme|contributing|changelog|license|code_of_conduct|security|agents|claude|gemini|skill|todo|memory"
    r"|plan|spec|design|tasks|requirements|architecture|copilot-instructions|claude\.local)(?:\.md|\.txt)?"
)
_SCRIPTS = (".py", ".sh", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb")


def is_placeholder(target: str) -> bool:
    return bool(_PLACEHOLDER.search(target[-300:]))


def is_project_file(target: str) -> bool:
    """A name that any project may have."""
    return bool(_PROJECT_FILES.fullmatch(target.removeprefix("./")))


def ground(workspace: Workspace, source: str, reference: Reference) -> Ground:
    if reference.cues & Cue.SPECIMEN:
        return Ground.NONE
    if reference.form is Form.NAME:
        return _name_ground(workspace, source, reference)
    home, target = home_of(workspace, paths.parent(source)), reference.target.replace("\\", "/")
    variable = variable_of(target)
    if reference.form is Form.LINK or reference.cues & Cue.ATTACHED:
        found = _link_ground(workspace, home, target, variable)
    elif reference.form is Form.IMPORT and _is_plainly_import(reference, home):
        found = Ground.STRONG
    else:
        found = _path_ground(workspace, source, home, target, variable)
    rest = target[len(variable) :]
    if found and (is_placeholder(rest) or is_ignored(workspace, home, rest)):
        return Ground.NONE
    # `#file:name` is also how a user picks one of their own files.
    return min(found, Ground.FAINT) if reference.cues & Cue.ATTACHED and not target.startswith(".") else found


def _is_plainly_import(reference: Reference, home: Home) -> bool:
    is_own = reference.target.startswith(("./", "../")) or (reference.cues & Cue.ALONE and not home.published)
    return bool(is_own) and paths.is_markdown(reference.target)


def is_ignored(workspace: Workspace, home: Home, target: str) -> bool:
    """Git would ignore it, so it is made on each machine."""
    inside = "/_" if target.endswith("/") else ""
    bases = home.own if home.published or target.startswith("../") else (*home.own, "")
    # An ignored `.claude/` says nothing about the files in it.
    bases = tuple(base for base in bases if not is_git_ignored(workspace, paths.child(base, "_")))
    return any(is_git_ignored(workspace, workspace.join(base, target.lstrip("/") + inside)) for base in bases)


def _link_ground(workspace: Workspace, home: Home, target: str, variable: str) -> Ground:
    if variable:
        return Ground.STRONG if _OWN_VARIABLE.search(variable) and home.published else Ground.NONE
    first, is_file = target.lstrip("/").partition("/")[0], "." in paths.name_of(target).strip(".")
    if target.startswith("~") or "@" in first or re.fullmatch(r"www\..*|.*\.(?:com|org|io|net|dev|ai)", first):
        return Ground.NONE
    # A site's own link, in pages copied from it, or a path on somebody's machine.
    if paths.is_outside(target) and (first.lower() not in home.names or (home.published and not is_file)):
        return Ground.NONE if home.published or not paths.is_markdown(target) else Ground.STRONG
    if not is_file:
        # GitHub serves `../../issues`.
        inside = not paths.is_outside(workspace.join(home.folder, target))
        rooted = target.startswith(("./", "../")) or ("/" in target and first.lower() in home.names)
        return Ground.STRONG if inside and (rooted or (target.endswith("/") and not home.published)) else Ground.NONE
    if home.published and (is_project_file(target) or (first in _PROJECT_FOLDERS and home.skill is None)):
        return Ground.WEAK if home.skill is not None else Ground.NONE
    return Ground.STRONG


def _path_ground(workspace: Workspace, source: str, home: Home, target: str, variable: str) -> Ground:
    if "skills/" in target and (found := _installed_ground(workspace, source, target)):
        return found
    name, is_markdown = paths.name_of(target), target.endswith((".md", ".mdc"))
    if "." not in name[1:]:
        return Ground.NONE
    if variable:
        has_home = _OWN_VARIABLE.search(variable) and (home.skill is not None or home.plugin is not None)
        # `<skill-dir>` outside a skill is some other skill's.
        if not has_home or (home.skill is None and "plugin" not in variable.lower()):
            return Ground.NONE
        is_shipped = (
            is_markdown
            or name.endswith(_SCRIPTS)
            or _has_folder(workspace, variable_folders(variable, home), target[len(variable) :])
        )
        return Ground.STRONG if is_shipped else Ground.WEAK
    if target.startswith("../"):
        if not is_markdown or paths.is_outside(workspace.join(home.folder, target)):
            return Ground.NONE
        return Ground.STRONG if name == "SKILL.md" or _has_folder(workspace, home.own, target) else Ground.WEAK
    path = target.removeprefix("./")
    first, slash, _ = path.partition("/")
    if home.skill is None:
        return _loose_ground(workspace, home, path) if is_markdown and slash and first else Ground.NONE
    if not slash:
        if not is_markdown or is_project_file(name) or name[0] == ".":
            return Ground.NONE
        return Ground.WEAK if path != target else Ground.FAINT
    if first in _READING_FOLDERS:
        return Ground.STRONG
    if first and first.lower() in home.names and first[0] != "." and _has_folder(workspace, home.own, f"{first}/"):
        is_bundle = first in _BUNDLE_FOLDERS or (is_markdown and first not in _PROJECT_FOLDERS)
        return Ground.STRONG if is_bundle else Ground.WEAK
    if first in _BUNDLE_FOLDERS:
        return Ground.WEAK
    return _loose_ground(workspace, home, path) if is_markdown and first else Ground.NONE


def _loose_ground(workspace: Workspace, home: Home, path: str) -> Ground:
    """Markdown in a folder that the library or the project has."""
    first = path.partition("/")[0]
    if first.lower() not in home.names:
        return Ground.WEAK if first in _READING_FOLDERS and home.published else Ground.NONE
    if home.published and (first in _PROJECT_FOLDERS or first[0] == "."):
        return Ground.NONE
    return Ground.WEAK if _has_folder(workspace, home.bases, path) else Ground.NONE


def _has_folder(workspace: Workspace, bases: "tuple[str, ...] | list[str]", path: str) -> bool:
    folder = path.rpartition("/")[0]
    return bool(folder) and any(locate(workspace, workspace.join(base, folder)) for base in bases)


def _installed_ground(workspace: Workspace, source: str, target: str) -> Ground:
    """A path through a `skills` folder."""
    name = paths.name_of(target)
    if skill := installed_skill(workspace, source, target):
        is_shipped = name.endswith((".md", *_SCRIPTS)) or name in files_by_name(workspace, skill[1])
        return Ground.STRONG if is_shipped else Ground.NONE
    named = _IN_SKILLS.search(target[-300:])
    if not named or not files_of(workspace, Kind.SKILL) or is_external(workspace, named[1]):
        return Ground.NONE
    if named[1] in known_names(workspace) or named[1] in longer_names(workspace):
        return Ground.STRONG
    return Ground.NONE if target[0] in "~/$" and "PLUGIN" not in target else Ground.WEAK


def _name_ground(workspace: Workspace, source: str, reference: Reference) -> Ground:
    cues, name = reference.cues, folded(reference.target)
    plugin, _, bare = name.replace("::", ":").rpartition(":")
    if plugin:
        found = Ground.STRONG if plugin in plugin_names(workspace) and (cues or "-" in bare) else Ground.NONE
    elif cues & Cue.FIELD:
        found = _field_ground(workspace, source, reference)
    elif cues & (Cue.SKILL | Cue.AGENT):
        is_name = cues & Cue.MARKED and ("-" in name or name in longer_names(workspace))
        is_possible = cues & Cue.SKILL and (cues & Cue.MARKED or "-" in name)
        found = Ground.STRONG if is_name else Ground.WEAK if is_possible else Ground.NONE
    else:
        found = (
            Ground.FAINT if cues & (Cue.LISTED | Cue.MARKED) and "-" in name and not cues & Cue.FENCED else Ground.NONE
        )
    if not found or name in BUILT_IN_NAMES or not files_of(workspace, Kind.AGENT if cues & Cue.AGENT else Kind.SKILL):
        return found if plugin else Ground.NONE
    return found


def _field_ground(workspace: Workspace, source: str, reference: Reference) -> Ground:
    found = role(workspace, source)
    if not reference.cues & (Cue.SKILL | Cue.AGENT):
        return Ground.NONE
    if reference.cues & (Cue.FENCED | Cue.MARKED):
        return Ground.STRONG if "-" in reference.target else Ground.NONE
    # Elsewhere `agents` says whom a file is for, and `skills` may be topics.
    if found and found.kind in (Kind.AGENT, Kind.COMMAND):
        return Ground.STRONG
    return Ground.STRONG if reference.cues & Cue.SKILL and "-" in reference.target else Ground.NONE
