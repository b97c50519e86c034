"""Agent Project Context, as its runtime APX reads it."""

from playbook_ls.hosts.host import ONE_FOLDER, Cap, Host, Kind, Location
from playbook_ls.hosts.keys import Key, Schema, Type, flag

_AGENT = Schema(
    (
        Key("name", "The agent's name", required=True),
        Key("model", "The model to run on", required=True, values={"inherit": "The runtime's model"}),
        Key("description", "When to hand work to the agent", required=True),
        Key("skills", "Its skills, with commas between them", Type.TEXTS),
        flag("is_background", "Whether it runs in the background", "In the background", "The user waits for it"),
        Key("color", "Its colour in the interface"),
        Key("emoji", "Its emoji in the interface"),
        Key("vibe", "Its manner, in a few words"),
    ),
    by_line=True,
)

_SKILL = Schema(
    (Key("description", "What the skill does and when to use it", Type.ANY),), by_line=True, own_format=True
)

_RULE = Schema(
    (
        Key("description", "When the rule applies", Type.ANY),
        Key("globs", "Globs with commas between them: loaded for these files", Type.TEXTS),
        flag("alwaysApply", "Whether the rule is always loaded", "Always", "By its globs or its description"),
    ),
    by_line=True,
    globs="globs",
    always="alwaysApply",
)

HOST = Host(
    name="apc",
    title="APC",
    locations=(
        Location(Kind.ENTRY, "", "AGENTS.md", nested=False, borrowed=True),
        Location(Kind.RULE, ".apc/rules", "*.mdc"),
        Location(Kind.RULE, ".apc/rules", "*.md"),
        Location(Kind.SKILL, ".apc/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.SKILL, ".apc/skills", "*.md"),
        Location(Kind.AGENT, ".apc/agents", "*.md"),
    ),
    marks=(".apc",),
    frontmatter={Kind.AGENT: _AGENT, Kind.SKILL: _SKILL, Kind.RULE: _RULE},
    walks_up=False,
    caps={Kind.ENTRY: Cap(24_000, where="when run from outside the project"), Kind.AGENT: Cap(6000)},
    keeps_namesakes=False,
    names_by_place=True,
    user_locations=(Location(Kind.SKILL, ".apx/skills", "SKILL.md", ONE_FOLDER),),
)
