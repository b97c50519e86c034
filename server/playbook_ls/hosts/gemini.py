"""Gemini CLI."""

from playbook_ls.hosts.host import ONE_FOLDER, Host, Kind, Location

HOST = Host(
    name="gemini",
    title="Gemini CLI",
    locations=(
        Location(Kind.ENTRY, "", "GEMINI.md"),
        Location(Kind.SKILL, ".agents/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.SKILL, ".gemini/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.AGENT, ".gemini/agents", "*.md"),
    ),
    user_skills=(".gemini/skills",),
    plugin_manifests=("gemini-extension.json",),
)
