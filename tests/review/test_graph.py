from playbook_ls.review.drawing import dot, mermaid
from playbook_ls.review.graph import Graph, GraphNode, dependency_graph
from tests.support import cli_json

PLAYBOOK = """
    //- PLAYBOOK.md
    ## Always
    - [](a.md)
    ## Activities
    ### debug
    - [](style.md#naming)
    - [](more/)
    - Skill: tdd
    - [](gone.md)
    ### $0ship
    - [](#debug)
    //- a.md
    See [b](style.md).
    //- style.md
    # Naming
    //- more/b.md
    @c.md
    //- more/c.md
    @b.md
    @../a.md
    //- .claude/skills/tdd/SKILL.md
    Red, green.
"""


def links(graph):
    labels = {node.id: node.label for node in graph.nodes}
    return {(labels[edge.source], labels[edge.target]): edge.cycle for edge in graph.edges}


def test_a_playbook_has_its_hard_references_with_cycles_marked(project):
    graph = dependency_graph(project(PLAYBOOK).workspace, "PLAYBOOK.md")
    assert links(graph) == {
        ("Always", "a.md"): False,
        ("debug", "style.md#naming"): False,
        ("debug", "more/"): False,
        ("debug", "tdd"): False,
        ("debug", "gone.md"): False,
        ("ship", "debug"): False,
        ("more/", "more/b.md"): False,
        ("more/", "more/c.md"): False,
        ("more/b.md", "more/c.md"): True,
        ("more/c.md", "more/b.md"): True,
        ("more/c.md", "a.md"): False,
    }
    assert [node.label for node in graph.nodes if node.cycle] == ["more/b.md", "more/c.md"]
    kinds = {node.label: node.kind for node in graph.nodes}
    assert [kinds[name] for name in ("Always", "ship", "tdd", "gone.md")] == [
        "activity",
        "activity",
        "skill",
        "missing",
    ]


def test_without_a_playbook_files_that_depend_on_nothing_are_left_out(project):
    files = project("""
        //- CLAUDE.md
        @docs/a.md
        //- GEMINI.md
        //- docs/a.md
        //- skills/alone/SKILL.md
        //- skills/broken/SKILL.md
        @./gone.md
    """)
    graph = dependency_graph(files.workspace, None)
    assert {node.label for node in graph.nodes} == {"CLAUDE.md", "GEMINI.md", "docs/a.md", "broken", "./gone.md"}


def test_json_counts_lines_from_one(project):
    files = project(PLAYBOOK)
    (ship,) = [node for node in cli_json(files.root, "graph")["nodes"] if node["label"] == "ship"]
    assert (ship["path"], ship["line"]) == ("PLAYBOOK.md", files.cursor[1] + 1)


def test_the_drawings_mark_cycles(project):
    files = project(PLAYBOOK)
    assert files.cli("graph").stdout.count("==>|cycle|") == 2
    assert files.cli("graph", "--format", "dot").stdout.count('label="cycle"') == 2


def test_labels_stay_text():
    graph = Graph((GraphNode("x", 'a"]\n<b>\\N&lt;{}', "file", "a.md", 0),), ())
    assert mermaid(graph).splitlines()[1:] == ['    n0["a#34;#93; #60;b#62;#92;N#38;lt#59;#123;#125;"]']
    assert dot(graph).splitlines()[2] == r'    n0 [label="a\"] <b>\\N&amp;lt;{}", shape=box];'


def test_files_that_the_playbook_does_not_reach_are_not_parsed(project):
    workspace = project(PLAYBOOK + "    //- CLAUDE.md\n    @a.md\n").workspace
    dependency_graph(workspace, "PLAYBOOK.md")
    assert "more/b.md" in workspace.stored
    assert "CLAUDE.md" not in workspace.stored
