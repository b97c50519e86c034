"""Gemini CLI."""

from playbook_ls.hosts.host import Host, Imports, Kind, Location, Plugins, Setting, Trap
from playbook_ls.hosts.keys import Key, Names, Schema, Type
from playbook_ls.hosts.spec import NAME

_AGENT = Schema(
    (
        Key("name", "The name of the tool that starts the agent", required=True),
        Key("description", "When to hand work to the agent", required=True),
        Key("kind", "Where it runs", values={"local": "Here; the default", "remote": "On an agent server"}),
        Key("tools", "The only tools that it gets", Type.LIST),
        Key("mcpServers", "MCP servers for this agent", Type.MAP),
        Key("mcp_servers", "The same, as some versions spell it", Type.MAP),
        Key("model", "The model to run on", values={"inherit": "The conversation's model"}),
        Key("temperature", "From 0 to 2", Type.NUMBER),
        Key("max_turns", "The most turns that it may take", Type.NUMBER),
        Key("timeout_mins", "The most minutes that it may take", Type.NUMBER),
    ),
    skips=True,
    refused=("color", "skills", "permissionMode", "disallowedTools", "maxTurns", "memory", "effort", "hooks"),
    names=Names(r"[a-z0-9_-]+", "be lower-case letters, digits, `-` and `_`"),
)

_SKILL = Schema(
    (NAME, Key("description", "What the skill does and when to use it", required=True)), skips=True, by_line=True
)
_SKILL_DEPTH = range(2)
_SKILLS = (
    Location(Kind.SKILL, ".agents/skills", "SKILL.md", _SKILL_DEPTH, borrowed=True),
    Location(Kind.SKILL, ".gemini/skills", "SKILL.md", _SKILL_DEPTH),
)

HOST = Host(
    name="gemini",
    title="Gemini CLI",
    locations=(Location(Kind.ENTRY, "", "GEMINI.md"), *_SKILLS, Location(Kind.AGENT, ".gemini/agents", "*.md")),
    marks=(".gemini", "GEMINI.md"),
    frontmatter={Kind.SKILL: _SKILL, Kind.AGENT: _AGENT},
    imports=Imports((Kind.ENTRY,), hops=5),
    keeps_namesakes=False,
    entry_names=Setting(".gemini/settings.json", "context.fileName"),
    entry_names_replace=True,
    traps=(Trap(".gemini/commands/", advice="Its commands are `.toml` files."),),
    user_locations=(Location(Kind.ENTRY, ".gemini", "GEMINI.md"), *_SKILLS),
    plugins=Plugins(
        ("gemini-extension.json",),
        (Location(Kind.SKILL, "skills", "SKILL.md", _SKILL_DEPTH), Location(Kind.AGENT, "agents", "*.md")),
    ),
)
