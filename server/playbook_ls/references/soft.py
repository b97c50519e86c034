"""Where soft paths are looked for. People write them from whichever folder they have in mind."""

import re
from collections.abc import Iterator

from msgspec import Struct

from playbook_ls.documents.headings import folded
from playbook_ls.documents.mentioned_paths import variable_of
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.references.homes import Home, files_by_name, home_of, markdown_by_name
from playbook_ls.references.names import is_known, locate_name
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import find_named
from playbook_ls.workspace.roles import skill_folder
from playbook_ls.workspace.tree import Found, locate
from playbook_ls.workspace.workspace import Workspace

# Where a library's file lies once it is installed: `~/.claude/commands/`, `.github/agents/`.
_IN_HOST_FOLDER = re.compile(r"(?:.*/)?\.[a-z]+/(?=(?:agents|chatmodes|commands|hooks|instructions|prompts|rules)/.)")
_STAND_IN = re.compile(r"/?path/to/(?:[\w-]+/)?(?=.+/)")


class Origin(Struct, frozen=True, gc=False):
    """A folder that a path may start from."""

    folder: str
    prefix: str = ""  # the start of the path that stands for the folder
    searched: bool = False


def locate_mention(workspace: Workspace, source: str, reference: Reference) -> tuple[Origin, Found | None]:
    """Where a soft path was found from, and what is there. The right letter case wins over a likelier folder."""
    target, home = reference.target.replace("\\", "/"), home_of(workspace, paths.parent(source))
    miscased: tuple[Origin, Found | None] = Origin(home.folder), None
    for origin in _origins(workspace, source, reference, target, home):
        if found := locate(workspace, workspace.join(origin.folder, target[len(origin.prefix) :])):
            if not found.spelled:
                return origin, found
            if miscased[1] is None:
                miscased = origin, found
    return miscased


def _origins(workspace: Workspace, source: str, reference: Reference, target: str, home: Home) -> Iterator[Origin]:
    if variable := variable_of(target):
        yield from (Origin(folder, variable) for folder in variable_folders(variable, home))
        yield from _installed(workspace, source, target, home)
        if "skill" in variable.lower() and home.skill is None:
            yield from _search(workspace, source, target, variable, home)
        return
    if target.startswith("~"):
        yield from _installed(workspace, source, target, home)
        return
    if reference.cues & Cue.OWNED:
        yield from _owner(workspace, source, reference)
    is_link, rooted = reference.form is Form.LINK, target[0] == "/"
    first = target.removeprefix("./").lstrip("/").partition("/")[0].lower()
    if home.has(first) or first in ("", ".", "..") or not first.isascii():
        prefix = target[: len(target) - len(target.lstrip("/"))]
        # `README.md` in a published skill is the user's, and not the library's.
        is_bare = home.published and not is_link and "/" not in target.rstrip("/")
        is_near = is_bare or first == ".." or (is_link and target.startswith("./") and not home.published)
        folders = home.own if is_near else home.bases
        yield from (Origin(folder, prefix) for folder in (("", *folders) if rooted else folders))
    # A project's own link is followed as it stands; only a library links to where its files will be.
    if "/" in target and (home.published or not is_link):
        yield from _installed(workspace, source, target, home)
    if not is_link and not rooted and first != "..":
        stand_in = _STAND_IN.match(target)
        yield from _search(workspace, source, target, stand_in[0] if stand_in else "", home, reference)


def variable_folders(variable: str, home: Home) -> list[str]:
    """What a variable may stand for, going by its name."""
    name = variable.lower()
    folders: list[str | None]
    if "plugin" in name or "extension" in name:
        folders = [] if "data" in name else [home.skill, ""] if home.plugin is None else [home.plugin]
    elif "skills" in name:
        folders = [None if home.skill is None else paths.parent(home.skill), home.skill]
    elif "skill" in name or "base" in name:
        folders = [home.skill, home.folder, home.plugin]
    elif "project" in name or "workspace" in name or "repo" in name:
        folders = [""]
    else:
        folders = [home.skill, home.plugin]
    return [folder for folder in folders if folder is not None]


def installed_skill(workspace: Workspace, source: str, target: str) -> tuple[Origin, str] | None:
    """For `ANYWHERE/skills/NAME/...`, where the library keeps the skill of that name, and its folder."""
    names = target.split("/") if "skills/" in target else []
    for index in range(len(names) - 1, 0, -1):
        if not is_known(workspace, folded(names[index])):
            continue
        folder = paths.parent(find_named(workspace, names[index], source) or "/")
        # A library may sort its skills into folders of its own.
        if not paths.is_outside(folder) and names[index - 1] in ("skills", paths.name_of(paths.parent(folder))):
            if folded(paths.name_of(folder)) == folded(names[index]):
                return Origin(paths.parent(folder), "/".join([*names[:index], ""])), folder
            return Origin(folder, "/".join([*names[: index + 1], ""])), folder
    return None


def _installed(workspace: Workspace, source: str, target: str, home: Home) -> Iterator[Origin]:
    if target.startswith("../"):
        return
    if skill := installed_skill(workspace, source, target):
        yield skill[0]
    # `vendor/NAME/...` in the skill of that name.
    if home.skill and (start := target.find(f"/{paths.name_of(home.skill)}/")) > 0:
        yield Origin(paths.parent(home.skill), target[: start + 1])
    if hosted := _IN_HOST_FOLDER.match(target):
        yield from (Origin(folder, hosted[0]) for folder in (home.plugin, "") if folder is not None)


def _owner(workspace: Workspace, source: str, reference: Reference) -> Iterator[Origin]:
    owner = locate_name(workspace, source, reference.owner)
    if owner and paths.name_of(owner).lower() == "skill.md":
        yield Origin(paths.parent(owner))


def is_telling(name: str) -> bool:
    """A name such as `config.json` says too little to stand for a file in another folder."""
    return "-" in name or "_" in name or name.count(".") > 1


def _search(
    workspace: Workspace, source: str, target: str, prefix: str, home: Home, reference: Reference | None = None
) -> Iterator[Origin]:
    """The one file whose path ends in `target`: in this skill, in the skill named beside it, in this plugin."""
    prefix = prefix or ("./" if target.startswith("./") else "")
    tail = target[len(prefix) :]
    name = paths.name_of(tail)

    def only(files: tuple[str, ...]) -> Iterator[Origin]:
        matches = [path for path in files if f"/{path}".endswith(f"/{tail}")]
        if len(matches) == 1:
            yield Origin(matches[0][: -len(tail)].rstrip("/"), prefix, searched=True)

    if home.skill is not None and (files := files_by_name(workspace, home.skill).get(name)):
        yield from only(files)
    if reference and reference.owner:
        yield from _owner(workspace, source, reference)
    if "/" not in tail and not is_telling(name):
        return
    if home.plugin is not None:
        workspace.require_index()
        yield from only(files_by_name(workspace, home.plugin).get(name, ()))
    if name.endswith((".md", ".mdc")) and (files := markdown_by_name(workspace).get(name)):
        # Unrelated skills have files of one name all the time.
        apart = home.skill is not None and tail.count("/") < 2 and not tail.endswith("/SKILL.md")
        yield from only(tuple(f for f in files if not apart or skill_folder(workspace, paths.parent(f)) is None))
