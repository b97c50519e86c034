"""What it costs when a host cannot take a file's frontmatter."""

from collections.abc import Sequence

from playbook_ls.checks.diagnostic import Severity
from playbook_ls.hosts.host import Kind
from playbook_ls.hosts.keys import Schema
from playbook_ls.hosts.spec import SPEC
from playbook_ls.loading.readers import Reader

Schemas = Sequence[tuple[Reader, Schema]]


def stakes(schemas: Schemas, kind: Kind) -> tuple[Severity, str]:
    """The severity, and a clause that names the host and the loss."""
    for reader, schema in schemas:
        if schema.skips and reader.installed:
            return Severity.ERROR, f"{reader.host.title} skips this {kind}"
    host = schemas[0][0].host if schemas else None
    if host is SPEC:
        return Severity.WARNING, "hosts that keep to the Agent Skills specification skip this skill"
    if host is None:
        return Severity.WARNING, "a host cannot read its keys"
    loss = "which files the rule is for" if kind is Kind.RULE else f"when to use this {kind}"
    return Severity.WARNING, f"{host.title} may not learn {loss}"
