"""`Changes` in words: the pieces that every format shares, and Markdown for a pull request."""

from playbook_ls.markup import code, fenced, listed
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
    blocks = ["### Playbook changes\n\n" + headline(changes, code(changes.ref)) + "\n"]
    if changes.activities:
        blocks.append("\n| Activity | Before | After | Change | |\n|---|--:|--:|--:|---|\n")
    blocks += (_row(code(each.name), *figures(each), " ".join(remarks(each))) for each in changes.activities)
    blocks += (
        f"\n{code(each.name)} does not compile:\n\n{fenced(each.error)}\n" for each in changes.activities if each.error
    )
    parts = by_part(changes)
    if parts:
        blocks.append("\n| Through | | Tokens | Owners | Activities |\n|---|---|--:|---|---|\n")
    for part, names in parts.items():
        owners = ", ".join(map(code, part.owners))
        blocks.append(_row(code(part.source), part.status, f"{part.delta:+,}", owners, listed(names)))
    for part in parts:
        if part.patch or part.withheld:
            body = WITHHELD if part.withheld else fenced(part.patch.rstrip(), "diff")
            blocks.append(f"\n<details><summary>\n\n{code(part.source)}\n\n</summary>\n\n{body}\n\n</details>\n")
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
