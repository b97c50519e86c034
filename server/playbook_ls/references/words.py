"""The word under the cursor as a reference. Documents keep only the mentions that something marks as one."""

import re

from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import on_line
from playbook_ls.references.resolver import resolve
from playbook_ls.workspace.workspace import Workspace

_WORDS = (
    (Form.PATH, re.compile(r"[\w./-]*[\w/]"), "./-"),
    (Form.NAME, re.compile(r"\w+(?:[-:]\w+)*"), "-:"),
)
_REACH = 200


def word_at(workspace: Workspace, path: str, line: int, column: int) -> Reference | None:
    """A word that leads to a file, if it is set off or is no plain word. For navigation only."""
    text = "".join(workspace.lines(path)[line : line + 1])
    for form, pattern, signs in _WORDS:
        words = pattern.finditer(text, max(column - _REACH, 0), column + _REACH)
        word = next((word for word in words if word.start() <= column <= word.end()), None)
        if word is None:
            continue
        is_marked = text.endswith(("`", "*", "[[", "@"), 0, word.start())
        if is_marked or any(sign in word[0] for sign in signs):
            reference = Reference(form, word[0], "", on_line(line, word.start(), len(word[0])), Cue.MARKED * is_marked)
            found = resolve(workspace, path, reference)
            if found.path not in (None, path) and not found.is_folder and not found.fault:
                return reference
    return None
