"""What is kept of a parsed file."""

from playbook_ls.documents.reference import Reference
from playbook_ls.documents.span import Record, Span

_TRUE = ("true", "yes", "on", "1")
FLAGS = (*_TRUE, "false", "no", "off", "0")


class Value(Record, frozen=True):
    """A YAML node. Scalars stay text, so that `name: no` is the word "no"."""

    span: Span
    text: str | None = None
    items: "tuple[Value, ...] | None" = None
    fields: "tuple[Field, ...] | None" = None
    style: str = ""  # of a scalar: "" if plain, else one of ' " | >
    comment: str = ""  # what follows a plain scalar on its line, from the ` #` on


class Field(Record, frozen=True):
    key: str
    span: Span
    value: Value
    error: str = ""  # why strict YAML refuses the entry; the value is then its raw text


class Frontmatter(Record, frozen=True):
    span: Span  # from the opening dashes to the closing ones
    fields: tuple[Field, ...] = ()
    closed: bool = True
    stray_lines: tuple[Span, ...] = ()  # lines that belong to no key

    def field(self, key: str) -> Field | None:
        """The entry in any letter case, at the top or else under `metadata`."""
        nested: tuple[Field, ...] = ()
        for field in reversed(self.fields):
            if field.key.lower() == key:
                return field
            if field.key.lower() == "metadata":
                nested = field.value.fields or ()
        return next((field for field in nested if field.key.lower() == key), None)


class Heading(Record, frozen=True):
    level: int
    markup: str  # the title as written; `headings.title` gives its plain text
    span: Span  # of the title
    nested: bool = False  # inside a list or a quote


class Anchor(Record, frozen=True):
    """An HTML `id` or `name`, which a link can point at."""

    name: str
    span: Span


class Suppression(Record, frozen=True):
    """A `playbook-ls: ignore` comment."""

    codes: tuple[str, ...]  # none means all
    span: Span  # the lines it covers
    whole_file: bool = False


class Problem(Record, frozen=True):
    message: str
    span: Span
    fatal: bool = True


class Phrase(Record, frozen=True):
    text: str
    span: Span


class Activity(Record, frozen=True):
    """An activity, or the playbook's `Always`."""

    name: str
    heading: Heading
    span: Span  # the whole section
    description: Phrase | None = None
    requires: tuple[Reference, ...] = ()  # its items and the imports in its prose, in order
    prose: tuple[Phrase, ...] = ()
    budget: int | None = None
    without: tuple[Phrase, ...] = ()
    examples: tuple[Phrase, ...] = ()
    problems: tuple[Problem, ...] = ()


class Playbook(Record, frozen=True):
    always: Activity | None
    activities: tuple[Activity, ...]
    problems: tuple[Problem, ...] = ()  # those that belong to no activity


class Document(Record, frozen=True):
    frontmatter: Frontmatter | None = None
    headings: tuple[Heading, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    references: tuple[Reference, ...] = ()  # in text order
    suppressions: tuple[Suppression, ...] = ()
    definitions: tuple[Phrase, ...] = ()  # of reference-style links
    playbook: Playbook | None = None
    bom: bool = False
    unreadable: str = ""  # the cause, completing "The file ..."

    def field(self, key: str) -> Field | None:
        return self.frontmatter.field(key) if self.frontmatter else None

    def setting(self, key: str) -> str:
        """The text of a frontmatter entry, or ""."""
        field = self.field(key)
        return (field.value.text or "").strip() if field else ""

    def is_set(self, key: str) -> bool:
        return bool(key) and self.setting(key.lower()).lower() in _TRUE

    @property
    def first_body_line(self) -> int:
        return self.frontmatter.span.end_line + 1 if self.frontmatter and self.frontmatter.closed else 0

    def reference_at(self, line: int, column: int) -> Reference | None:
        return next((found for found in self.references if found.span.holds(line, column)), None)
