"""markdown-it-py's block rules, spared the work whose result we do not use. The rules alone decide what a line is."""

from collections.abc import Callable, Sequence
from typing import Any

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from playbook_ls.documents.limits import MAX_NESTING

Rule = Callable[[StateBlock, int, int, bool], bool]
_LIST = (rules_block.list_block,)
# The rules that can match a line, by its first character.
_OPENED_BY: dict[str, tuple[Rule, ...]] = {
    **dict.fromkeys("`~", (rules_block.fence,)),
    **dict.fromkeys("-*", (rules_block.hr, *_LIST)),
    **dict.fromkeys("+0123456789", _LIST),
    ">": (rules_block.blockquote,),
    "_": (rules_block.hr,),
    "[": (rules_block.reference,),
    "<": (rules_block.html_block,),
    "#": (rules_block.heading,),
}


class BlockToken:
    """As much of a `Token` as the block rules use. The real one takes five times as long to create."""

    content = info = ""
    map: list[int] | None = None
    meta: dict[str, Any]

    def __init__(self, kind: str, tag: str, level: int) -> None:
        self.type = kind
        self.tag = tag
        self.level = level

    def attrSet(self, name: str, value: object) -> None:
        """Attributes only matter for rendering."""


class _State(StateBlock):
    def push(self, ttype: str, tag: str, nesting: int) -> Any:
        token: Any = BlockToken(ttype, tag, self.level - (nesting < 0))
        self.level += nesting
        self.tokens.append(token)
        return token

    def is_code_block(self, line: int) -> bool:
        return self.sCount[line] - self.blkIndent >= 4

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:
        start = self.bMarks[begin]
        if begin < end and not indent and not self.level:
            return self.src[start : self.eMarks[end - 1] + keepLastLF]
        if begin + 1 == end and not keepLastLF and self.sCount[begin] <= indent:
            return self.src[start + self.tShift[begin] : self.eMarks[begin]]
        return super().getLines(begin, end, indent, keepLastLF)


def _only_where_possible(rules: Sequence[Rule]) -> Rule:
    """One rule that tries, in their order, those of `rules` that the line's first character allows."""
    by_character = {key: tuple(rule for rule in opened if rule in rules) for key, opened in _OPENED_BY.items()}
    tables, code = rules_block.table in rules, rules_block.code in rules

    def rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        text, below = state.src, state.bMarks[line + 1] + state.tShift[line + 1]
        if tables and text[below : below + 1] in "|-:" and rules_block.table(state, line, end, silent):
            return True
        if code and state.sCount[line] >= 4 and rules_block.code(state, line, end, silent):
            return True
        start = state.bMarks[line] + state.tShift[line]
        for possible in by_character.get(text[start : start + 1], ()):  # noqa: SIM110 (a generator is slower)
            if possible(state, line, end, silent):
                return True
        return False

    return rule


def _underlined_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The rule reads the whole paragraph, so first see whether any of its lines could be an underline."""
    for below in range(line + 1, end):
        text = state.src[state.bMarks[below] + state.tShift[below] : state.eMarks[below]]
        if not text:
            return False
        if not text.rstrip().strip("-=") or below > line + 20:
            return rules_block.lheading(state, line, end, silent)
    return False


# A level of list is two levels of tokens.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_NESTING + 4, "inline_definitions": True}).enable("table")


class _Rules(dict[str, list[Rule]]):
    """In place of markdown-it's `Ruler`: the rules that open a block (""), and those that end each kind of block."""

    getRules = dict.__getitem__

    def get_active_rules(self) -> list[str]:
        return ["code"]


_CHAINS = ("", "paragraph", "reference", "blockquote", "list")
_RULES = _Rules({chain: [_only_where_possible(_PARSER.block.ruler.getRules(chain))] for chain in _CHAINS})
_RULES[""] += [_underlined_heading, rules_block.paragraph]
_PARSER.block.ruler = _RULES  # type: ignore[assignment]


def block_tokens(lines: Sequence[str], env: dict[str, Any]) -> list[BlockToken]:
    tokens: list[Any] = []
    state = _State("\n".join(lines), _PARSER, env, tokens)
    _PARSER.block.tokenize(state, 0, state.lineMax)
    return tokens
