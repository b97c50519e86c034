"""A host refuses the `name` of this skill or agent, often without a word.

A skill's name is at most 64 lower-case letters and digits, with single hyphens between them, and is the same as its
folder's. A plugin's prefix is no part of it: the host adds that. An agent's name has no `:` in Claude Code, and is
lower-case letters, digits, `-` and `_` in Gemini CLI.

```yaml
# in skills/tide-table/SKILL.md
name: harbour:tide-table   # write `tide-table`
```
"""

import re
import unicodedata
from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.edits import replacing
from playbook_ls.hosts.host import Kind
from playbook_ls.hosts.spec import SPEC
from playbook_ls.loading.namesakes import namesakes
from playbook_ls.loading.readers import schemas
from playbook_ls.workspace import paths
from playbook_ls.workspace.memo import compared
from playbook_ls.workspace.roles import aliases, is_inside_skill, name_by_place, role
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    found = role(workspace, path)
    if found is None or found.kind not in (Kind.SKILL, Kind.AGENT):
        return
    field = workspace.document(path).field("name")
    name = unicodedata.normalize("NFC", field.value.text or "").strip() if field else ""
    if field is None or not name or field.error:
        return
    readers = schemas(workspace, path)
    refusing = [(reader, schema.names) for reader, schema in readers
                if schema.names and not re.fullmatch(schema.names.pattern, name)]  # fmt: skip
    if refusing:
        reader, names = refusing[0]
        severity = Severity.ERROR if reader.installed else Severity.WARNING
        who = "hosts that keep to the Agent Skills specification" if reader.host is SPEC else reader.host.title
        verb = "will" if reader.installed else "may"
        message = f"A name must {names.rule}, or {who} {verb} refuse this {found.kind}."
        message += " The host adds a plugin's prefix itself." * (":" in name)
    elif name != found.name and readers and readers[-1][0].host is SPEC and _differs_from_folder(workspace, path, name):
        severity = Severity.WARNING
        message = (
            f"The name differs from the folder's, `{found.name}`. GitHub Copilot and Cursor may refuse such a skill, "
            "and other hosts disagree on which name calls it. Rename one of them."
        )
    else:
        return
    usable = all(re.fullmatch(schema.names.pattern, found.name) for _, schema in readers if schema.names)
    fix = replacing(f"Change to `{found.name}`", path, field.value.span, found.name)
    yield Diagnostic(field.value.span, severity, message, (), (fix,) if usable and field.value.style in "'\"" else ())


def _differs_from_folder(workspace: Workspace, path: str, name: str) -> bool:
    folders = _folder_names(workspace, path)
    # A name that was copied with its file is one fault: the duplicate.
    return bool(folders) and name not in folders and path not in namesakes(workspace, Kind.SKILL)


@compared
def _folder_names(workspace: Workspace, path: str) -> tuple[str, ...]:
    """None where the folder says nothing: for a template, a skill that is a whole repository, or part of another."""
    reached = aliases(workspace, path)
    if is_inside_skill(workspace, path) or not any("/skills/" in f"/{paths.parent(alias)}" for alias in reached):
        return ()
    return tuple(unicodedata.normalize("NFC", name_by_place(workspace, alias)) for alias in reached)
