"""A reference's own characters: where its path and its fragment stand, and how to write others in the same style."""

import re
from urllib.parse import quote, unquote

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import on_line
from playbook_ls.edits import TextEdit
from playbook_ls.markup import link_path, link_text

_LINK_PATH = re.compile(r"[^?#]*")
_SEPARATORS = re.compile(r"[/\\]")
_SEGMENT = re.compile(r"[^/\\]+")
_ACTS_IN_SHELL = re.compile(r"""[\s"'`$&;|<>(){}\[\]*?!]""")
_ACTS_IN_QUOTES = re.compile(r'["`$]')
# What stands before a link's destination, if its text is one plain piece.
_LABEL = re.compile(r"(?<!!)\[[`*_]*([^\[\]]+?)[`*_]*\]\(\s*<?$")


class Written:
    def __init__(self, source: str, reference: Reference, line: str) -> None:
        """`line` is the one on which the reference stands."""
        span = reference.span
        self._source, self._reference = source, reference
        self._before, self._text = line[: span.column], line[span.column : span.end_column]
        self._is_link_text = self._before.endswith("[") and line.startswith("](", span.end_column)
        found = _LINK_PATH.match(self._text)
        self._path = found[0] if found and reference.form is Form.LINK else self._text.partition("#")[0]

    def with_target(self, target: str) -> TextEdit:
        """`target` is plain, with `/`."""
        form = self._reference.form
        if form is Form.LINK:
            # What the author has encoded, or not, stays so.
            spelled = {unquote(segment): segment for segment in _SEPARATORS.split(self._path)}
            text = "/".join(spelled.get(segment) or self._encoded(segment) for segment in target.split("/"))
        else:
            text = target.replace(" ", "\\ ") if form is Form.IMPORT else target
        if "\\" in self._reference.target and "/" not in self._reference.target:
            text = text.replace("/", "\\\\" if "\\\\" in self._path else "\\")
        if self._reference.cues & Cue.SHELL:
            text = self._as_shell_word(text)
        elif self._is_link_text and "\\" not in self._path:
            text = link_text(text)
        return self._edit(self._reference.span.column, len(self._path), text)

    def with_fragment(self, fragment: str) -> TextEdit:
        start = self._text.find("#") + 1
        text = quote(fragment) if "%" in self._text[start:] else fragment
        return self._edit(self._reference.span.column + start, len(self._text) - start, text)

    def with_label(self, labels: dict[str, str]) -> list[TextEdit]:
        """The edit of a link's text, if that is one of `labels`."""
        found = _LABEL.search(self._before) if self._reference.form is Form.LINK else None
        if found is None or labels.get(found[1], found[1]) == found[1]:
            return []
        label, is_code = labels[found[1]], self._before[found.start(1) - 1] == "`"
        # A code span has no escapes, so it keeps its old text rather than be cut short.
        if is_code and ("`" in label or "|" in label):
            return []
        return [self._edit(found.start(1), len(found[1]), label if is_code else link_text(label))]

    def _encoded(self, segment: str) -> str:
        if re.search("%[89A-Fa-f]", self._path):
            return quote(segment)
        return link_path(segment, in_brackets=self._before.endswith("<"))

    def _as_shell_word(self, text: str) -> str:
        """The author's own variables stay variables; nothing in a new name may act in the command."""
        own, segments = _SEPARATORS.split(self._path), _SEGMENT.findall(text)
        if self._before.endswith("'") or not any(_ACTS_IN_SHELL.search(each) for each in segments if each not in own):
            return text
        text = _SEGMENT.sub(lambda each: each[0] if each[0] in own else _ACTS_IN_QUOTES.sub(r"\\\g<0>", each[0]), text)
        home = "~/" * text.startswith("~/")  # A shell does not expand it in quotes.
        return text if self._before.endswith('"') else f'{home}"{text.removeprefix(home)}"'

    def _edit(self, column: int, length: int, text: str) -> TextEdit:
        return TextEdit(self._source, on_line(self._reference.span.line, column, length), text)
