"""What a check finds."""

from enum import StrEnum

from msgspec import Struct

from playbook_ls.documents.span import Span
from playbook_ls.edits import Fix


class Severity(StrEnum):
    ERROR = "error"  # certain
    WARNING = "warning"  # likely
    HINT = "hint"


class Related(Struct, frozen=True):
    path: str
    span: Span
    message: str


class Diagnostic(Struct, frozen=True):
    span: Span
    severity: Severity
    message: str  # what the agent loses, and what to do
    related: tuple[Related, ...] = ()
    fixes: tuple[Fix, ...] = ()
    code: str = ""  # `diagnose` fills in this and the path
    path: str = ""
