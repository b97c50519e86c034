"""The playbook says something that cannot be compiled. Nothing in it is skipped in silence.

Errors, which fail the compile of the activity: an item that is neither a link nor a known key, a link to a URL or to
a whole playbook, a folder with no Markdown, a bad `Budget:`, an unknown layer, a bad option in the frontmatter.
Warnings: text that trails a link, items in a section that is neither `Always` nor an activity, a misspelt option.

```markdown
- [Testing](rules/testing.md) and always run them first
- Write small commits
```

Put instructions in a paragraph after the list, and notes in an HTML comment. See [the format](../playbook.md).
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.compiler.options import EXPECTED, option_problems, options
from playbook_ls.compiler.tokenizers import unavailable
from playbook_ls.documents.document import Document, Problem
from playbook_ls.references.graph import Shape, edges, hard_targets
from playbook_ls.references.nearest import nearest
from playbook_ls.workspace.paths import is_named_playbook
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    document = workspace.document(path)
    problems = list(_bad_targets(workspace, path))
    if document.playbook:
        problems += (*document.playbook.problems, *_bad_options(workspace, path, document))
        problems += _bad_activities(workspace, path, document)
    for problem in problems:
        yield Diagnostic(problem.span, Severity.ERROR if problem.fatal else Severity.WARNING, problem.message)


def _bad_targets(workspace: Workspace, path: str) -> Iterator[Problem]:
    for reference, node in hard_targets(workspace, path, Shape.FOLDER):
        if not edges(workspace, node):
            yield Problem(f"`{reference.written}` holds no Markdown, so it gives the agent nothing.", reference.span)
    for reference, node in hard_targets(workspace, path, Shape.FILE, only=is_named_playbook):
        if reference.declared and is_playbook(workspace, node.path):
            yield Problem("A playbook cannot be compiled in whole. Link to one of its activities.", reference.span)


def _bad_options(workspace: Workspace, path: str, document: Document) -> Iterator[Problem]:
    yield from option_problems(document)
    for field in document.frontmatter.fields if document.frontmatter else ():
        key = field.key.lower().replace("_", "-")
        if key == "tokenizer" and (reason := unavailable(options(workspace, path).tokenizer)):
            yield Problem(f"Budgets are not checked. {reason}", field.value.span, fatal=False)
        elif key == "requires":
            yield Problem("A playbook has no `requires`. List these under `Always`.", field.span, fatal=False)
        elif key not in EXPECTED and (near := nearest(key, EXPECTED)):
            yield Problem(f"`{field.key}` has no effect. Did you mean `{near}`?", field.span, fatal=False)


def _bad_activities(workspace: Workspace, path: str, document: Document) -> Iterator[Problem]:
    assert document.playbook
    layers = (*options(workspace, path).layers, "tools")
    for activity in (*filter(None, [document.playbook.always]), *document.playbook.activities):
        yield from activity.problems
        if not activity.name:
            yield Problem("An activity needs a name with a letter or a digit in it.", activity.heading.span)
        for layer in activity.without:
            if layer.text not in layers:
                near = nearest(layer.text, layers)
                advice = f"Did you mean `{near}`?" if near else f"The layers are {', '.join(layers)}."
                yield Problem(f"There is no layer `{layer.text}` to leave out. {advice}", layer.span)
