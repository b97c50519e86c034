"""Nothing leads an agent to this file. A hint: a script or a person may still use it.

- Markdown in a skill's folder that no instruction file mentions. A host loads only `SKILL.md`, so say there when to
  read it. Assets, templates, examples, tests and files such as `README.md` are left alone.
- Beside a playbook, a file in `rules/` or `instructions/` that no activity brings in.
- A Cursor rule with `alwaysApply: false`, no `globs` and no `description`, which loads only when someone names it.

Refer to the file, or delete it.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.documents.span import START
from playbook_ls.hosts.host import Kind
from playbook_ls.loading.mentions import is_mentioned
from playbook_ls.loading.readers import schemas
from playbook_ls.loading.triggers import is_manual
from playbook_ls.workspace import paths
from playbook_ls.workspace.catalog import playbooks
from playbook_ls.workspace.roles import role, skill_folder
from playbook_ls.workspace.workspace import Workspace

# Where a skill keeps what the agent is to read. Its other folders hold material for scripts and for people.
_FOR_READING = ("", "references", "reference", "resources", "docs", "rules", "workflows")


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    found = role(workspace, path)
    if found and found.kind is Kind.SUPPORT:
        message = _unread_by_skill(workspace, path)
    elif found and found.kind is Kind.RULE:
        message = _unattached(workspace, path)
    else:
        return
    if message:
        yield Diagnostic(START, Severity.HINT, message)


def _unread_by_skill(workspace: Workspace, path: str) -> str:
    skill = skill_folder(workspace, paths.parent(path)) or ""
    folder, _, name = path[len(skill) :].lstrip("/").rpartition("/")
    # README.md, LICENSE.md and their like are for people; so is most of a repository that is one skill.
    for_people = name.partition(".")[0].isupper() or not (skill or folder.startswith("reference"))
    if for_people or folder.partition("/")[0] not in _FOR_READING:
        return ""
    if is_mentioned(workspace, path, skill, paths.child(skill, "SKILL.md")):
        return ""
    return "No instruction file mentions this one, so the agent will not know to read it. Refer to it in `SKILL.md`."


def _unattached(workspace: Workspace, path: str) -> str:
    for reader, schema in schemas(workspace, path):
        document = workspace.document(path)
        if schema.always and is_manual(document, schema) and document.field(schema.always.lower()):
            return f"{reader.host.title} loads this rule only when someone names it. Add `globs` or a `description`."
        return ""
    if playbooks(workspace) and not is_mentioned(workspace, path, "", None):
        return "No activity brings this file in, so no agent gets it. Link to it from the playbook, or delete it."
    return ""
