"""A host cannot take this frontmatter, or reads less than was written. The agent loses the file or its triggers.

| Cause | What to do |
|---|---|
| Missing, unclosed, or not on the first line | Open the file with `---`, and close the keys with another |
| A byte order mark before it | Save the file as UTF-8 without BOM |
| Not YAML: a bare `: ` in a value, a tab as indentation | Quote the value; indent with spaces |
| A no-break space as indentation or after a key; a full-width colon | Type the plain character |
| A value that ends early, at a space and `#` | Quote the value |
| A key given twice, in the wrong letter case, or required and absent | Keep one; correct it; add it |
| The wrong type, such as a list for `applyTo` | Write the type that the message names |
| Claude Code's keys, such as `color`, in an agent for Gemini CLI, which refuses them | Remove them |
| A skill's description of over 1,024 characters | Move the details into the body |
| Quotes around Cursor's `globs` | Write them bare: `globs: **/*.ts,**/*.tsx` |
| With a playbook: an unknown `layer` or `load`, a mapping for `requires` or `agents` | Correct the value |
| In a compiled file: `require` for `requires`, or keys below other text | Correct the key; put the keys first |

```yaml
description: Repairs subtitles in three ways: shift, stretch and split.    # not YAML
description: "Repairs subtitles in three ways: shift, stretch and split."
```

It is an error where the host that owns the folder is known to skip the file. Unknown keys, bare globs and Claude
Code's `argument-hint: [a] [b]` are fine. A missing description is `vague-description`.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic
from playbook_ls.checks.frontmatter.fences import misfenced, missing
from playbook_ls.checks.frontmatter.lookalikes import lookalike_fault
from playbook_ls.checks.frontmatter.own_keys import own_key_faults, unread_keys
from playbook_ls.checks.frontmatter.syntax import syntax_faults
from playbook_ls.checks.frontmatter.values import value_faults
from playbook_ls.hosts.host import Kind
from playbook_ls.loading.readers import schemas
from playbook_ls.references.expansion import compiled_files
from playbook_ls.workspace.roles import role
from playbook_ls.workspace.workspace import Workspace

_READ_BY_HOSTS = (Kind.SKILL, Kind.AGENT, Kind.COMMAND, Kind.RULE)


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    document, found = workspace.document(path), role(workspace, path)
    kind = found.kind if found else Kind.SUPPORT
    lookalike = document.frontmatter and lookalike_fault(workspace, path, document.frontmatter)
    if lookalike and (kind in (*_READ_BY_HOSTS, Kind.PLAYBOOK) or path in compiled_files(workspace)):
        yield lookalike
        return
    if kind in (Kind.PLAYBOOK, Kind.STRAY):
        return
    readers = schemas(workspace, path) if kind in _READ_BY_HOSTS else ()
    if not readers:
        yield from unread_keys(workspace, path, document, with_syntax=kind not in _READ_BY_HOSTS)
    if document.frontmatter is None:
        yield from missing(workspace, path, kind, readers)
        return
    yield from misfenced(workspace, path, document, kind, readers)
    if not document.frontmatter.closed:
        return
    if kind in _READ_BY_HOSTS:
        yield from syntax_faults(workspace, path, document.frontmatter, kind, readers)
        yield from value_faults(workspace, path, document, kind, readers)
    yield from own_key_faults(workspace, path, document.frontmatter)
