"""The things that completion can offer: files, headings, skills, activities."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from playbook_ls.documents.headings import heading_anchors, title
from playbook_ls.documents.playbook import ALWAYS
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import START
from playbook_ls.hosts import HOST_FOLDERS
from playbook_ls.hosts.host import Kind
from playbook_ls.markup import link_path, link_text
from playbook_ls.references.graph import Node, Shape, activities
from playbook_ls.references.resolver import resolve
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import find_named, names_by_place, skills
from playbook_ls.workspace.discovery import markdown_files
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.roles import name_by_place
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace


class Offer(StrEnum):
    FILE = auto()
    FOLDER = auto()
    HEADING = auto()
    ACTIVITY = auto()
    NAME = auto()
    KEY = auto()
    VALUE = auto()
    SNIPPET = auto()  # its text is in LSP's snippet syntax


class Candidate(Struct, frozen=True, gc=False):
    offer: Offer
    label: str
    text: str = ""  # what is inserted, if that is not the label
    node: Node | None = None  # what its description and tokens come from
    description: str = ""
    cost: str | None = ""  # None if there was no time to count
    matched: str = ""  # what the editor compares with the typed text, if that is not the label


class Style(Struct, frozen=True):
    """How one kind of reference writes a path."""

    form: Form
    cues: int = 0
    write: Callable[[str], str] = str
    read: Callable[[str], str] = str
    endings: tuple[str, ...] = ("",)


LINK = Style(Form.LINK, 0, link_path, unquote)
IMPORT = Style(Form.PATH, Cue.DECLARED, lambda name: name.replace(" ", "\\ "), lambda text: text.replace("\\ ", " "))
MENTION = Style(Form.PATH)
REQUIREMENT = Style(Form.PATH, Cue.DECLARED, endings=paths.MARKDOWN)
TOOLS = Style(Form.PATH, Cue.DECLARED, endings=(".json",))


def along_path(workspace: Workspace, source: str, typed: str, style: Style) -> tuple[str, list[Candidate]]:
    """The last step of a half-typed path, and what it may become. The resolver says where the steps before it lead."""
    file, hash_mark, fragment = typed.partition("#")
    folder, slash, name = typed.rpartition("/")
    written = file if hash_mark else folder + slash
    path: str | None = source if hash_mark else paths.parent(source)
    if written:
        path = resolve(workspace, source, Reference(style.form, style.read(written), "", START, style.cues)).path
    if path is None:
        return "", []
    if hash_mark:
        return fragment, sections(workspace, path)
    upwards = (
        [Candidate(Offer.FOLDER, "../")] if path and not paths.is_outside(path) and not written.strip("./") else []
    )
    return name, [*_entries(workspace, source, path, style, hidden=name.startswith(".")), *upwards]


def _entries(workspace: Workspace, source: str, folder: str, style: Style, hidden: bool) -> Iterator[Candidate]:
    for name, path, is_folder in _listed(workspace, folder):
        if path == source or (name[0] == "." and not hidden and name not in HOST_FOLDERS):
            continue
        if is_folder:
            yield Candidate(Offer.FOLDER, f"{name}/", f"{style.write(name)}/")
        elif name.lower().endswith(style.endings):
            yield Candidate(
                Offer.FILE, name, style.write(name), Node(Shape.TOOLS if style is TOOLS else Shape.FILE, path)
            )


@derived
def _listed(workspace: Workspace, folder: str) -> list[tuple[str, str, bool]]:
    """Name, real path and whether it is a folder; Markdown first, then folders."""
    if not workspace.may_read(paths.child(folder, "SKILL.md")):
        return []
    listing = workspace.listing(folder)
    entries = [(name, paths.child(folder, name), False) for name in listing.files]
    entries += [(name, paths.child(folder, name), True) for name in listing.folders if name != ".git"]
    linked = ((name, locate(workspace, paths.child(folder, name))) for name in listing.links)
    entries += [(name, found.path, found.is_folder) for name, found in linked if found]
    return sorted(entries, key=lambda entry: (not paths.is_markdown(entry[0]), not entry[2], entry[0].lower()))


def sections(workspace: Workspace, path: str) -> list[Candidate]:
    """What may follow `#`: of a playbook its activities, and of any other file its headings."""
    document = workspace.document(path)
    if document.playbook:
        names = (name for name in activities(workspace, path) if name != ALWAYS)
        return [Candidate(Offer.ACTIVITY, name, "", Node(Shape.ACTIVITY, path, name)) for name in names]
    return [
        Candidate(Offer.HEADING, name, "", Node(Shape.SECTION, path, name), title(heading))
        for name, heading in heading_anchors(document.headings).items()
        if name
    ]


def whole_links(workspace: Workspace, playbook: str, files: bool) -> list[Candidate]:
    """Playbook items, written out: the activities, and with `files` every Markdown file."""
    links = [replace(each, text=f"[{each.label}](#{each.label})") for each in sections(workspace, playbook)]
    return links + _file_links(workspace, playbook) if files else links


@derived
def _file_links(workspace: Workspace, playbook: str) -> list[Candidate]:
    links = []
    for path in sorted(markdown_files(workspace), key=lambda path: -paths.shared_depth(path, playbook)):
        if not paths.is_outside(path) and not paths.is_named_playbook(path):
            written = paths.relative(path, paths.parent(playbook))
            text = f"[{link_text(name_by_place(workspace, path))}]({LINK.write(written)})"
            links.append(Candidate(Offer.FILE, written, text, Node(Shape.FILE, path)))
    return links


@derived
def named(workspace: Workspace, source: str, *kinds: Kind) -> list[Candidate]:
    """The skills, agents or commands that a name reaches from a file, other than itself."""
    found: dict[str, str | None] = {}
    for kind in reversed(kinds):
        if kind is Kind.SKILL:
            found |= skills(workspace, source)
        else:
            found |= {name: find_named(workspace, name, source, (kind,)) for name in names_by_place(workspace, kind)}
    return [
        Candidate(Offer.NAME, name, "", Node(Shape.FILE, path))
        for name, path in sorted(found.items())
        if path and path != source
    ]
