"""Random versions of a small library's files, which refer to each other in every way."""

from hypothesis import strategies as st

START = {
    "PLAYBOOK.md": "## Always\n- [x](a.md)\n## Activities\n### one\nSort invoices.\n\n- Skill: tdd\n- [x](rules)\n",
    "CLAUDE.md": "@a.md\n",
    "a.md": "# Top\n",
    "rules/b.md": "# Top\n",
    ".claude/skills/tdd/SKILL.md": "---\nname: tdd\ndescription: Write a failing test before the code.\n---\n",
}
PATHS = [*START, "A.md", "AGENTS.md", "rules/c.md", ".claude/skills/ttd/SKILL.md", ".claude/skills/tdd/references/r.md"]
HEADS = [
    "",
    "---\nrequires: [a.md, tdd]\n---",
    "---\nlayer: memory\nload: pointer\n---",
    "---\nname: tdd\ndescription: Write a failing test before the code.\n---",
    "---\nname: ttd\ndescription: Write a failing test before any code.\n---",
    "---\nbudget: 10\n---\n## Activities\n### one",
    "## Always\n- [x](a.md#top)\n## Activities\n### one",
]
LINES = [
    *("", "# Top", "### two", "Sort invoices by date.", "@a.md", "@../a.md", "@rules/b.md", "@CLAUDE.md", "```"),
    *(
        "- [x](a.md)",
        "- [x](rules/c.md#top)",
        "- [x](rules/)",
        "- [x](#two)",
        "- [x](#one)",
        "- Skill: ttd",
        "- Skill: *",
    ),
    *("- Example: sort the invoices", "See `references/r.md`.", "Use the `ttd` skill.", "<!-- playbook-ls: ignore -->"),
]
TEXTS = st.builds(
    lambda head, lines: "\n".join([head, *lines]), st.sampled_from(HEADS), st.lists(st.sampled_from(LINES), max_size=6)
)
CHANGES = st.one_of(
    *[st.tuples(st.sampled_from(PATHS), TEXTS)] * 6,
    st.tuples(st.just(".gitignore"), st.sampled_from(["rules/", "b.md", ""])),
    st.tuples(st.just(".playbook-ls.toml"), st.sampled_from(['exclude = ["rules"]', 'external-skills = ["ttd"]', ""])),
)


def write(root, path, text):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(text)
