"""The tools as the model sees them, and the arguments that they take."""

from collections.abc import Mapping
from typing import Any

import msgspec
from mcp import types

from playbook_ls.delivery.caps import CLAUDE_CODE_CAP
from playbook_ls.delivery.listings import activity_lines

# Codex reads the first 512 characters by themselves.
INSTRUCTIONS = (
    "This server holds the project's own instructions for you. Before you start a task, call getInstructions with the "
    "activities that fit it, and follow the reply. Call again when the kind of work changes. Each reply ends with a "
    'receipt: pass the latest one that you can see as `context`, or "new" if you see none. For know-how that no '
    "activity brings, use list_skills and load_skill."
)

_CONTEXT = {
    "type": "string",
    "description": 'The receipt on the last line of the latest reply from this server that you can see, or "new". '
    'A receipt from a summary or from another agent does not count: without the reply itself, pass "new".',
}
_TASK = {"type": "string", "description": "Your task, in one line. Optional; it helps the playbook's authors."}


class GetInstructions(msgspec.Struct, frozen=True):
    activities: list[str]
    context: str
    task: str | None = None


class ListSkills(msgspec.Struct, frozen=True):
    query: str | None = None
    context: str | None = None


class LoadSkill(msgspec.Struct, frozen=True):
    name: str
    context: str
    task: str | None = None


def tools(activities: Mapping[str, str]) -> list[types.Tool]:
    """Descriptions of activities go in the schema, since hosts cut a tool's own description at 2 KB.

    Some cut or drop schema descriptions too, so the list has a visible end and can be had as a reply.
    """
    chosen = {
        "type": "array",
        "items": {"type": "string", "enum": list(activities)} if activities else {"type": "string"},
        "description": f"The activities that fit your task, usually one:\n{activity_lines(activities)}End of list.",
    }
    query = {"type": "string", "description": "What you need, in a few words. Without it, all skills are listed."}
    name = {"type": "string", "description": "The skill's name, as list_skills gives it."}
    return [
        _tool(
            "getInstructions",
            "Get this project's instructions for a kind of work. Call it before you start a task, and again when the "
            "kind of work changes; nothing that you already hold is sent twice. Choose by the descriptions in the "
            '`activities` parameter. If you cannot see them up to "End of list.", first call with `activities: []` '
            "to get them.",
            {"activities": chosen, "context": _CONTEXT, "task": _TASK},
            required=["activities", "context"],
        ),
        _tool(
            "list_skills",
            "List the skills that load_skill can bring: name, source (project, user or built-in) and description.",
            {"query": query, "context": _CONTEXT},
            required=[],
        ),
        _tool(
            "load_skill",
            "Get one skill's instructions, with all that it requires.",
            {"name": name, "context": _CONTEXT, "task": _TASK},
            required=["name", "context"],
        ),
    ]


def _tool(name: str, description: str, properties: dict[str, Any], required: list[str]) -> types.Tool:
    return types.Tool(
        name=name,
        description=description,
        input_schema={"type": "object", "properties": properties, "required": required},
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
        _meta={"anthropic/alwaysLoad": True, "anthropic/maxResultSizeChars": CLAUDE_CODE_CAP},
    )
