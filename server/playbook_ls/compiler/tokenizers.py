"""Exact token counts, offline. A tokenizer is loaded at its first count."""

import sys
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType

from playbook_ls.errors import UsageError

TOKENIZERS = ("o200k", "claude")
_CLAUDE_GENERATION = "4.8"
_MOST_COUNTS = 20_000
# By hash: `lru_cache` would keep every version of every text that was typed.
_counts: OrderedDict[tuple[int, int, str], int] = OrderedDict()


def unavailable(tokenizer: str) -> str | None:
    """Why this tokenizer cannot be used, if it cannot."""
    if tokenizer not in TOKENIZERS:
        return f"There is no tokenizer `{tokenizer}`. Choose {' or '.join(TOKENIZERS)}."
    if tokenizer == "claude" and sys.version_info < (3, 12):
        return "The `claude` tokenizer needs Python 3.12 or newer. Install playbook-ls there, or use `o200k`."
    return None


@cache
def load(tokenizer: str) -> Callable[[str], int]:
    if reason := unavailable(tokenizer):
        raise UsageError(reason)
    if tokenizer == "claude":
        from ctok import token_count

        frame = token_count("a", _CLAUDE_GENERATION) - 1  # what wraps every message
        return lambda text: token_count(text, _CLAUDE_GENERATION) - frame if text else 0
    counter: Callable[[str], int] = _bindings().tokenizer_for_encoding("o200k_base").count
    return counter


def _bindings() -> ModuleType:
    """The Rust core of `bpe_openai` alone.

    The package around it takes ten times as long to import, and refuses texts of over 200,000 tokens.
    """
    package = find_spec("bpe_openai")
    spec = package and PathFinder.find_spec("bpe_openai._bindings", package.submodule_search_locations)
    assert spec
    assert spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def count(text: str, tokenizer: str) -> int:
    """Text that looks like a special token counts as plain text."""
    key = hash(text), len(text), tokenizer
    if key not in _counts:
        if len(_counts) >= _MOST_COUNTS:
            _counts.popitem(last=False)
        _counts[key] = load(tokenizer)(text if text.isascii() else text.encode(errors="replace").decode())
    return _counts[key]


def count_parts(texts: Sequence[str], tokenizer: str) -> int:
    """The count of the parts' texts joined together."""
    # o200k never merges across the line end and `<` at which parts meet, so remembered counts add up exactly.
    if tokenizer == "o200k" and all(text[:1] == "<" and text[-1:] == "\n" for text in texts):
        return sum([count(text, tokenizer) for text in texts])
    return count("".join(texts), tokenizer)
