"""`Changes` in words: the pieces that every format shares, and Markdown for a pull request."""

import re

from playbook_ls.review.changes import ActivityChange, Changes, PartChange
from playbook_ls.review.privacy import WITHHELD

# GitHub refuses a comment of more than 65,536 characters.
_ROOM = 60_000


def headline(changes: Changes, ref: str) -> str:
    changed = len(changes.activities)
    if not changed:
        return f"No activity differs from {ref}."
    total = changed + len(changes.unchanged)
    return f"Activities that differ from {ref}: {changed} of {total}. Tokens are {changes.tokenizer}."


def figures(change: ActivityChange) -> tuple[str, str, str]:
    """Before, after and the difference."""
    before, after = ("–" if tokens is None else f"{tokens:,}" for tokens in (change.before, change.after))
    return before, after, "–" if change.delta is None else f"{change.delta:+,}"


def remarks(change: ActivityChange) -> list[str]:
    found = {"added": ["New."], "removed": ["Removed."], "changed": []}[change.status] + list(change.notes)
    if change.error:
        found.append("It does not compile.")
    if change.after and change.budget and change.after > change.budget:
        found.append(f"{change.after - change.budget:,} over its budget of {change.budget:,}.")
    return found


def by_part(changes: Changes) -> dict[PartChange, list[str]]:
    """Each change once, with the activities that it reaches."""
    reached: dict[PartChange, list[str]] = {}
    for activity in changes.activities:
        for part in activity.parts:
            reached.setdefault(part, []).append(activity.name)
    return reached


def markdown(changes: Changes) -> str:
    blocks = ["### Playbook changes\n\n" + headline(changes, _code(changes.ref)) + "\n"]
    if changes.activities:
        blocks.append("\n| Activity | Before | After | Change | |\n|---|--:|--:|--:|---|\n")
    blocks += (_row(_code(each.name), *figures(each), " ".join(remarks(each))) for each in changes.activities)
    blocks += (
        f"\n{_code(each.name)} does not compile:\n\n{_fenced(each.error)}" for each in changes.activities if each.error
    )
    parts = by_part(changes)
    if parts:
        blocks.append("\n| Through | | Tokens | Owners | Activities |\n|---|---|--:|---|---|\n")
    for part, names in parts.items():
        reached = ", ".join(map(_code, names[:10])) + (f" and {len(names) - 10} more" if names[10:] else "")
        blocks.append(
            _row(_code(part.source), part.status, f"{part.delta:+,}", ", ".join(map(_code, part.owners)), reached)
        )
    for part in parts:
        if part.patch or part.withheld:
            body = f"{WITHHELD}\n" if part.withheld else _fenced(part.patch, "diff")
            blocks.append(f"\n<details><summary>\n\n{_code(part.source)}\n\n</summary>\n\n{body}\n</details>\n")
    return _fitted(blocks)


def _fitted(blocks: list[str]) -> str:
    size = 0
    for number, block in enumerate(blocks):
        if (size := size + len(block)) > _ROOM:
            return (
                "".join(blocks[:number]) + "\nThe rest is too long for a comment. `playbook-ls diff` shows all of it.\n"
            )
    return "".join(blocks)


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    ticks, padding = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{padding}{' '.join(text.split())}{padding}{ticks}"


def _fenced(text: str, language: str = "") -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}{language}\n{text.rstrip()}\n{ticks}\n"
