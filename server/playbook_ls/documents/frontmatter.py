"""YAML frontmatter, read as leniently as the hosts read it, with a note of what strict YAML would refuse."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import yaml

from playbook_ls.documents.document import Field, Frontmatter, Value
from playbook_ls.documents.limits import MAX_NESTING, MAX_YAML_NODES, TOO_DEEP
from playbook_ls.documents.span import Span, on_line
from playbook_ls.errors import UnreadableError

_KEY = re.compile(r"""([ \t]*)["']?(\w[\w .-]{0,80}?)["']?[ \t]*(?::|(?<=[a-z])：)(?:[ \t]+|$|(?!//))""")
# YAML ends a line at these; editors do not.
_YAML_ONLY_BREAKS = re.compile("[\x85\u2028\u2029]")


def frontmatter_lines(lines: Sequence[str]) -> tuple[int, int | None] | None:
    """The lines of the opening and the closing dashes, if the text starts with frontmatter."""
    first = next((number for number, line in enumerate(lines) if line.strip()), None)
    if first is None or lines[first].rstrip() != "---":
        return None
    rest = range(first + 1, len(lines))
    last = next((number for number in rest if lines[number].rstrip() in ("---", "...")), None)
    content = (lines[number] for number in range(first + 1, last or len(lines)))
    opening = next((line for line in content if line.strip() and not line.lstrip().startswith("#")), None)
    # Dashes around prose are thematic breaks, and the prose must not be lost.
    if (_KEY.match(opening) or (last and opening.startswith("{"))) if opening else last == first + 1:
        return first, last
    return (first, last) if last and first == 0 and any(map(_KEY.match, lines[1:last])) and lines[1].strip() else None


def read_frontmatter(lines: Sequence[str], first: int, last: int | None) -> Frontmatter:
    if last is None:
        return Frontmatter(on_line(first, 0, 3), closed=False)
    span = Span(first, 0, last, 3)
    try:
        fields = _Reader(lines, first + 1, last).mapping()
    except yaml.YAMLError as error:
        # libyaml looks ahead, and can reach its own limit before it gives us the first level.
        if "nesting" in (getattr(error, "problem", "") or ""):
            raise UnreadableError(TOO_DEEP) from None
        return _read_entry_by_entry(lines, span)
    return Frontmatter(span, fields)


def _read_entry_by_entry(lines: Sequence[str], span: Span) -> Frontmatter:
    """One broken entry must not hide the others."""
    inside = range(span.line + 1, span.end_line)
    keys = {number: key for number in inside if (key := _KEY.match(lines[number]))}
    margin = min((len(key[1]) for key in keys.values()), default=0)
    starts = [number for number, key in keys.items() if len(key[1]) == margin]
    if len(starts) > MAX_YAML_NODES:
        raise UnreadableError(_TOO_MANY_NODES)
    fields: list[Field] = []
    for start, end in pairwise([*starts, span.end_line]):
        try:
            fields += _Reader(lines, start, end).mapping()
        except yaml.YAMLError as error:
            fields.append(_raw_field(lines, start, end, keys[start], getattr(error, "problem", "") or str(error)))
    before = range(span.line + 1, starts[0] if starts else span.end_line)
    stray = [number for number in before if lines[number].strip() and not lines[number].lstrip().startswith("#")]
    return Frontmatter(span, tuple(fields), stray_lines=tuple(on_line(n, 0, len(lines[n])) for n in stray))


def _raw_field(lines: Sequence[str], start: int, end: int, key: re.Match[str], error: str) -> Field:
    name, name_span = key[2], on_line(start, key.start(2), len(key[2]))
    below = [number for number in range(start + 1, end) if lines[number].strip() and lines[number][0] != "#"]
    last = below[-1] if below else start
    span = Span(start, key.end(), last, max(len(lines[last].rstrip()), 0 if below else key.end()))
    if not lines[start][key.end() :].strip() and any(lines[number][0] == "\t" for number in below):
        # Indented with tabs: one space for each keeps the columns.
        spaced = {number: lines[number].replace("\t", " ") for number in range(start, end)}
        try:
            return Field(name, name_span, _Reader(spaced, start, end).mapping()[0].value, error)
        except (yaml.YAMLError, IndexError):
            pass
    text = " ".join([lines[start][key.end() :].strip(), *(lines[number].strip() for number in below)]).strip()
    return Field(name, name_span, Value(span, text), error)


_TOO_MANY_NODES = f"has frontmatter of more than {MAX_YAML_NODES:,} YAML nodes"


class _Reader:
    """Builds values from YAML events. PyYAML's own composer has no limits, and crashes on deep nesting."""

    def __init__(self, lines: Sequence[str] | dict[int, str], start: int, end: int) -> None:
        self.lines = [lines[number] for number in range(start, end)]
        self.start = start
        self.nodes = 0
        self.anchored: dict[str, tuple[Value, int]] = {}
        source = _YAML_ONLY_BREAKS.sub(" ", "\n".join(self.lines))
        self.events: Iterator[yaml.Event] = yaml.parse(source, yaml.CSafeLoader)

    def mapping(self) -> tuple[Field, ...]:
        values = [self.value(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        if any(value.fields is None for value in values):
            raise yaml.YAMLError("expected `key: value`, with a space after the colon")
        return (values[0].fields or ()) if values else ()

    def value(self, event: yaml.NodeEvent, depth: int) -> Value:
        before = self.nodes
        self.nodes += 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchored:
                raise yaml.YAMLError("a value that starts with `*` must be quoted")
            value, size = self.anchored[event.anchor]
            self.nodes += size
        else:
            value = self.scalar(event) if isinstance(event, yaml.ScalarEvent) else self.collection(event, depth)
            if event.anchor:
                self.anchored[event.anchor] = value, self.nodes - before
        if self.nodes > MAX_YAML_NODES:
            raise UnreadableError(_TOO_MANY_NODES)
        return value

    def scalar(self, event: yaml.ScalarEvent) -> Value:
        span, style = self.span(event, event), event.style or ""
        if style in ("'", '"'):
            span = Span(span.line, span.column + 1, span.end_line, span.end_column - 1)
        after = "" if style else self.lines[span.end_line - self.start][span.end_column :]
        return Value(span, event.value, style=style, comment=after.rstrip() if after.lstrip()[:1] == "#" else "")

    def collection(self, opening: yaml.NodeEvent, depth: int) -> Value:
        if depth > MAX_NESTING:
            raise UnreadableError(TOO_DEEP)
        children = []
        while isinstance(event := next(self.events), yaml.NodeEvent):
            children.append(self.value(event, depth + 1))
        span = self.span(opening, event)
        if isinstance(opening, yaml.SequenceStartEvent):
            return Value(span, items=tuple(children))
        entries = zip(children[::2], children[1::2], strict=True)
        return Value(span, fields=tuple(Field(key.text or "", key.span, value) for key, value in entries))

    def span(self, first: yaml.Event, last: yaml.Event) -> Span:
        assert first.start_mark
        assert last.end_mark
        start, end = (first.start_mark.line, first.start_mark.column), (last.end_mark.line, last.end_mark.column)
        # A block ends where the next one starts; pull that back to its own last character.
        if end[0] >= len(self.lines) or (end > start and not self.lines[end[0]][: end[1]].strip()):
            above = range(min(end[0], len(self.lines)) - 1, -1, -1)
            line = next((number for number in above if self.lines[number].strip()), 0)
            end = line, len(self.lines[line].rstrip())
        start = min(start, end)
        return Span(self.start + start[0], start[1], self.start + end[0], end[1])
