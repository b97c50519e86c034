from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from playbook_ls.documents.block_parser import block_tokens

STOCK = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 204}).enable("table")
MARGINS = st.lists(st.sampled_from([" ", "  ", "    ", "\t", "> ", ">", "- ", "* ", "+\t", "1. ", "2) "]), max_size=3)
ENDS = st.sampled_from(
    [
        *("", "", "text", "text  ", "# a", "#", "===", "---", "-", "= =", "***", "___", "```", "~~~ x", "<div>", "<a>"),
        *("<!--", "-->", "[a]: b", "[a]:", "'title'", "a | b", "-|-", "|:-|-:|", ":-|-", "| `a\\|b` |", "\u00a0"),
    ]
)


def essentials(tokens):
    return [(token.type, token.tag, token.map, token.level, token.content, token.info) for token in tokens or ()]


@settings(max_examples=1500)
@given(st.lists(st.builds(lambda margins, end: "".join(margins) + end, MARGINS, ENDS), max_size=8))
def test_the_short_cuts_change_no_token(lines):
    assert essentials(block_tokens(lines, {})) == essentials(STOCK.block.parse("\n".join(lines), STOCK, {}, []))


def test_nor_on_a_real_library(corpus):
    for file in corpus("superpowers").rglob("*.md"):
        text = file.read_text("utf-8")
        assert essentials(block_tokens(text.split("\n"), {})) == essentials(STOCK.block.parse(text, STOCK, {}, []))
