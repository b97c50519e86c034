"""Tool definitions: the saved MCP `tools/list` result that a `Tools:` item names."""

import json
from typing import Any

import msgspec

from playbook_ls.documents.span import START, Span, normalized, on_line
from playbook_ls.errors import UnreadableError
from playbook_ls.workspace.memo import derived
from playbook_ls.workspace.workspace import Workspace


class ToolDefinition(msgspec.Struct, frozen=True):
    name: str
    description: str
    text: str  # what a host sends: compact JSON of the name, the description and the input schema
    span: Span  # of the name


class _Tool(msgspec.Struct, rename="camel", omit_defaults=True):
    name: str
    description: str | None = None
    input_schema: dict[str, Any] | None = None


class _Result(msgspec.Struct):
    tools: list[_Tool] | None = None
    result: "_Result | None" = None  # the whole JSON-RPC reply was saved


@derived
def tool_definitions(workspace: Workspace, path: str) -> tuple[ToolDefinition, ...]:
    """Raises `UnreadableError`."""
    text = normalized(workspace.raw_text(path))
    try:
        saved = msgspec.json.decode(text, type=_Result | list[_Tool])
    except (msgspec.DecodeError, RecursionError) as error:
        raise UnreadableError(f"is not a saved `tools/list` result ({error})") from None
    tools = saved if isinstance(saved, list) else (saved.result or saved).tools
    if tools is None:
        raise UnreadableError("is not a saved `tools/list` result (it has no `tools`)")
    return tuple(
        ToolDefinition(tool.name, tool.description or "", msgspec.json.encode(tool).decode(), _span(text, tool.name))
        for tool in tools
    )


def _span(text: str, name: str) -> Span:
    quoted = json.dumps(name, ensure_ascii=False)
    for key in ('"name": ', '"name":', ""):
        if (start := text.find(key + quoted)) >= 0:
            start += len(key)
            return on_line(text.count("\n", 0, start), start - text.rfind("\n", 0, start), len(quoted) - 2)
    return START
