"""The compiler against the design's rules, on random graphs. Every section holds one word of its own."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from playbook_ls.compiler.compile import compile_activities
from playbook_ls.compiler.options import LAYERS
from playbook_ls.compiler.tokenizers import count
from playbook_ls.workspace.workspace import Workspace

FILES = 7


def references(start):
    files = st.integers(start, FILES - 1) if start < FILES else st.nothing()
    return st.lists(st.tuples(files, st.sampled_from(["", "", "#one", "#sub", "#two"])), max_size=3 * (start < FILES))


# A file requires only later ones, so there is no cycle.
LIBRARIES = st.tuples(*(st.tuples(st.sampled_from(LAYERS), references(number + 1)) for number in range(FILES)))
WORDS = {"": ["top", "one", "sub", "two"], "#one": ["one", "sub"], "#sub": ["sub"], "#two": ["two"]}


def lay_out(root, library, sections):
    workspace = Workspace(root)
    for number, (layer, requires) in enumerate(library):
        listed = ", ".join(f'"f{target}.md{section}"' for target, section in requires)
        body = "W0top\n# One\nW0one\n## Sub\nW0sub\n# Two\nW0two\n".replace("0", str(number))
        workspace.edit(f"f{number}.md", f"---\nlayer: {layer}\nrequires: [{listed}]\n---\n{body}")
    lists = ["".join(f"- [x](f{target}.md{section})\n" for target, section in items) for items in sections]
    workspace.edit("PLAYBOOK.md", "## Always\n{}## Activities\n### a\n{}### b\n{}".format(*lists))
    return workspace


@settings(max_examples=250)
@given(LIBRARIES, references(0), references(0), references(0))
def test_each_reachable_part_comes_once_and_in_order(library, always, first, second):
    with TemporaryDirectory() as root:
        workspace = lay_out(Path(root), library, [always, first, second])
        context, other, opening = (
            compile_activities(workspace, "PLAYBOOK.md", names).whole() for names in ("a", "b", "")
        )
    graph = nx.DiGraph((number, target) for number, (_, requires) in enumerate(library) for target, _ in requires)
    graph.add_nodes_from(range(FILES))
    files = {reached for target, _ in always + first for reached in {target} | nx.descendants(graph, target)}
    wanted = always + first + [item for number in files for item in library[number][1]]
    expected = {f"W{target}{word}" for target, section in wanted for word in WORDS[section]}
    assert sorted(re.findall(r"W\d\w+", context.text)) == sorted(expected)

    def group(part):
        return part.layer == "verification", not part.prefix, LAYERS.index(part.layer)

    assert [group(part) for part in context.parts] == sorted(map(group, context.parts))
    for index, part in enumerate(context.parts):
        required = [
            f"W{target}{word}" for target, section in library[int(part.source[1])][1] for word in WORDS[section]
        ]
        for later in context.parts[index + 1 :]:
            # Verification parts of the opening and of the rest are two groups too.
            same_group = group(later) == group(part) and (later.via[0] == "Always") == (part.via[0] == "Always")
            assert not (same_group and any(word in later.text for word in required))

    prefix = "".join(part.text for part in opening.parts if part.layer != "verification")
    assert context.text.startswith(prefix)
    assert other.text.startswith(prefix)
    assert (context.tokens, context.prefix_tokens) == (count(context.text, "o200k"), count(prefix, "o200k"))
