"""Paths and names that are mentioned in prose, code and frontmatter, with no syntax to mark them."""

from collections.abc import Callable, Iterator, Sequence

from playbook_ls.documents.blocks import Passage
from playbook_ls.documents.document import Frontmatter
from playbook_ls.documents.inlines import Inline, Markup
from playbook_ls.documents.reference import Form, Reference


def mentions(section: Sequence[Passage], inlines_of: Callable[[Passage], Sequence[Inline]]) -> Iterator[Reference]:
    """The mentions in one section: a heading and the passages up to the next. `inlines_of` is slow; call it last."""
    for passage in section:
        if ".md`" in passage.text:
            for inline in inlines_of(passage):
                code = passage.text[inline.inner_start : inline.inner_end]
                if inline.markup is Markup.CODE and code.endswith(".md") and " " not in code:
                    yield Reference(Form.PATH, code, "", passage.span(inline.inner_start, inline.inner_end))


def frontmatter_mentions(frontmatter: Frontmatter) -> Iterator[Reference]:
    yield from ()
