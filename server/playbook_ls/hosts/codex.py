"""Codex."""

from playbook_ls.hosts.host import ANY_DEPTH, Host, Kind, Location

HOST = Host(
    name="codex",
    title="Codex",
    locations=(
        Location(Kind.ENTRY, "", "AGENTS.override.md"),
        Location(Kind.ENTRY, "", "AGENTS.md"),
        Location(Kind.SKILL, ".agents/skills", "SKILL.md", ANY_DEPTH),
    ),
    user_skills=(".agents/skills", ".codex/skills"),
    plugin_manifests=(".codex-plugin/plugin.json",),
)
