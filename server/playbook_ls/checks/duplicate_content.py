"""Two parts of one compiled context hold the same passage, so the agent pays for it twice.

A passage is 20 or more words in the same order, whatever their case, wrapping and punctuation. The contexts are the
activities of a playbook, and each entry file such as `CLAUDE.md` with its imports. Keep the passage in one file and
depend on that: a file is compiled once however often it is linked.
"""

from collections.abc import Iterator

from playbook_ls.checks.diagnostic import Diagnostic, Related, Severity
from playbook_ls.compiler.options import options
from playbook_ls.compiler.tokenizers import TOKENIZERS, count, unavailable
from playbook_ls.references.graph import label
from playbook_ls.routing.repeats import repeats_in
from playbook_ls.workspace.workspace import Workspace


def check(workspace: Workspace, path: str) -> Iterator[Diagnostic]:
    workspace.require_index()
    for repeat in repeats_in(workspace, path):
        tokenizer = options(workspace, repeat.root.path).tokenizer
        tokenizer = TOKENIZERS[0] if unavailable(tokenizer) else tokenizer
        message = (
            f"{label(workspace, repeat.other)} has this passage too, and "
            f"`{repeat.root.activity or workspace.label(repeat.root.path)}` gets both: "
            f"{count(repeat.text, tokenizer):,} {tokenizer} tokens wasted. Keep it in one place."
        )
        related = (Related(repeat.other.path, repeat.other_span, "the same passage"),)
        yield Diagnostic(repeat.span, Severity.HINT, message, related)
