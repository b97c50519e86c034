"""APC."""

from playbook_ls.hosts.host import ONE_FOLDER, Host, Kind, Location

HOST = Host(
    name="apc",
    title="APC",
    locations=(
        Location(Kind.ENTRY, "", "AGENTS.md", nested=False),
        Location(Kind.RULE, ".apc/rules", "*.mdc"),
        Location(Kind.RULE, ".apc/rules", "*.md"),
        Location(Kind.SKILL, ".apc/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.SKILL, ".apc/skills", "*.md"),
        Location(Kind.AGENT, ".apc/agents", "*.md"),
    ),
    user_skills=(".apx/skills",),
)
