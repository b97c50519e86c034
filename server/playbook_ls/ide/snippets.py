"""Whole blocks to start from: an activity, a playbook, a skill."""

import re

from playbook_ls.documents.headings import slug
from playbook_ls.ide.candidates import Candidate, Offer
from playbook_ls.workspace import paths
from playbook_ls.workspace.roles import is_skill_file, name_by_place
from playbook_ls.workspace.workspace import Workspace

_ACTIVITY = """ ${1:name}

${2:The task, in the words that a request would use. Then what it is not for.}

- [${3:Title}](${4:file.md})
- Example: ${5:a request that must come here}
"""
_SKILL = """
description: ${1:What it does. Use when ...}
---

# ${2:Title}

${3:The steps, in order.}
"""
_PLACEHOLDER = re.compile(r"\$\{\d:([^}]*)\}|\\(.)")


def snippets(workspace: Workspace, path: str, line: int) -> list[Candidate]:
    document = workspace.document(path)
    if paths.is_named_playbook(path):
        title = next((heading for heading in document.headings if slug(heading.markup) == "activities"), None)
        if title is None or document.playbook is None:
            text = f"## Always\n\n## Activities\n\n###{_ACTIVITY}"
            return [Candidate(Offer.SNIPPET, "New playbook", text, None, "Always, and a first activity")]
        known = document.playbook.activities
        text = "#" * (known[0].heading.level if known else title.level + 1) + _ACTIVITY
        activity = Candidate(Offer.SNIPPET, "New activity", text, None, "A name, a description and its items")
        return [activity] * (line > title.span.line)
    if is_skill_file(path) and line == 0 and not document.frontmatter:
        name = re.sub(r"[$}\\]", r"\\\g<0>", name_by_place(workspace, path))
        return [Candidate(Offer.SNIPPET, "New skill", f"---\nname: {name}{_SKILL}", None, "Frontmatter and a body")]
    return []


def as_plain_text(snippet: str) -> str:
    """For an editor without snippets."""
    return _PLACEHOLDER.sub(lambda found: found[1] or found[2], snippet)
