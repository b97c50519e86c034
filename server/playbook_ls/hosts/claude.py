"""Claude Code."""

from playbook_ls.hosts.host import ANY_DEPTH, ONE_FOLDER, Host, Kind, Location

HOST = Host(
    name="claude",
    title="Claude Code",
    locations=(
        Location(Kind.ENTRY, "", "CLAUDE.md"),
        Location(Kind.ENTRY, ".claude", "CLAUDE.md"),
        Location(Kind.ENTRY, "", "CLAUDE.local.md"),
        Location(Kind.ENTRY, "", "AGENTS.md"),
        Location(Kind.RULE, ".claude/rules", "*.md", ANY_DEPTH),
        Location(Kind.SKILL, ".claude/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.AGENT, ".claude/agents", "*.md", ANY_DEPTH),
        Location(Kind.COMMAND, ".claude/commands", "*.md", ANY_DEPTH),
    ),
    user_skills=(".claude/skills",),
    plugin_manifests=(".claude-plugin/plugin.json",),
)
