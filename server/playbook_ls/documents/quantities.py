"""Numbers as people type them."""

import re

_COUNT = re.compile(r"(?:(\d{1,3}(?:[,_ \u00a0\u202f]\d{3}){1,3}|\d{1,12})|(\d{1,6}(?:\.\d{1,2})?) ?k)(?: tokens)?")
_SIZE = re.compile(r"(\d{1,12}(?:\.\d{1,2})?) ?(?:([km])i?)?b?")


def read_count(text: str) -> int | None:
    """A positive number: `4000`, `4,000 tokens`, `4k`. `4.000` could be either of two, and is refused."""
    found = _COUNT.fullmatch(text.strip("`").lower())
    if found is None:
        return None
    return (int(re.sub(r"\D", "", found[1])) if found[1] else round(float(found[2]) * 1000)) or None


def read_size(text: str) -> int | None:
    """Bytes: `2000`, `10KB`, `1.5 MB`. A KB is 1,024 bytes."""
    found = _SIZE.fullmatch(text.lower())
    return round(float(found[1]) * {"k": 2**10, "m": 2**20}.get(found[2], 1)) if found else None
