"""Translates between MCP and the engine."""

import logging
from typing import Any

import anyio
import msgspec
from mcp import MCPError, types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, PromptsListChanged, ToolsListChanged

from playbook_ls.delivery.engine import Caller, Engine
from playbook_ls.delivery.guard import Reply
from playbook_ls.delivery.notes import receipt_line
from playbook_ls.delivery.receipts import NEW
from playbook_ls.mcp.tools import INSTRUCTIONS, GetInstructions, ListSkills, LoadSkill, tools
from playbook_ls.version import VERSION

Context = ServerRequestContext[Any]

_SECONDS_BETWEEN_LOOKS = 1


class Handlers:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._listed: tuple[dict[str, str], ServerSession] | None = None
        self.bus = InMemorySubscriptionBus()

    async def list_tools(self, context: Context, _: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools(self._activities(context)))

    async def call_tool(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        arguments, host = params.arguments or {}, _host(context)
        try:
            reply = self._answer(params.name, arguments, host)
        except msgspec.ValidationError as error:
            reply = self._engine.refuse(f"Wrong arguments: {error}.", Caller(str(arguments.get("context")), host))
        return types.CallToolResult(content=[types.TextContent(text=reply.text)], is_error=reply.is_error)

    async def list_prompts(self, context: Context, _: object) -> types.ListPromptsResult:
        activities = self._activities(context).items()
        return types.ListPromptsResult(prompts=[types.Prompt(name=name, description=text) for name, text in activities])

    async def get_prompt(self, context: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        reply = self._engine.prompt(params.name, Caller(NEW, _host(context)))
        if reply.is_error:
            raise MCPError(types.INVALID_PARAMS, reply.text.removesuffix(receipt_line(reply.receipt)).strip())
        texts = "".join(reply.sent), receipt_line(reply.receipt)
        messages = [types.PromptMessage(role="user", content=types.TextContent(text=text)) for text in texts if text]
        return types.GetPromptResult(messages=messages)

    async def watch(self) -> None:
        """Follow the disk, and tell the host when the activities are no longer those that it was shown."""
        try:
            while True:
                await anyio.sleep(_SECONDS_BETWEEN_LOOKS)
                self._engine.patrol()
                if self._listed and (activities := self._engine.activities()) != self._listed[0]:
                    self._listed = activities, self._listed[1]
                    await self._announce(self._listed[1])
        except Exception:  # A fault here must not take the calls down with it.
            logging.exception("Changes to the activities are no longer announced.")

    async def _announce(self, session: ServerSession) -> None:
        # The SDK passes on whichever pair the host's revision has, and drops the other.
        await session.send_tool_list_changed()
        await session.send_prompt_list_changed()
        await self.bus.publish(ToolsListChanged())
        await self.bus.publish(PromptsListChanged())

    def _activities(self, context: Context) -> dict[str, str]:
        activities = self._engine.activities()
        # Not overwritten: a host that has just listed the new prompts may still hold the old tools.
        self._listed = self._listed or (activities, context.session)
        return activities

    def _answer(self, tool: str, arguments: dict[str, Any], host: str) -> Reply:
        if tool == "getInstructions":
            get = msgspec.convert(arguments, GetInstructions)
            return self._engine.instructions(get.activities, Caller(get.context, host, get.task))
        if tool == "list_skills":
            find = msgspec.convert(arguments, ListSkills)
            return self._engine.list_skills(find.query, Caller(find.context or NEW, host))
        if tool == "load_skill":
            load = msgspec.convert(arguments, LoadSkill)
            return self._engine.load_skill(load.name, Caller(load.context, host, load.task))
        raise MCPError(types.INVALID_PARAMS, f"Unknown tool: {tool}")


def _host(context: Context) -> str:
    client = context.session.client_params
    return client.client_info.name if client else ""


def serve(engine: Engine) -> None:
    """Serve on stdin and stdout until the host closes them."""
    anyio.run(_serve, Handlers(engine))


async def _serve(handlers: Handlers) -> None:
    server = Server(
        "playbook-ls",
        version=VERSION,
        instructions=INSTRUCTIONS,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_prompts=handlers.list_prompts,
        on_get_prompt=handlers.get_prompt,
        on_subscriptions_listen=ListenHandler(handlers.bus),
    )
    options = server.create_initialization_options(NotificationOptions(prompts_changed=True, tools_changed=True))
    async with stdio_server() as (incoming, outgoing), anyio.create_task_group() as tasks:
        tasks.start_soon(handlers.watch)
        await server.run(incoming, outgoing, options)
        tasks.cancel_scope.cancel()
