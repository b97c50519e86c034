"""Two descriptions claim the same requests, and nothing in them tells the agent which to choose.

Activities, skills, agents and tools are compared, each only with those that one agent is offered together with it.
Any one of these separates two rivals:

| Change | Example |
|---|---|
| Name the other | ``Not for failing tests: use `debug`.`` The quick fix starts this sentence. |
| Narrow one | `Only for database migrations.` |
| Give each its own subject, in its name and its first sentence | `review-frontend`, `review-backend` |

If they do the same job, merge them. Tools are reported on the `Tools:` item that brings them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

import msgspec

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.documents.span import Span, on_line
from playbook_ls.edits import Fix, replacing
from playbook_ls.routing.contest import MOST_RIVALS
from playbook_ls.routing.entries import Entry, claim_of, place, tool_items
from playbook_ls.routing.rivalry import rivals_in, tool_rivals
from playbook_ls.wording.phrases import own_phrases, shared_phrases
from playbook_ls.workspace.workspace import Workspace

_SHOWN = 3
_PLAIN_NAME = re.compile(r"[\w .:/+#&()-]+")
# A playbook is checked whole at each keystroke.
_REMEMBERED = 1 << 15


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    for entry, rivals in rivals_in(workspace, path).items():
        yield _diagnostic(workspace, place(workspace, entry), entry, rivals)
    if items := tool_items(workspace, path):
        for entry, rivals in tool_rivals(workspace, path).items():
            if entry.path in items:
                yield _diagnostic(workspace, items[entry.path], entry, rivals)


def _diagnostic(workspace: Workspace, span: Span, entry: Entry, rivals: tuple[Entry, ...]) -> Diagnostic:
    related = [Related(one.path, place(workspace, one), f"`{one.name}` claims the same requests") for one in rivals]
    fixes = [fix for rival in rivals[:_SHOWN] if (fix := _hand_off(workspace, span, entry, rival))]
    return Diagnostic(span, Severity.WARNING, _message(entry, rivals), tuple(related), tuple(fixes))


@lru_cache(maxsize=_REMEMBERED)
def _message(entry: Entry, rivals: tuple[Entry, ...]) -> str:
    names = ", ".join(f"`{rival.name}`" for rival in rivals[:_SHOWN])
    if more := len(rivals[_SHOWN:]):
        names += f" and {'at least ' * (len(rivals) == MOST_RIVALS)}{more} more"
    phrases = ", ".join(f'"{phrase}"' for phrase in shared_phrases(claim_of(entry), claim_of(rivals[0]))[:_SHOWN])
    return (
        f"`{entry.name}` claims the same requests as {names} ({phrases or 'by its name'}), so the agent may choose the "
        f'wrong {entry.kind}. Add a term that sets it apart ("Only for X"), or "Not for X: use `{rivals[0].name}`".'
    )


@lru_cache(maxsize=_REMEMBERED)
def _sentence(entry: Entry, rival: Entry) -> str:
    """With the words that only the rival has, for the author to make right."""
    subject = next(iter(own_phrases(claim_of(rival), claim_of(entry))), "")
    subject = subject if re.fullmatch(r"[\w .+/-]+", subject) else "..."
    return f"Not for {subject}: use `{rival.name}`."


def _gap_after(description: str) -> str:
    if description.endswith(("```", "~~~", "|")):  # a code block or a table
        return "\n\n"
    return " " if description.rstrip().endswith(tuple(".!?。！？")) else ". "


def _hand_off(workspace: Workspace, whole: Span, entry: Entry, rival: Entry) -> Fix | None:
    # A tool's description is its server's to change, and an odd name would need escaping.
    if entry.kind == "tool" or not _PLAIN_NAME.fullmatch(rival.name):
        return None
    sentence = _sentence(entry, rival)
    span, text = on_line(whole.end_line, whole.end_column, 0), _gap_after(entry.description) + sentence
    if entry.kind != "activity":
        field = workspace.document(entry.path).field("description")
        if not (field and (written := field.value.text)):
            return None
        text = _gap_after(written).replace("\n\n", " ") + sentence
        if not field.value.style:  # The sentence's colon needs quotes.
            span, text = whole, msgspec.json.encode(written + text).decode()
    return replacing(f'Add "Not for ...: use `{rival.name}`"', entry.path, span, text)
