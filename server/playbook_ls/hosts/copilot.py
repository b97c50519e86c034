"""GitHub Copilot."""

from playbook_ls.hosts.host import ANY_DEPTH, ONE_FOLDER, Host, Kind, Location

HOST = Host(
    name="copilot",
    title="GitHub Copilot",
    locations=(
        Location(Kind.ENTRY, ".github", "copilot-instructions.md"),
        Location(Kind.ENTRY, "", "AGENTS.md"),
        Location(Kind.ENTRY, "", "CLAUDE.md", nested=False),
        Location(Kind.RULE, ".github/instructions", "*.instructions.md", ANY_DEPTH),
        Location(Kind.RULE, ".claude/rules", "*.md", ANY_DEPTH),
        Location(Kind.SKILL, ".github/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.SKILL, ".claude/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.SKILL, ".agents/skills", "SKILL.md", ONE_FOLDER),
        Location(Kind.AGENT, ".github/agents", "*.md"),
        Location(Kind.COMMAND, ".github/prompts", "*.prompt.md"),
    ),
    user_skills=(".copilot/skills",),
    plugin_manifests=(".github/plugin/plugin.json", "plugin.json"),
)
