"""How a host's frontmatter is described."""

from enum import StrEnum

from msgspec import Struct


class Type(StrEnum):
    """Each value completes "must be ..."."""

    TEXT = "text"
    FLAG = "`true` or `false`"
    NUMBER = "a number"
    LIST = "a list"
    TEXTS = "text or a list"
    MAP = "a mapping"
    ANY = "anything"


class Key(Struct, frozen=True):
    name: str
    meaning: str
    type: Type = Type.TEXT
    values: dict[str, str] = {}  # the usual ones, each with its meaning
    required: bool = False
    longest: int = 0  # in characters
    mistaken: tuple[str, ...] = ()  # what other hosts call it


def flag(name: str, meaning: str, true: str, false: str) -> Key:
    return Key(name, meaning, Type.FLAG, {"true": true, "false": false})


class Names(Struct, frozen=True):
    """The names that a host refuses."""

    pattern: str
    rule: str  # completes "a name must ..."


class Schema(Struct, frozen=True):
    """How a host reads the frontmatter of one kind of file."""

    keys: tuple[Key, ...]
    skips: bool = False  # a file whose frontmatter it cannot take is known to be skipped
    by_line: bool = False  # it takes `key: rest of the line` as it stands, and not as YAML
    own_format: bool = False  # of a skill: it need not keep to the Agent Skills specification
    refused: tuple[str, ...] = ()  # other hosts' keys, which make it refuse the file
    names: Names | None = None
    globs: str = ""  # the key that names the files that a rule is for
    always: str = ""  # the key that loads a rule for every file
