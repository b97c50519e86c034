"""Keys and values that a host cannot take."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from playbook_ls.checks.diagnostic import Diagnostic, Severity
from playbook_ls.checks.frontmatter.stakes import Schemas, stakes
from playbook_ls.checks.frontmatter.syntax import quoted
from playbook_ls.documents.document import FLAGS, Document, Field, Frontmatter, Value
from playbook_ls.documents.span import Span, on_line
from playbook_ls.edits import Fix, replacing
from playbook_ls.hosts.host import Host, Kind
from playbook_ls.hosts.keys import Key, Schema, Type
from playbook_ls.hosts.spec import ARGUMENT_HINT, SPEC
from playbook_ls.loading.globs import globs_in
from playbook_ls.loading.listing import listed_text
from playbook_ls.loading.readers import Reader
from playbook_ls.workspace.workspace import Workspace

_NUMBER = re.compile(r"[-+]?(?:[\d_]*+\.\d++|[\d_]*\d)")


@cache
def _keys(host: Host, kind: Kind) -> tuple[dict[str, Key], dict[str, Key], tuple[Key, ...]]:
    """By name; by the ways in which they are miswritten; and those that are required."""
    keys = host.frontmatter[kind].keys
    slips = {_bare(name): key for key in keys for name in (key.name, *key.mistaken)}
    return {key.name: key for key in keys}, slips, tuple(key for key in keys if key.required)


@lru_cache(maxsize=512)
def _bare(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "").replace("invokable", "invocable")


def value_faults(
    workspace: Workspace, path: str, document: Document, kind: Kind, schemas: Schemas
) -> Iterator[Diagnostic]:
    """At most one for each key: that of the first reader who minds."""
    frontmatter = document.frontmatter
    assert frontmatter
    fields = {field.key: field for field in frontmatter.fields}
    faults: dict[str, Diagnostic] = {}
    for reader, schema in schemas:
        known, slips, required = _keys(reader.host, kind)
        for name, field in fields.items():
            if name in faults:
                continue
            fault = None
            if key := known.get(name):
                fault = _bad_value(workspace, path, field, key, kind, reader, schema)
                fault = fault or (_too_long(document, field, key, reader, schemas) if key.longest else None)
            elif name in schema.refused and reader.installed:
                message = f"{reader.host.title} refuses this {kind} for the key `{name}`. Remove the key."
                fault = Diagnostic(field.span, Severity.WARNING, message)
            elif (meant := slips.get(_bare(name))) and meant.name not in fields:
                # A rule with no description either is `not-loaded`.
                by_globs = meant.name == schema.globs and not document.is_set(schema.always) and "description" in fields
                detaches = by_globs and reader.installed and not reader.host.unscoped_rules
                fault = _miswritten(path, field, meant, reader, detaches)
            if fault:
                faults[name] = fault
        for key in required:
            given = key.name in fields and not _is_empty(fields[key.name].value)
            if not given and key.name not in faults and _is_missed(frontmatter, key, kind, reader, schemas):
                faults[key.name] = _absent(frontmatter, key, kind, reader, schema)
    yield from faults.values()


def _is_empty(value: Value) -> bool:
    return value.text is not None and not value.text.strip()


def _fits(field: Field, wanted: Type) -> bool:
    value = field.value
    if wanted is Type.TEXT:
        return value.text is not None
    if wanted is Type.ANY or _is_empty(value) or value.text in ("null", "~"):
        return True
    if wanted is Type.TEXTS:
        return value.fields is None
    if wanted in (Type.LIST, Type.MAP):
        return bool(field.error) or (value.items if wanted is Type.LIST else value.fields) is not None
    text = (value.text or "").strip()
    return text.lower() in FLAGS if wanted is Type.FLAG else bool(_NUMBER.fullmatch(text))


def _bad_value(
    workspace: Workspace, path: str, field: Field, key: Key, kind: Kind, reader: Reader, schema: Schema
) -> Diagnostic | None:
    value, title = field.value, reader.host.title
    if schema.by_line and key.name == schema.globs:
        return _quoted_globs(workspace, path, field, reader, schema)
    if _fits(field, key.type) and not (field.error and key is ARGUMENT_HINT):
        return None
    severity, loss = stakes([(reader, schema)], kind)
    if not key.required and not (schema.skips and key.type in (Type.LIST, Type.TEXT)):
        severity, loss = Severity.WARNING, f"{title} ignores it or refuses the {kind}"
    fixes: tuple[Fix, ...] = ()
    advice = ""
    if key.name == schema.globs and value.items:
        loss, advice = f"{title} never attaches this {kind}", " Write the globs as one text, with commas between them."
        whole = Span(field.span.end_line, field.span.end_column, value.span.end_line, value.span.end_column)
        fixes = (replacing("Join the globs", path, whole, f": {quoted(','.join(globs_in(field)))}", safe=True),)
    elif key.type is Type.TEXT and value.span.end_line == field.span.line:
        written = workspace.lines(path)[field.span.line][value.span.column : value.span.end_column]
        fixes = (replacing(f"Quote the {key.name}", path, value.span, quoted(written), safe=key is ARGUMENT_HINT),)
        advice = " Quote the value."
    return Diagnostic(value.span, severity, f"`{key.name}` must be {key.type}, or {loss}.{advice}", (), fixes)


def _quoted_globs(workspace: Workspace, path: str, field: Field, reader: Reader, schema: Schema) -> Diagnostic | None:
    value, globs = field.value, globs_in(field)
    in_quotes = value.style in ("'", '"') or (value.text or "")[:1] in ("'", '"')
    if not globs or not (in_quotes or value.items) or workspace.document(path).is_set(schema.always):
        return None
    end = value.span.end_column + (value.style in ("'", '"'))
    whole = Span(field.span.end_line, field.span.end_column, value.span.end_line, end)
    fix = replacing("Write the globs bare", path, whole, f": {','.join(globs)}")
    cause = "keeps the quotes as part of the glob" if in_quotes else "may not read a list of globs"
    message = f"{reader.host.title} {cause}, and then never attaches this rule. Write them bare, with commas between."
    return Diagnostic(value.span, Severity.WARNING if in_quotes else Severity.HINT, message, (), (fix,))


def _too_long(document: Document, field: Field, key: Key, reader: Reader, schemas: Schemas) -> Diagnostic | None:
    length = len((field.value.text or "").strip())
    if length <= key.longest:
        return None
    listing = schemas[0][0].host.listing
    if key.name in listing.keys and len(listed_text(document, listing)) > listing.entry > 0:
        return None  # the cut is reported instead
    who = "The Agent Skills specification" if reader.host is SPEC else reader.host.title
    message = (
        f"`{key.name}` has {length:,} characters. {who} allows {key.longest:,}, and hosts that enforce it "
        "refuse the whole skill. Move the details into the body."
    )
    return Diagnostic(field.value.span, Severity.WARNING, message)


def _miswritten(path: str, field: Field, key: Key, reader: Reader, detaches: bool) -> Diagnostic:
    """An unknown key is no fault, unless it is the host's in another letter case, or leaves a rule without globs."""
    same = field.key.lower() == key.name.lower()
    who = "Hosts ignore" if reader.host is SPEC else f"{reader.host.title} ignores"
    loss = "the agent does not get this for those files" if detaches else "it has no effect"
    message = f"{who} `{field.key}`, so {loss}. Write `{key.name}`."
    fix = replacing(f"Change to `{key.name}`", path, field.span, key.name, safe=same)
    return Diagnostic(field.span, Severity.WARNING if same or detaches else Severity.HINT, message, (), (fix,))


def _is_missed(frontmatter: Frontmatter, key: Key, kind: Kind, reader: Reader, schemas: Schemas) -> bool:
    if key.name == "description":
        return False  # that is `vague-description`
    for field in frontmatter.fields:
        if field.key != key.name == field.key.lower() or (field.error and f"{key.name}:" in (field.value.text or "")):
            return False  # it is there, in the wrong case or inside a broken entry
    # A plugin's agent goes by its file's name; so does a skill, if it is only for hosts that go by folders.
    return reader.installed if kind is Kind.AGENT else not (reader.host is SPEC and schemas[0][0].host.names_by_place)


def _absent(frontmatter: Frontmatter, key: Key, kind: Kind, reader: Reader, schema: Schema) -> Diagnostic:
    severity, loss = stakes([(reader, schema)], kind)
    loss = loss if schema.skips or reader.host is SPEC else f"{reader.host.title} may skip this {kind}"
    return Diagnostic(on_line(frontmatter.span.line, 0, 3), severity, f"There is no `{key.name}`, so {loss}. Add one.")
