"""Codex."""

from playbook_ls.hosts.host import ANY_DEPTH, Cap, Host, Kind, Listing, Location, Plugins, Setting, Trap
from playbook_ls.hosts.keys import Key, Names, Schema, Type
from playbook_ls.hosts.spec import LONGEST_NAME

_CONFIG = ".codex/config.toml"
_SKILLS = (
    Location(Kind.SKILL, ".agents/skills", "SKILL.md", ANY_DEPTH),
    Location(Kind.SKILL, ".codex/skills", "SKILL.md", ANY_DEPTH),
)

HOST = Host(
    name="codex",
    title="Codex",
    locations=(
        Location(Kind.ENTRY, "", "AGENTS.override.md"),
        Location(Kind.ENTRY, "", "AGENTS.md", hidden_by=("AGENTS.override.md",)),
        *_SKILLS,
    ),
    marks=(".codex",),
    frontmatter={
        Kind.SKILL: Schema(
            (
                Key("name", "The name that `$name` calls; by default the folder's"),
                Key("description", "What the skill does and when to use it", required=True),
                Key("metadata", "Any further keys, such as `short-description`", Type.MAP),
            ),
            skips=True,
            names=Names(rf".{{1,{LONGEST_NAME}}}", f"be at most {LONGEST_NAME} characters"),
        )
    },
    root_mark=".git",
    caps={Kind.ENTRY: Cap(32 * 2**10, "bytes", shared=True, setting=Setting(_CONFIG, "project_doc_max_bytes"))},
    listing=Listing(8000, "descriptions are shortened, and then skills are left out"),
    entry_names=Setting(_CONFIG, "project_doc_fallback_filenames"),
    traps=(
        Trap(".codex/AGENTS.md", "AGENTS.md"),
        Trap(".codex/agents/", advice="Its agents are `.toml` files."),
        Trap("AGENT.md", "AGENTS.md"),
    ),
    user_locations=(
        Location(Kind.ENTRY, ".codex", "AGENTS.override.md"),
        Location(Kind.ENTRY, ".codex", "AGENTS.md", hidden_by=(".codex/AGENTS.override.md",)),
        *_SKILLS,
    ),
    plugins=Plugins((".codex-plugin/plugin.json",), (Location(Kind.SKILL, "skills", "SKILL.md", ANY_DEPTH),)),
)
