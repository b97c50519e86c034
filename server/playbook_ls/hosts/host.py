"""How a host is described."""

from enum import StrEnum

from msgspec import Struct

from playbook_ls.hosts.keys import Schema


class Kind(StrEnum):
    PLAYBOOK = "playbook"
    ENTRY = "entry file"  # CLAUDE.md, AGENTS.md and the like
    RULE = "rule"
    SKILL = "skill"
    AGENT = "agent"
    COMMAND = "command"  # or prompt file
    SUPPORT = "supporting file"  # other Markdown in a skill's folder
    STRAY = "stray file"  # in a host's folder, where the host does not load it


ONE_FOLDER = range(1, 2)
ANY_DEPTH = range(100)


class Location(Struct, frozen=True):
    """Where a host looks for one kind of file: `SCOPE/folder/DEPTH FOLDERS/file`."""

    kind: Kind
    folder: str  # "" for the scope itself
    file: str  # a name, or `*` and an ending
    depth: range = range(1)
    nested: bool = True  # the scope may be any folder of the project, not only its root
    borrowed: bool = False  # another host's place, which this one reads too
    hidden_by: tuple[str, ...] = ()  # passed over if the scope has one of these
    hidden_from_afar: bool = False  # or if any folder from the root to the working one has

    def takes_name(self, name: str) -> bool:
        return name.endswith(self.file[1:]) if self.file[0] == "*" else name == self.file

    def takes(self, below: str) -> bool:
        """Whether the host loads this path, which starts below `folder`."""
        name = below.rpartition("/")[2]
        return below.count("/") in self.depth and self.takes_name(name) and name.lower() != "readme.md"


class Trap(Struct, frozen=True):
    """A place where people put files, and the host does not look."""

    path: str  # from the root; a folder ends in `/`
    instead: str = ""  # the right path of the file
    advice: str = ""  # for a folder


class Imports(Struct, frozen=True):
    """How a host expands `@path`."""

    kinds: tuple[Kind, ...]
    hops: int
    from_home: bool = False  # `@~/path` is an import
    documented: bool = True  # the depth is known, not assumed


class Setting(Struct, frozen=True):
    """A value in a project's own settings for a host."""

    file: str  # JSON or TOML
    key: str  # with dots between its levels


class Cap(Struct, frozen=True):
    """How much of a file a host takes."""

    limit: int
    unit: str = "characters"  # or "bytes"
    shared: bool = False  # by all files from the root down
    skips: bool = False  # a larger file is skipped, not cut
    where: str = ""  # the only case in which it holds
    setting: Setting | None = None  # replaces the limit


class Listing(Struct, frozen=True):
    """The names and descriptions of skills, which a host loads at the start."""

    budget: int = 0  # in characters, when the model's context size is unknown
    overflow: str = ""  # what happens past it
    entry: int = 0  # the characters at which one description is cut
    keys: tuple[str, ...] = ("description",)


class Plugins(Struct, frozen=True):
    manifests: tuple[str, ...]  # relative to a plugin's root
    locations: tuple[Location, ...]  # likewise; a manifest names more under the key of the same name
    marketplace: str = ""
    replaced: tuple[Kind, ...] = ()  # a manifest's list of these stands in for the default folder
    ignored: tuple[str, ...] = ()  # entry files that an installed plugin does not bring


class Host(Struct, frozen=True, eq=False):
    name: str
    title: str
    locations: tuple[Location, ...] = ()  # in the order of loading; of skills with one name, the first wins
    marks: tuple[str, ...] = ()  # a project that has one of these uses the host
    frontmatter: dict[Kind, Schema] = {}
    walks_up: bool = True  # it loads from every folder above a file, not from the root alone
    root_mark: str = ""  # it looks no higher than a folder that has this
    unscoped_rules: bool = False  # a rule that names no files is always loaded
    strips_comments: bool = False
    imports: Imports | None = None
    caps: dict[Kind, Cap] = {}
    listing: Listing = Listing()
    keeps_namesakes: bool = True  # skills of one name from two locations are both offered, or it is not known
    user_skills_win: bool = False
    names_by_place: bool = False  # a skill goes by its folder's name, whatever it declares
    entry_names: Setting | None = None  # other names for the entry file
    entry_names_replace: bool = False  # rather than serve where it is missing
    more_locations: Setting | None = None  # a project that has a key with this ending may keep files anywhere
    traps: tuple[Trap, ...] = ()
    user_locations: tuple[Location, ...] = ()  # the scope is the user's home
    plugins: Plugins | None = None


class Placement(Struct, frozen=True):
    """A host loads a file from one of its locations."""

    host: str
    kind: Kind
    scope: str  # the folder that it applies to
    folder: str  # the location's folder, from the workspace's root
    path: str  # as the host reaches it, which may be through a symlink
    borrowed: bool = False
