"""Link definitions and footnotes. They serve their whole file, so splitting a file must copy some."""

from collections.abc import Sequence

from playbook_ls.documents.blocks import Block, passages


def shared_definitions(lines: Sequence[str], first_body_line: int, part: range) -> list[int]:
    """The lines of those that stand inside `part` and are used outside it, or the other way round."""
    prose: dict[bool, list[str]] = {True: [], False: []}
    defined: list[tuple[str, range]] = []
    for passage in passages(lines, first_body_line, len(lines), {}):
        text = passage.text
        if passage.block is Block.DEFINITION or (text.startswith("[^") and "]:" in text):
            label = text[text.index("[") : text.index("]:") + 1]
            defined.append((_comparable(label), range(passage.line, passage.line + text.count("\n") + 1)))
        elif passage.block is not Block.CODE:
            prose[passage.line in part].append(_comparable(text))
    used = (own for label, own in defined if any(label in text for text in prose[own.start not in part]))
    return [line for own in used for line in own]


def _comparable(text: str) -> str:
    return " ".join(text.casefold().split())
