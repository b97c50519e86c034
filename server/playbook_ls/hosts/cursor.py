"""Cursor."""

from playbook_ls.hosts.host import ANY_DEPTH, Host, Kind, Location

HOST = Host(
    name="cursor",
    title="Cursor",
    locations=(
        Location(Kind.ENTRY, "", "AGENTS.md"),
        Location(Kind.ENTRY, "", ".cursorrules"),
        Location(Kind.RULE, ".cursor/rules", "*.mdc", ANY_DEPTH),
        Location(Kind.SKILL, ".cursor/skills", "SKILL.md", ANY_DEPTH),
        Location(Kind.SKILL, ".agents/skills", "SKILL.md", ANY_DEPTH),
        Location(Kind.SKILL, ".codex/skills", "SKILL.md", ANY_DEPTH),
        Location(Kind.COMMAND, ".cursor/commands", "*.md"),
    ),
    user_skills=(".cursor/skills",),
    plugin_manifests=(".cursor-plugin/plugin.json",),
)
