"""Did you mean: the one replacement that is really near, or none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from playbook_ls.documents.headings import folded
from playbook_ls.documents.mentioned_paths import variable_of
from playbook_ls.documents.reference import Form, Reference
from playbook_ls.references.homes import Home, files_by_name, home_of, markdown_by_name
from playbook_ls.references.names import known_names, locate_name, longer_names
from playbook_ls.references.resolver import Resolution, fragments
from playbook_ls.references.soft import Origin, installed_skill, variable_folders
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import display_name, find_named
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import StillIndexing, Workspace

_IN_SKILLS = re.compile(r"(.*\bskills/)([\w-]+)(/.*)")
_MOST_SLIPS = 2


def nearest(word: str, choices: Iterable[str], slips: int | None = None) -> str | None:
    """The choice that a slip of the fingers would turn into `word`."""
    choices = list(choices)
    if not choices:
        return None
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    slips = max(len(word) // 4, 1) if slips is None else slips
    found = extract(word, choices, scorer=OSA.distance, processor=str.lower, score_cutoff=slips, limit=None)
    return min((distance, choice) for choice, distance, _ in found)[1] if found else None


def replacement(workspace: Workspace, source: str, reference: Reference, resolution: Resolution) -> str | None:
    """What to write in place of a broken reference, fragment included."""
    if resolution.path is not None:
        fragment = _nearest_fragment(folded(reference.fragment), fragments(workspace, resolution.path) or frozenset())
        return f"{reference.target}#{fragment}" if fragment else None
    try:
        if reference.form is Form.NAME:
            return next(_names(workspace, source, reference), None)
        path = next((each for each in _paths(workspace, source, reference) if each != reference.target), None)
    except StillIndexing:
        return None
    return path + reference.written.removeprefix(reference.target) if path else None


def recased(reference: Reference, resolution: Resolution) -> str:
    """A reference with `Fault.WRONG_CASE`, in the right letter case."""
    pieces, right = re.split(r"([/\\])", reference.target), resolution.spelled.split("/")
    for index in range(len(pieces) - 1, -1, -2):
        if right and folded(pieces[index]) == folded(right[-1]):
            pieces[index] = right.pop()
    return "".join(pieces) + reference.written.removeprefix(reference.target)


def _slip(word: str, choices: Iterable[str]) -> str | None:
    """Like `nearest`, but `step-2` is another thing than `step-3`, and `nosql` than `sql`."""
    found = nearest(word, choices, min(len(word) // 4, _MOST_SLIPS))
    if found is None or re.findall(r"\d+", found) != re.findall(r"\d+", word):
        return None
    return found if len(found) == len(word) or found[:1].lower() == word[:1].lower() else None


def _only(choices: Sequence[str]) -> str | None:
    return choices[0] if len(choices) == 1 else None


def _nearest_fragment(fragment: str, choices: frozenset[str]) -> str | None:
    """A slip, or the one heading that has gained or lost a number or a few words."""
    own, theirs = _words(fragment), _words_of_each(choices)
    holding = [choice for choice, words in theirs.items() if own in words]
    same = [choice for choice in holding if theirs[choice] == own]
    return _only(same) or _slip(fragment, choices) or (_only(holding) if own[1:-1] else None)


def _words(anchor: str) -> str:
    return "-" + "-".join(re.findall(r"\w+", anchor.lstrip("0123456789-"))) + "-"


@lru_cache(maxsize=1)
def _words_of_each(anchors: frozenset[str]) -> dict[str, str]:
    return {anchor: _words(anchor) for anchor in anchors}


def _names(workspace: Workspace, source: str, reference: Reference) -> Iterator[str]:
    plugin, colon, bare = folded(reference.target).rpartition(":")
    longer = longer_names(workspace).get(bare, ())
    family = display_name(workspace, source).partition("-")[0]
    relatives = [name for name in longer if name == f"{family}-{bare}"]
    # A single word is part of many a name by chance.
    prefixed = [name for name in longer if "-" in bare and name.endswith(bare)]
    guesses = (_only(relatives), _slip(bare, _about_as_long(workspace, bare)), _only(prefixed))
    for name in filter(None, (bare if plugin else None, *guesses)):
        for written in (plugin + colon + name, name):
            if (
                find_named(workspace, written, source)
                if reference.declared
                else locate_name(workspace, source, written, reference.cues)
            ):
                yield written


def _about_as_long(workspace: Workspace, name: str) -> list[str]:
    lengths = range(len(name) - _MOST_SLIPS, len(name) + _MOST_SLIPS + 1)
    return [known for length in lengths for known in _names_by_length(workspace).get(length, ())]


@derived
def _names_by_length(workspace: Workspace) -> dict[int, list[str]]:
    return {length: list(names) for length, names in groupby(sorted(known_names(workspace), key=len), len)}


def likely_origins(workspace: Workspace, source: str, reference: Reference, home: Home) -> list[Origin]:
    """The folders from which a broken path may have been written, the likeliest first."""
    target = reference.target.replace("\\", "/")
    is_soft = not reference.declared and reference.form is not Form.IMPORT
    may_be_installed = is_soft and workspace.indexed and (home.published or reference.form is Form.PATH)
    if may_be_installed and not target.startswith("../") and (skill := installed_skill(workspace, source, target)):
        return [skill[0]]
    if (variable := variable_of(target)) and (folders := variable_folders(variable, home)):
        return [Origin(folder, variable) for folder in folders]
    if target.startswith("/"):
        return [Origin("", "/")]
    return [Origin(base) for base in ((*home.own, "") if is_soft else (home.folder,))]


def _paths(workspace: Workspace, source: str, reference: Reference) -> Iterator[str]:
    target, home = reference.target.replace("\\", "/").rstrip("/"), home_of(workspace, paths.parent(source))
    origins = likely_origins(workspace, source, reference, home)
    # Written from another folder, as an import often is from the root.
    for base in () if origins[0].prefix else home.bases:
        if (found := locate(workspace, workspace.join(base, target))) and not paths.is_outside(found.path):
            yield _spelled(found.path, origins[0], target)
    for origin in origins:
        if mended := _mended(workspace, origin.folder, target[len(origin.prefix) :]):
            yield origin.prefix + mended
    if (named := _IN_SKILLS.fullmatch(target)) and (name := _only(longer_names(workspace).get(named[2], ()))):
        skill_file = find_named(workspace, name, source)
        if skill_file and locate(workspace, paths.parent(skill_file) + named[3]):
            yield named[1] + name + named[3]
    if moved := _moved(workspace, source, target, home):
        is_rooted = reference.declared or origins[0].prefix or target.startswith(("./", "../"))
        is_from_root = reference.form is Form.PATH and not is_rooted
        yield _spelled(moved, Origin(home.skill or home.plugin or "") if is_from_root else origins[0], target)


def _spelled(path: str, origin: Origin, model: str) -> str:
    relative = paths.relative(path, origin.folder)
    return (origin.prefix or ("./" if model.startswith("./") and not relative.startswith("../") else "")) + relative


def _mended(workspace: Workspace, folder: str, written: str) -> str | None:
    """The path with one name corrected, if it then exists."""
    names = written.split("/")
    for index, name in enumerate(names[:100]):
        if locate(workspace, workspace.join(folder, "/".join(names[: index + 1]))):
            continue
        above = locate(workspace, workspace.join(folder, "/".join(names[:index])))
        if above is None or not workspace.may_read(above.path):
            return None
        listing = workspace.listing(above.path)
        near = _nearest_entry(name, [*listing.files, *listing.folders, *listing.links])
        mended = "/".join([*names[:index], near or name, *names[index + 1 :]])
        return mended if near and locate(workspace, workspace.join(folder, mended)) else None
    return None


def _nearest_entry(name: str, entries: Sequence[str]) -> str | None:
    """The same name with another extension, or a slip before the same extension."""
    stem, dot, extension = name.rpartition(".") if "." in name[1:] else (name, "", "")
    twins = [entry for entry in entries if "." in entry and entry.rpartition(".")[0] in (stem, name)]
    near = _slip(stem, [entry.removesuffix(dot + extension) for entry in entries if entry.endswith(dot + extension)])
    return _only(twins) or (near + dot + extension if near else None)


def _moved(workspace: Workspace, source: str, target: str, home: Home) -> str | None:
    """The one file of that name in the skill, the plugin or else the workspace."""
    name, skill = paths.name_of(target), installed_skill(workspace, source, target)
    if name == "SKILL.md":
        written = paths.name_of(paths.parent(target))
        found = find_named(workspace, written, source) or find_named(
            workspace, _only(longer_names(workspace).get(written, ())) or written, source
        )
        return found if found and not paths.is_outside(found) else None
    folder = skill[1] if skill else home.plugin if target.startswith("../") or home.skill is None else home.skill
    files = markdown_by_name(workspace) if folder is None else files_by_name(workspace, folder)
    return _only([path for path in files.get(name, ()) if path != source and name.lower() != "readme.md"])
