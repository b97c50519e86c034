"""The part of `missing-reference` for references that a reader understands and a host does not."""

import re
from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.reference import Cue, Form, Reference
from playbook_ls.documents.span import on_line
from playbook_ls.edits import Change, Fix, TextEdit, replacing
from playbook_ls.hosts import HOSTS
from playbook_ls.hosts.host import Kind
from playbook_ls.loading.places import file_at
from playbook_ls.references.expansion import COMPILER, expanders
from playbook_ls.references.mending import change_to
from playbook_ls.references.resolver import Resolution, has_imports, resolved
from playbook_ls.workspace import paths
from playbook_ls.workspace.discovery import is_git_ignored
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.tree import locate
from playbook_ls.workspace.workspace import Workspace

_REST_OF_PATH = re.compile(r"(?: [\w()&/-]+){1,6}\.[A-Za-z]{1,8}\b")
_LONGEST_PATH = 240
_GLUED = re.compile(r"([^#]+?\.md)([^\w./-].*|[^\x00-\x7f].*)")
_FILE_NAME = re.compile(r"[\w.-]+\.[A-Za-z]{1,5}")
_SET_APART = re.compile(r"""(?<!\S)@(["'])(?P<quoted>[^"']+)\1|^@ (?P<spaced>\S+)$""")
_ARGUMENT = re.compile(r"""[ :]+["']?([\w./-]+\.\w+)["']?""")


def misread_references(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    if path.startswith(".github/"):
        yield from _from_the_root(workspace, path)
    found = role(workspace, path)
    is_entry = found is not None and found.kind is Kind.ENTRY
    if not (is_entry or has_imports(workspace, path)):
        return
    hosts = sorted(expanders(workspace, path) - {COMPILER})
    if not hosts:
        return
    lines = workspace.lines(path)
    for reference, resolution in resolved(workspace, path):
        line = "".join(lines[reference.span.line : reference.span.line + 1])
        if is_entry and reference.form is Form.PATH:
            yield from _set_apart(workspace, path, reference, line, hosts)
        if reference.form is not Form.IMPORT:
            continue
        if resolution.hard and resolution.path:
            yield from _punctuated(path, reference, line, hosts)
            yield from _with_backslashes(path, reference, hosts)
        elif not resolution.hard and not resolution.path:
            yield from _taken_for_prose(workspace, path, reference, line, hosts)


def _titles(hosts: list[str]) -> str:
    return " and ".join(HOSTS[host].title for host in hosts)


def _punctuated(path: str, reference: Reference, line: str, hosts: list[str]) -> Iterator[Diagnostic]:
    # Claude Code drops a fragment, and the punctuation with it.
    hosts = [host for host in hosts if host != "claude" or not reference.fragment]
    if not hosts or not reference.cues & Cue.PUNCTUATED:
        return
    span = reference.span
    mark, opening = line[span.end_column : span.end_column + 1], line[: span.column - 1][-1:]
    columns = [span.column - 1] * bool(opening.strip()) + [span.end_column]
    edits = tuple(TextEdit(path, on_line(span.line, column, 0), " ") for column in columns)
    message = (
        f"{_titles(hosts)} will take the `{mark}` after `@{reference.written}` for part of the path, and not load "
        "the file. Set the import off with spaces."
    )
    # Of Claude Code, only the colon and the comma are on record.
    severity = Severity.ERROR if mark in (":", ",") or "gemini" in hosts else Severity.WARNING
    yield Diagnostic(span, severity, message, (), (Fix(f"Put a space before `{mark}`", Change(edits)),))


def _with_backslashes(path: str, reference: Reference, hosts: list[str]) -> Iterator[Diagnostic]:
    if "\\" in reference.target:
        message = f"Outside Windows a backslash separates no folders, so {_titles(hosts)} will not load the file."
        fix = change_to(path, reference, reference.written.replace("\\", "/"), safe=True)
        yield Diagnostic(reference.span, Severity.WARNING, f"{message} Write `/`.", (), (fix,))


def _taken_for_prose(
    workspace: Workspace, path: str, reference: Reference, line: str, hosts: list[str]
) -> Iterator[Diagnostic]:
    """An `@word` that is no import, where the files show that it was meant as one."""
    span, target, folder = reference.span, reference.target, paths.parent(path)
    after = line[span.end_column : span.end_column + _LONGEST_PATH]
    loss = f"so {_titles(hosts)} will load nothing here"
    if target in ("import", "include") and (more := _ARGUMENT.match(after)):
        cause, written = f"`@{target}` is not how an import is written", more[1]
    elif more := _REST_OF_PATH.match(after):
        cause, written = "An import ends at a space", (target + more[0]).replace(" ", "\\ ")
    if more and file_at(workspace, workspace.join(folder, written.replace("\\ ", " "))):
        whole = on_line(span.line, span.column, span.end_column - span.column + more.end())
        fix = replacing(f"Change to `@{written}`", path, whole, written)
        yield Diagnostic(whole, Severity.WARNING, f"{cause}, {loss}. Write `@{written}`.", (), (fix,))
    elif mended := _as_meant(workspace, folder, reference):
        cause, written = mended
        fix = replacing(f"Change to `@{written}`", path, span, written)
        yield Diagnostic(span, Severity.WARNING, f"{cause}, {loss}. Write `@{written}`.", (), (fix,))
    elif _is_meant_as_path(workspace, folder, reference) and (cause := _why_no_file(workspace, folder, target)):
        yield Diagnostic(span, Severity.WARNING, f"`{target}` {cause}, {loss}. Import each file by its own path.")


def _as_meant(workspace: Workspace, folder: str, reference: Reference) -> tuple[str, str] | None:
    """The cause and the cure, where a file's path has lost its extension, or runs on into the sentence."""
    target = reference.target
    if (glued := _GLUED.fullmatch(target)) and file_at(workspace, workspace.join(folder, glued[1])):
        return "An import runs on to the next space", f"{glued[1]} {glued[2]}"
    if (reference.cues & Cue.ALONE or "/" in target) and file_at(workspace, workspace.join(folder, f"{target}.md")):
        return "An import needs the file's extension", f"{target}.md"
    return None


def _is_meant_as_path(workspace: Workspace, folder: str, reference: Reference) -> bool:
    """It stands alone, or names a file in a folder that is there."""
    above, _, name = reference.target.rpartition("/")
    if not above or reference.cues & Cue.ALONE:
        return bool(above)
    return _FILE_NAME.fullmatch(name) is not None and locate(workspace, workspace.join(folder, above)) is not None


def _why_no_file(workspace: Workspace, folder: str, target: str) -> str:
    """Nothing for `@scope/package`, whose first name is no folder here, or for Markdown, which is reported already."""
    first, whole = target.partition("/")[0], workspace.join(folder, target)
    if not first or paths.is_outside(whole):
        return ""
    if not (first[0] == "." or locate(workspace, workspace.join(folder, first))) or is_git_ignored(workspace, whole):
        return ""
    if "*" in target:
        return "is a glob"
    if found := locate(workspace, whole):
        return "is spelled in another letter case" if found.spelled else "is a folder"
    return "does not exist" if "." in paths.name_of(target) and not paths.is_markdown(target) else ""


def _set_apart(
    workspace: Workspace, path: str, reference: Reference, line: str, hosts: list[str]
) -> Iterator[Diagnostic]:
    """`@"path"` and `@ path`, of which a document knows only the path, or its last word."""
    span = reference.span
    if reference.cues & Cue.FENCED or "@" not in line:
        return
    for found in _SET_APART.finditer(line, max(span.column - _LONGEST_PATH, 0), span.end_column + 1):
        target = found["quoted"] or found["spaced"]
        if found.end() >= span.end_column and file_at(workspace, workspace.join(paths.parent(path), target)):
            whole, written = on_line(span.line, found.start(), len(found[0])), "@" + target.replace(" ", "\\ ")
            message = f"The path must follow the `@` at once, or {_titles(hosts)} will load nothing here."
            fix = replacing(f"Change to `{written}`", path, whole, written)
            yield Diagnostic(whole, Severity.WARNING, f"{message} Write `{written}`.", (), (fix,))


def _from_the_root(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    """VS Code attaches what Copilot's files link to, and looks for it from the file alone."""
    found = role(workspace, path)
    # A file that is also linked in as `AGENTS.md` has to be written from the root.
    if not found or found.kind is Kind.SKILL or {each.host for each in found.placements} != {"copilot"}:
        return
    for reference, resolution in resolved(workspace, path):
        if resolution.path and _is_link_from_root(reference, resolution):
            right = paths.relative(resolution.path, paths.parent(path)) + reference.written[len(reference.target) :]
            message = (
                f"GitHub Copilot follows `{reference.target}` from this file's folder, where there is no such file, "
                f"and will not attach it. Write `{right}`."
            )
            yield Diagnostic(reference.span, Severity.WARNING, message, (), (change_to(path, reference, right),))


def _is_link_from_root(reference: Reference, resolution: Resolution) -> bool:
    is_link = reference.form is Form.LINK and not reference.cues & (Cue.IMAGE | Cue.BY_DEFINITION)
    return is_link and bool(reference.target) and not (resolution.base or resolution.prefix or resolution.fault)
