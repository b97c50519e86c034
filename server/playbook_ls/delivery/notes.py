"""What a reply says beside the instructions. Each note is one line."""

from collections.abc import Sequence

UNKNOWN_RECEIPT = (
    "Your receipt is not known here (it is old, or the server has restarted), so everything is sent again and replaces "
    "any earlier copy. Ask again for other activities and skills that you still need.\n"
)
MORE_AT_START = "Incomplete: more remains after this reply.\n"
MORE_AT_END = "More remains. Before you act, make the same call again with the receipt below as `context`.\n"
NOTHING_NEW = "These instructions are already in your context. If they are not, stop and tell the user.\n"

_LONGEST_NAME = 200


def size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


def clip(text: str, limit: int) -> str:
    """The longest start of `text` that is at most `limit` bytes."""
    return text[:limit].encode()[:limit].decode(errors="ignore")


def shorten(text: str, limit: int) -> str:
    return text if size(text) <= limit else clip(text, limit - 3) + "..."


def receipt_line(name: str) -> str:
    return f"context: {name}"


def withdrawn(source: str) -> str:
    return f"Withdrawn, so no longer follow your earlier copy of: {_name(source)}\n"


def replaced(source: str) -> str:
    return f"Changed, so the text below replaces your earlier copy of: {_name(source)}\n"


def continued(source: str) -> str:
    return f"Continued from where the last reply cut it: {_name(source)}\n"


def out_of_date(names: Sequence[str]) -> str:
    return _listing("No longer compiles, so your copy may be out of date", names, 300)


def left_out(sources: Sequence[str], limit: int) -> str:
    return _listing("Left out, as you hold them unchanged", sources, limit)


def _listing(label: str, names: Sequence[str], limit: int) -> str:
    if not names:
        return ""
    shown: list[str] = []
    for name in map(_name, names):
        limit -= size(name) + 2
        if limit < 0:
            shown.append(f"and {len(names) - len(shown)} more")
            break
        shown.append(name)
    return f"{label}: {', '.join(shown)}\n"


def _name(source: str) -> str:
    return shorten(source.replace("\n", " "), _LONGEST_NAME)
