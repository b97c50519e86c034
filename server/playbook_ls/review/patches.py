"""The difference of two texts."""

from difflib import unified_diff
from itertools import islice


def patch(before: str, after: str) -> str:
    """The hunks of a unified diff, without file names. Empty if the texts are equal."""
    old, new = (text.rstrip("\n").split("\n") if text else [] for text in (before, after))
    return "".join(f"{line}\n" for line in islice(unified_diff(old, new, n=2, lineterm=""), 2, None))
