"""The playbook says something that cannot be compiled. Nothing in it is skipped in silence.

Errors, which fail the compile of the activity: an item that is neither a link nor a known key, a link to a URL or to
a whole playbook, a folder with no Markdown, a bad `Budget:`, an unknown layer, a bad option in the frontmatter.
Also a fault in a file of an allowed folder, which gets no diagnostics of its own.
Warnings: text that trails a link, items or imports in a section that is neither `Always` nor an activity, a misspelt
option, and an item, a heading or frontmatter that Markdown reads as text (`• [Style](style.md)`, `###debug`).

```markdown
- [Testing](rules/testing.md) and always run them first
- Write small commits
```

Put instructions in a paragraph after the list, and notes in an HTML comment. See [the format](../playbook.md).
"""

import re
from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.compiler.compile import single_activity
from playbook_ls.compiler.options import EXPECTED, option_problems, options
from playbook_ls.compiler.tokenizers import unavailable
from playbook_ls.documents.document import Document, Problem
from playbook_ls.documents.reference import Cue
from playbook_ls.documents.span import on_line
from playbook_ls.loading.triggers import stray_header
from playbook_ls.references.expansion import compiled_files, is_compiled
from playbook_ls.references.graph import Shape, activities, activity_names, edges, hard_targets
from playbook_ls.references.nearest import nearest
from playbook_ls.references.resolver import has_imports
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared, derived
from playbook_ls.workspace.paths import is_named_playbook
from playbook_ls.workspace.roles import is_playbook
from playbook_ls.workspace.workspace import Workspace

_OPTION = re.compile(rf"(?i)\s*(?:{'|'.join(EXPECTED)})\s*:")


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    document = workspace.document(path)
    problems = list(_bad_targets(workspace, path))
    if document.playbook:
        problems += (*document.playbook.problems, *_bad_options(workspace, path, document))
        problems += (*_bad_activities(workspace, path, document), *_stray_imports(workspace, path))
    for problem in problems:
        yield Diagnostic(problem.span, Severity.ERROR if problem.fatal else Severity.WARNING, problem.message)
    if document.playbook:
        for name, message in _unchecked_failures(workspace, path):
            yield Diagnostic(activities(workspace, path)[name].heading.span, Severity.ERROR, message)


def _bad_targets(workspace: Workspace, path: str) -> Iterator[Problem]:
    for reference, node in hard_targets(workspace, path, Shape.FOLDER):
        if not edges(workspace, node):
            yield Problem(f"`{reference.written}` holds no Markdown, so it gives the agent nothing.", reference.span)
    for reference, node in hard_targets(workspace, path, Shape.FILE, only=is_named_playbook):
        if is_playbook(workspace, node.path) and (reference.declared or is_compiled(workspace, path, reference)):
            yield Problem("A playbook cannot be compiled in whole. Link to one of its activities.", reference.span)


def _stray_imports(workspace: Workspace, path: str) -> Iterator[Problem]:
    for reference, _ in hard_targets(workspace, path, Shape.FILE) if has_imports(workspace, path) else ():
        if reference.cues & Cue.ALONE and not is_compiled(workspace, path, reference):
            message = "This import reaches no agent. Put it under `Always` or an activity."
            yield Problem(message, reference.span, fatal=False)


@derived
def _unchecked_failures(workspace: Workspace, path: str) -> list[tuple[str, str]]:
    """By activity: what fails its compile in a file that gets no diagnostics, such as one in an allowed folder."""
    if not (unchecked := _unchecked_files(workspace)):
        return []
    return [
        (name, f"`{name}` cannot be compiled, so the agent gets none of it. {failure.message}")
        for name in activity_names(workspace, path)
        for failure in [
            each for each in single_activity(workspace, path, name).failures if each.node.path in unchecked
        ][:1]
    ]


@compared
def _unchecked_files(workspace: Workspace) -> frozenset[str]:
    return frozenset(path for path in compiled_files(workspace) if paths.is_outside(path))


def _bad_options(workspace: Workspace, path: str, document: Document) -> Iterator[Problem]:
    yield from option_problems(document)
    if not document.frontmatter and (line := stray_header(workspace, path, _OPTION)) is not None:
        message = (
            "This is not read as frontmatter, so its options do not apply. "
            "The file's first line must be exactly `---`, with a second `---` after the keys."
        )
        yield Problem(message, on_line(line, 0, len(workspace.lines(path)[line])), fatal=False)
    for field in document.frontmatter.fields if document.frontmatter else ():
        key = field.key.lower().replace("_", "-")
        if key == "tokenizer" and (reason := unavailable(options(workspace, path).tokenizer)):
            yield Problem(f"Budgets are not checked. {reason}", field.value.span, fatal=False)
        elif key == "layers" and field.error:
            yield Problem(f"`{field.key}` is not valid YAML ({field.error}).", field.span, fatal=False)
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
            yield Problem(
                "No agent can ask for this activity. Give its name a letter or a digit.", activity.heading.span
            )
        for layer in activity.without:
            if layer.text not in layers:
                near = nearest(layer.text, layers)
                advice = f"Did you mean `{near}`?" if near else f"The layers are {', '.join(layers)}."
                yield Problem(
                    f"There is no layer `{layer.text}` to leave out, so the compile fails. {advice}", layer.span
                )
