"""Claude Code."""

from playbook_ls.hosts.host import ANY_DEPTH, ONE_FOLDER, Cap, Host, Imports, Kind, Listing, Location, Plugins, Trap
from playbook_ls.hosts.keys import Key, Names, Schema, Type, flag
from playbook_ls.hosts.spec import CONTEXT, MANUAL_ONLY, USER_INVOCABLE

_MODEL = Key(
    "model",
    "The model to run on: an alias or a full name",
    values={"inherit": "The conversation's model", "haiku": "Fast", "sonnet": "Balanced", "opus": "Most capable"},
)
_EFFORT = Key("effort", "How hard the model thinks", values=dict.fromkeys(("low", "medium", "high", "max"), ""))
_HOOKS = Key("hooks", "Hooks that are active while it runs", Type.MAP)
_BACKGROUND = flag("background", "Whether it runs in the background", "In the background", "The user waits for it")

_SKILL = Schema(
    (
        Key("name", "The name shown; by default the folder's or the file's"),
        Key("description", "What it does and when to use it; by default the first paragraph"),
        Key("when_to_use", "More about when to use it, added to the description"),
        Key("argument-hint", "Shown after the command's name, to say what to type", Type.TEXTS),
        Key("arguments", "Names for the arguments, to use as `$name`", Type.TEXTS),
        MANUAL_ONLY,
        USER_INVOCABLE,
        Key("allowed-tools", "Tools that it may use without asking", Type.TEXTS),
        Key("disallowed-tools", "Tools that it may not use", Type.TEXTS),
        _MODEL,
        _EFFORT,
        CONTEXT,
        Key("agent", "The kind of sub-agent for `context: fork`"),
        _BACKGROUND,
        _HOOKS,
        Key("paths", "Globs: it is offered only for work on these files", Type.TEXTS),
        Key("shell", "The shell for its inline commands", values={"bash": "The default", "powershell": ""}),
    ),
    globs="paths",
)

_AGENT = Schema(
    (
        Key("name", "The name by which work is handed to the agent", required=True),
        Key("description", "When to hand work to the agent", required=True),
        Key("tools", "The only tools that it gets; by default all", Type.TEXTS, mistaken=("allowed-tools",)),
        Key("disallowedTools", "Tools that it does not get", Type.TEXTS),
        _MODEL,
        Key(
            "permissionMode",
            "How it asks for permission",
            values={
                "default": "Asks as usual",
                "acceptEdits": "Edits files without asking",
                "dontAsk": "Is denied whatever it would have to ask for",
                "bypassPermissions": "Never asks",
                "plan": "Only reads",
            },
        ),
        Key("maxTurns", "The most turns that it may take", Type.NUMBER),
        Key("skills", "Skills that are loaded whole at its start", Type.TEXTS),
        Key("mcpServers", "MCP servers for this agent", Type.ANY),
        _HOOKS,
        Key(
            "memory",
            "Where it keeps notes between conversations",
            values={"user": "For all projects", "project": "In the repository", "local": "Here, not committed"},
        ),
        _BACKGROUND,
        _EFFORT,
        Key("isolation", "Where it works", values={"worktree": "In a git worktree of its own"}),
        Key("color", "Its colour in the interface"),
        Key("initialPrompt", "The first message, when it runs as the main agent"),
    ),
    skips=True,
    names=Names(r"[^-:][^:]{0,255}", "have no `:`, not start with `-`, and be at most 256 characters"),
)

_PATHS = Key("paths", "Globs: the rule is loaded only for these files", Type.TEXTS, mistaken=("globs", "applyTo"))
_OWN_ENTRIES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_OWN = (
    Location(Kind.ENTRY, ".claude", "CLAUDE.md"),
    Location(Kind.RULE, ".claude/rules", "*.md", ANY_DEPTH),
    Location(Kind.SKILL, ".claude/skills", "SKILL.md", ONE_FOLDER),
    Location(Kind.COMMAND, ".claude/commands", "*.md", ANY_DEPTH),
    Location(Kind.AGENT, ".claude/agents", "*.md", ANY_DEPTH),
)

HOST = Host(
    name="claude",
    title="Claude Code",
    locations=(
        Location(Kind.ENTRY, "", "CLAUDE.md"),
        Location(Kind.ENTRY, "", "AGENTS.md", borrowed=True, hidden_by=_OWN_ENTRIES, hidden_from_afar=True),
        Location(Kind.ENTRY, ".claude", "AGENTS.md", borrowed=True, hidden_by=_OWN_ENTRIES, hidden_from_afar=True),
        *_OWN,
        Location(Kind.ENTRY, "", "CLAUDE.local.md"),
    ),
    marks=(".claude", "CLAUDE.md", "CLAUDE.local.md"),
    frontmatter={
        Kind.SKILL: _SKILL,
        Kind.COMMAND: _SKILL,
        Kind.AGENT: _AGENT,
        Kind.RULE: Schema((_PATHS,), globs="paths"),
    },
    unscoped_rules=True,
    strips_comments=True,
    imports=Imports((Kind.ENTRY, Kind.RULE), hops=4, from_home=True),
    caps={Kind.ENTRY: Cap(4 * 2**20, "bytes", skips=True)},
    listing=Listing(8000, "the least used skills lose their descriptions", 1536, ("description", "when_to_use")),
    keeps_namesakes=False,
    user_skills_win=True,
    names_by_place=True,
    traps=(Trap(".claude/CLAUDE.local.md", "CLAUDE.local.md"),),
    user_locations=_OWN,
    plugins=Plugins(
        (".claude-plugin/plugin.json",),
        (
            Location(Kind.SKILL, "skills", "SKILL.md", ONE_FOLDER),
            Location(Kind.COMMAND, "commands", "*.md", ANY_DEPTH),
            Location(Kind.AGENT, "agents", "*.md", ANY_DEPTH),
        ),
        marketplace=".claude-plugin/marketplace.json",
        replaced=(Kind.COMMAND, Kind.AGENT),
        ignored=("CLAUDE.md",),
    ),
)
