"""Text that is shaped like a path. Each pattern starts with a literal, which makes the search many times quicker."""

import re
from typing import NamedTuple

from playbook_ls.documents.reference import Cue


class Hit(NamedTuple):
    start: int
    end: int
    cues: int


_EXTENSIONS = """
    md mdc mdx markdown txt rst adoc json jsonl jsonc yaml yml toml xml csv tsv ini cfg conf properties lock
    py ipynb sh bash zsh ps1 psm1 bat cmd js mjs cjs jsx ts mts tsx vue svelte rb go rs java kt swift cs csx cpp php pl
    lua sql graphql proto tf hcl bicep html css scss svg png jpg jpeg gif webp pdf docx xlsx pptx ttf zip gz tex bib
    dot mmd puml drawio excalidraw template tmpl tpl j2 jinja hbs example xsd ql yar MD
"""
_BY_INITIAL = "|".join(
    f"{initial}(?:{'|'.join(each[1:] for each in _EXTENSIONS.split() if each[0] == initial)})"
    for initial in sorted({each[0] for each in _EXTENSIONS.split()})
)
_FILE_END = re.compile(rf"\.(?:{_BY_INITIAL})(?![A-Za-z0-9_/(-]|\.[A-Za-z0-9])(?:#[\w-]++)?")
# Without an extension, a path must be set off, or lie where nothing else does.
_OTHER_END = re.compile(
    r"/(?:(?<=[\w}>.]/)[\w.-]*+(?=`|\*\*)"
    r"|(?:(?<=scripts/)|(?<=skills/)|(?<=}/)|(?<=_DIR/)|(?<=_ROOT/))[\w/-]{0,100}+(?![\w/-]|[.{<$*\[]\S))"
)
# Read backwards from the end of a path: its characters, and the variables and placeholders among them.
_BACKWARDS = re.compile(r"(?:[\w./\\~$@+%-]++|\}\}?[^{}\n]{1,60}\{\{?|(?<=/)>[\w /-]{1,40}<|(?<=/)\][\w -]{1,40}\[)*+")
# A name that is stuck to words of a script without spaces.
_UNSPACED = re.compile(r"[^/]*[\u3040-\u30ff\u4e00-\u9fff](?=[A-Za-z.$])(?!\.\w+$)")
_VARIABLE = re.compile(
    r"(?:\$\{[^{}/]*\}|\$\w+|\{\{?[\w -]+\}\}?|<[\w /-]+>|\[[\w -]+\]|%\w+%|[A-Z_]+_(?:DIR|ROOT|PATH))[/\\]"
)
_PLACEHOLDER = re.compile(r"[{<\[$%@]|\.\.\.|//")
_LONGEST = 240


def variable_of(path: str) -> str:
    """The variable or placeholder that a path starts with, with its slash, or ""."""
    found = _VARIABLE.match(path)
    return found[0] if found else ""


def paths_in(text: str, is_program: bool = False) -> list[Hit]:
    """In a program, `response.json` is no file, so only Markdown counts without a folder."""
    ends = [found.span() for found in _FILE_END.finditer(text)]
    if "/" in text and not is_program:
        ends += [found.span() for found in _OTHER_END.finditer(text)]
    hits: dict[int, Hit] = {}
    for anchor, end in ends:
        start = _start(text, anchor, end)
        path, before = text[start:end], text[start - 1 : start]
        if start in hits or (is_program and "/" not in path and not path.endswith(".md")):
            continue
        if _is_whole(text, start, anchor, path):
            cues = Cue.MARKED if before in ("`", "*") else Cue.ATTACHED * text.endswith("#file:", 0, start)
            hits[start] = Hit(start, end, cues)
    return list(hits.values())


def _start(text: str, anchor: int, end: int) -> int:
    """Where the path starts whose last dot or slash is at `anchor`."""
    behind = _BACKWARDS.match(text[anchor : anchor - _LONGEST if anchor >= _LONGEST else None : -1])
    assert behind
    start = anchor + 1 - behind.end()
    start += text[start] == "@"
    if text[start:end].isascii() or text[start - 1 : start] == "`":
        return start
    unspaced = _UNSPACED.match(text, start, end)
    return unspaced.end() if unspaced else start


def _is_whole(text: str, start: int, anchor: int, path: str) -> bool:
    """It is no mere extension, no tail of a URL or a glob, and has no blank but a variable at its start."""
    before = text[start - 1 : start]
    if (start >= anchor and path[0] == ".") or anchor + 1 - start >= _LONGEST:
        return False
    if before in ("*", ">", "]") and (path[0] in "/-_" or (path[0] == "." and "/" not in path)):
        return False
    if before == ":" and text[start - 2].isdigit():
        return False
    return not _PLACEHOLDER.search(path) or not _PLACEHOLDER.search(path, len(variable_of(path)))
