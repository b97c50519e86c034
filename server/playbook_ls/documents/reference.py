"""A place where a document may point at something else. Whether it does is the resolver's business."""

from enum import IntEnum

from msgspec.structs import replace

from playbook_ls.documents.span import START, Record, Span


class Form(IntEnum):
    LINK = 1  # [text](target), or the definition of a reference-style link
    IMPORT = 2  # @target
    PATH = 3  # a path in prose, code or frontmatter
    NAME = 4  # the name of a skill, an agent or a command


class Cue:
    """What the surroundings say about a reference. Plain bits: `enum.Flag` is slow in hot loops."""

    DECLARED = 1 << 0  # a playbook item or a `requires` entry
    TOOLS = 1 << 1  # a `Tools:` item
    ALONE = 1 << 2  # an import on a line that holds nothing else
    PUNCTUATED = 1 << 3  # an import with punctuation stuck to its end
    IMAGE = 1 << 4
    BY_DEFINITION = 1 << 5  # a reference-style link: the span is its label, and its definition is a reference too
    FENCED = 1 << 6  # in a code block
    SHELL = 1 << 7  # in a code block of commands
    MARKED = 1 << 8  # set off by backticks, bold or quotes
    LEADING = 1 << 9  # it opens a list item or a table cell
    SKILL = 1 << 10  # called a skill: "the `x` skill", `skills:`
    AGENT = 1 << 11  # called an agent
    INVOKED = 1 << 12  # `/name`, `$name`, or called a command
    LISTED = 1 << 13  # it opens an entry under a heading such as "Related skills"
    FIELD = 1 << 14  # the value of a key that takes names
    ATTACHED = 1 << 15  # `#file:path`, or Cursor's `[text](mdc:path)`
    OWNED = 1 << 16  # "`owner`'s `path`"
    SPECIMEN = 1 << 17  # in a code block of Markdown, which shows some other file


class Reference(Record, frozen=True):
    form: Form
    target: str  # the path or name, unescaped; "" for a link into the same file
    fragment: str
    span: Span  # the target as written, with its fragment and without `@`, quotes, brackets, or a name's `/`
    cues: int = 0
    owner: str = ""  # of a path: the name that stands nearest to it, in whose skill it may lie

    @property
    def declared(self) -> bool:
        return bool(self.cues & Cue.DECLARED)

    @property
    def written(self) -> str:
        return f"{self.target}#{self.fragment}" if self.fragment else self.target

    def unplaced(self) -> "Reference":
        """The same reference anywhere: what depends on this is not recomputed when text above it moves."""
        return replace(self, span=START)


def declaration(text: str, span: Span) -> Reference:
    """A `requires` entry: a path if it looks like one, else the name of a skill."""
    if "/" in text or "\\" in text or "#" in text or text.lower().endswith((".md", ".mdc", ".markdown")):
        path, _, fragment = text.partition("#")
        return Reference(Form.PATH, path, fragment, span, Cue.DECLARED)
    return Reference(Form.NAME, text, "", span, Cue.DECLARED)
