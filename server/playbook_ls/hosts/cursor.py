"""Cursor."""

from playbook_ls.hosts.host import ANY_DEPTH, Host, Imports, Kind, Location, Plugins
from playbook_ls.hosts.keys import Key, Schema, Type, flag
from playbook_ls.hosts.spec import DESCRIPTION, MANUAL_ONLY, NAME

_RULE = Schema(
    (
        Key("description", "When the rule applies; the model may load it by this", Type.ANY),
        Key(
            "globs",
            "Globs with commas between them and no quotes: loaded for these files",
            Type.TEXTS,
            mistaken=("paths", "applyTo", "glob"),
        ),
        flag("alwaysApply", "Whether the rule is always loaded", "Always", "By its globs or its description"),
    ),
    by_line=True,
    globs="globs",
    always="alwaysApply",
)

_SKILL = Schema(
    (
        NAME,
        DESCRIPTION,
        Key("paths", "Globs: it is offered only for work on these files", Type.TEXTS),
        MANUAL_ONLY,
        Key("icon", "Its icon in the interface"),
        Key("color", "Its colour in the interface"),
    ),
    globs="paths",
)

_AGENT = Schema(
    (
        Key("name", "The agent's name; by default the file's"),
        Key("description", "When to hand work to the agent"),
        Key("model", "The model to run on", values={"inherit": "The conversation's model"}),
        flag("readonly", "Whether it may only read", "It only reads", "It may write"),
        flag("is_background", "Whether it runs in the background", "In the background", "The user waits for it"),
    )
)

_SKILLS = (
    Location(Kind.SKILL, ".cursor/skills", "SKILL.md", ANY_DEPTH),
    Location(Kind.SKILL, ".agents/skills", "SKILL.md", ANY_DEPTH, borrowed=True),
    Location(Kind.SKILL, ".claude/skills", "SKILL.md", ANY_DEPTH, borrowed=True),
    Location(Kind.SKILL, ".codex/skills", "SKILL.md", ANY_DEPTH, borrowed=True),
)

HOST = Host(
    name="cursor",
    title="Cursor",
    locations=(
        Location(Kind.RULE, ".cursor/rules", "*.mdc", ANY_DEPTH),
        Location(Kind.ENTRY, "", "AGENTS.md", borrowed=True),
        Location(Kind.ENTRY, "", ".cursorrules"),
        *_SKILLS,
        Location(Kind.AGENT, ".cursor/agents", "*.md", ANY_DEPTH),
        Location(Kind.COMMAND, ".cursor/commands", "*.md", ANY_DEPTH),
    ),
    marks=(".cursor", ".cursorrules"),
    frontmatter={Kind.RULE: _RULE, Kind.SKILL: _SKILL, Kind.AGENT: _AGENT},
    imports=Imports((Kind.RULE,), hops=1, documented=False),
    user_locations=_SKILLS,
    plugins=Plugins(
        (".cursor-plugin/plugin.json",),
        (
            Location(Kind.SKILL, "skills", "SKILL.md", ANY_DEPTH),
            Location(Kind.RULE, "rules", "*.mdc", ANY_DEPTH),
            Location(Kind.AGENT, "agents", "*.md", ANY_DEPTH),
            Location(Kind.COMMAND, "commands", "*.md", ANY_DEPTH),
        ),
        marketplace=".cursor-plugin/marketplace.json",
    ),
)
