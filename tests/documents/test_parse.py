import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from playbook_ls.documents.headings import anchors
from playbook_ls.documents.parse import Parser, parse
from playbook_ls.documents.reference import Cue, Form
from tests.support import covered

PLACES = {
    "paragraph": "See [a](«a.md») and [b](«b.md#x»).",
    "second line": "One\n   two [a](«a.md»)  \nthree",
    "after emoji": "😀 é [a](«a.md»)",
    "nested lists": "1. x\n\t- y [a](«a.md»)\n\t  more [a](«a.md»)",
    "quote": "> > [a](«a.md»)\nlazy [b](«b.md»)",
    "heading": "## [a](«a.md») ##\n\n[b](«b.md»)\n---",
    "table": "| [a](«a.md») | [a](«a.md») |\n|-|-|\n| x \\| y [b](«b.md») | [b](«b.md») |",
    "angle brackets and a title": '[a](<«my file.md»> "title") [b](\n«b.md»)',
    "reference style": "[«text][label»] and [«label»]\n\n[label]:   «a.md»",
    "image in a link": "[![alt](«a.png»)](«b.md»)",
    "not in code": "`[a](a.md)`\n\n    [b](b.md)\n\n```\n[c](c.md) @d.md\n```\n\\[e](e.md) <!-- [f](f.md) @g.md -->",
    "not URLs": "[a](https://x.test/a.md) [b](mailto:a@x.test) <https://x.test/@a.md> [c](//x.test)",
    "imports": "@«a.md», (@«./b») **@«c.md»** me@d.md @«my\\ e.md»",
    "inside prompt tags": "<rules>\n[a](«a.md»)\n@«b.md»\n</rules>",
    "frontmatter": '---\nname: 😀\nrequires: [«a.md», "«b.md#x»", «tdd»]\n---\n[c](«c.md»)',
    "frontmatter list under metadata": "---\nmetadata:\n  Requires:\n    - «a.md»\n---\n",
    "frontmatter with commas beside a broken entry": "---\ndescription: a: b\nrequires: «a.md», «b.md»\n---\n",
    "frontmatter indented with tabs": "---\nrequires:\n\t- «a.md»\n---\n",
}
SAVED = {
    "clean": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("place", PLACES)
def test_references_have_exact_ranges(project, place, saved):
    files = project(f"//- a\n{PLACES[place]}")
    found = parse(SAVED[saved](files.read("a"))).references
    spans = [each.span for each in found if each.declared or each.form in (Form.LINK, Form.IMPORT)]
    assert spans == [span for _, span in files.marks]


def test_anchors_are_githubs():
    text = "# A — b\n## `c_d` & *e*!\n# A — b\n## 🚀 Über [uns](x.md)\n<a id='Own'></a>\n\n# 日本語 {#jp}"
    assert {"a--b", "c_d--e", "a--b-1", "-über-uns", "own", "jp"} <= anchors(parse(text)).keys()


@pytest.mark.parametrize(
    ("entry", "text", "strict"),
    [
        ("description: no", "no", True),
        ("description: Use when: x", "Use when: x", False),
        ("description: **/*.ts", "**/*.ts", False),
        ("description: [a] [b]", "[a] [b]", False),
        ('description: "half', '"half', False),
        ("description:tight", "tight", False),
        ("Description: >\n  folded\n  text", "folded text", True),
    ],
)
def test_frontmatter_is_read_leniently_and_says_what_strict_yaml_refuses(entry, text, strict):
    document = parse(f"---\nname: a\n{entry}\nowner: b\n---\n")
    assert [document.setting(key) for key in ("name", "description", "owner")] == ["a", text, "b"]
    assert bool(document.field("description").error) != strict


def test_dashes_around_prose_are_not_frontmatter():
    assert parse("---\nJust a rule.\n---\n").frontmatter is None


LINES = [
    *("", "", "", "text", "# One", "## Activities", "## Always", "### a", "### b", "#### c", "Title", "===", "---"),
    *("```", "~~~", "<!--", "-->", "<div>", "    code", "> quote", "> # q", "- item", "  - [a](a.md)", "1. [b](#b)"),
    *("- Skill: x", "- Budget: 1", "@a.md", "[d]: d.md", "[d]", "| a | `b` |", "|-|-|", "requires: a.md", "name: [x"),
    *("`x/y.md` 😀", "## Related skills", "- **a-b**: c", "<a id=x>", "# a | b", "![i](i.png) [[x](y)](z)", "\t"),
]
TEXTS = st.lists(st.sampled_from(LINES), max_size=25)
EDITS = st.lists(st.tuples(st.integers(0, 25), st.integers(0, 3), st.lists(st.sampled_from(LINES), max_size=3)))


@settings(max_examples=400)
@given(TEXTS, EDITS, st.booleans())
def test_parsing_after_edits_equals_parsing_afresh(lines, edits, playbook):
    parser = Parser(playbook)
    for start, length, new in [(0, 0, []), *edits]:
        lines[start : start + length] = new
        text = "\n".join(lines)
        assert parser.parse(text) == parse(text, playbook)


@settings(max_examples=300)
@given(TEXTS)
def test_links_and_headings_are_those_of_the_whole_parser(lines):
    # Unlike a renderer, we look inside HTML blocks and take the dashes at the top for frontmatter.
    text = "\n".join(["text", "", *(line for line in lines if not line.startswith("<"))])
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    expected = [child.attrs["href"] for token in tokens for child in token.children or () if child.type == "link_open"]
    document = parse(text)
    links = [found for found in document.references if found.form is Form.LINK and not found.cues & Cue.IMAGE]
    assert [found.written for found in links if covered(text, found.span) != "d.md"] == expected
    assert [found.level for found in document.headings] == [int(t.tag[1]) for t in tokens if t.type == "heading_open"]


@settings(max_examples=300)
@given(st.text(st.sampled_from(list("-#*[]()<>!`@|:\\\"'&{} \t\n\r\n\nab./😀\u2028\x00")), max_size=80), st.booleans())
def test_any_text_parses_with_spans_inside_it(text, frontmatter):
    text = f"---\nrequires: {text}\n---\n## Activities\n### a\n- {text}" if frontmatter else text
    document = parse(text, playbook=True)
    for found in (*document.references, *document.headings):
        assert (0, 0) <= (found.span.line, found.span.column) <= (found.span.end_line, found.span.end_column)
        covered(text, found.span)
