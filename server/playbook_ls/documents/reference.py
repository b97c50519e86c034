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


class Reference(Record, frozen=True):
    form: Form
    target: str  # the path or name, unescaped; "" for a link into the same file
    fragment: str
    span: Span  # the target as written, with its fragment and without `@`, quotes or brackets
    cues: int = 0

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
