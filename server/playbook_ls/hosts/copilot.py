"""GitHub Copilot: in VS Code, on the command line and on GitHub."""

from playbook_ls.hosts.host import ANY_DEPTH, ONE_FOLDER, Cap, Host, Kind, Location, Plugins, Setting, Trap
from playbook_ls.hosts.keys import Key, Names, Schema, Type
from playbook_ls.hosts.spec import ARGUMENT_HINT, CONTEXT, DESCRIPTION, MANUAL_ONLY, NAME, USER_INVOCABLE

_NAME = Key("name", "The name shown; by default the file's")
_MODEL = Key("model", "The model to run on, or several in order of preference", Type.TEXTS)
_TOOLS = Key("tools", "The tools and tool sets that it may use", Type.TEXTS)

_RULE = Schema(
    (
        _NAME,
        Key("description", "When the instructions apply; the model may load them by it"),
        Key("applyTo", "Globs with commas between them: loaded for these files", mistaken=("globs", "paths")),
        Key(
            "excludeAgent",
            "The agent on GitHub that does not get the instructions",
            Type.TEXTS,
            {"code-review": "Copilot code review", "coding-agent": "The coding agent"},
        ),
    ),
    globs="applyTo",
)

_PROMPT = Schema(
    (
        _NAME,
        Key("description", "What the prompt does"),
        ARGUMENT_HINT,
        Key(
            "agent",
            "The agent that runs it: a built-in one, or your own",
            values={"agent": "Edits and runs tools", "ask": "Only answers", "plan": "Only plans"},
        ),
        _MODEL,
        _TOOLS,
    )
)

_AGENT = Schema(
    (
        _NAME,
        Key("description", "What the agent does and when to choose it", required=True),
        ARGUMENT_HINT,
        _TOOLS,
        Key("agents", "The agents that it may hand work to", Type.TEXTS),
        _MODEL,
        Key("reasoning-effort", "How hard the model thinks"),
        Key("skills", "Skills for this agent", Type.TEXTS),
        USER_INVOCABLE,
        MANUAL_ONLY,
        Key("target", "Where it runs", values={"vscode": "Only in VS Code", "github-copilot": "Only on GitHub"}),
        Key("mcp-servers", "MCP servers for this agent", Type.ANY),
        Key("handoffs", "The next steps that it offers, each with an agent and a prompt", Type.LIST),
        Key("hooks", "Hooks that are active while it runs", Type.MAP),
    )
)

_SKILL = Schema(
    (NAME, DESCRIPTION, ARGUMENT_HINT, USER_INVOCABLE, MANUAL_ONLY, CONTEXT),
    names=Names(r"[^:/.]{1,64}", "have no `:`, `/` or `.`, and be at most 64 characters"),
)

_ENTRY = ".github/copilot-instructions.md"

HOST = Host(
    name="copilot",
    title="GitHub Copilot",
    locations=(
        Location(Kind.ENTRY, ".github", "copilot-instructions.md"),
        Location(Kind.ENTRY, "", "AGENTS.md", borrowed=True),
        Location(Kind.ENTRY, "", "CLAUDE.md", nested=False, borrowed=True),
        Location(Kind.ENTRY, ".claude", "CLAUDE.md", nested=False, borrowed=True),
        Location(Kind.ENTRY, "", "CLAUDE.local.md", nested=False, borrowed=True),
        Location(Kind.RULE, ".github/instructions", "*.instructions.md", ANY_DEPTH),
        Location(Kind.RULE, ".claude/rules", "*.md", ANY_DEPTH, borrowed=True),
        Location(Kind.SKILL, ".github/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.SKILL, ".claude/skills", "SKILL.md", ONE_FOLDER, borrowed=True),
        Location(Kind.SKILL, ".agents/skills", "SKILL.md", ONE_FOLDER, borrowed=True),
        Location(Kind.AGENT, ".github/agents", "*.md"),
        Location(Kind.AGENT, ".github/chatmodes", "*.chatmode.md"),
        Location(Kind.COMMAND, ".github/prompts", "*.prompt.md"),
    ),
    marks=(".github/copilot-instructions.md", ".github/instructions", ".github/skills", ".github/agents"),
    frontmatter={Kind.RULE: _RULE, Kind.COMMAND: _PROMPT, Kind.AGENT: _AGENT, Kind.SKILL: _SKILL},
    walks_up=False,
    caps={Kind.AGENT: Cap(30_000, where="on github.com")},
    more_locations=Setting(".vscode/settings.json", "Locations"),
    traps=(
        Trap("copilot-instructions.md", _ENTRY),
        Trap(".copilot-instructions.md", _ENTRY),
        Trap("copilot_instructions.md", _ENTRY),
        Trap("copilot-instruction.md", _ENTRY),
        Trap(".github/instructions.md", _ENTRY),
    ),
    user_locations=(
        Location(Kind.ENTRY, ".claude", "CLAUDE.md", borrowed=True),
        Location(Kind.RULE, ".copilot/instructions", "*.instructions.md", ANY_DEPTH),
        Location(Kind.SKILL, ".copilot/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.SKILL, ".claude/skills", "SKILL.md", ONE_FOLDER, borrowed=True),
        Location(Kind.SKILL, ".agents/skills", "SKILL.md", ONE_FOLDER, borrowed=True),
    ),
    plugins=Plugins(
        (".github/plugin/plugin.json", "plugin.json"),
        (Location(Kind.SKILL, "skills", "SKILL.md", ONE_FOLDER), Location(Kind.AGENT, "agents", "*.md")),
        marketplace=".github/plugin/marketplace.json",
    ),
)
