"""Files with nothing wrong in them, for tests of where files are and how hosts read them."""

from tests.support import covered

TIDES = "Builds a tide table for a named harbour from gauge readings. Use when asked for high or low water times."
FARES = "Audits ticket prices against the published tariff. Use when a passenger may have been overcharged."
CLAUDE_PLUGIN = {".claude-plugin/plugin.json": '{"name": "harbour"}'}


def named(name="tides", description=TIDES, more=""):
    """A skill or an agent."""
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n\nRead the gauge.\n"


def headed(frontmatter):
    return f"---\n{frontmatter}\n---\n\nWrite keywords in upper case.\n"


def build(project, files):
    """A text that starts with `-> ` makes a symlink."""
    made = project("".join(f"//- {path} {text}\n" for path, text in files.items() if text.startswith("-> ")))
    for path, text in files.items():
        if not text.startswith("-> "):
            made.write(path, text)
    return made


def verdicts(made, code=None):
    """Without a code, every error and warning of every check."""
    return [(found.path, found.code, found.severity) for found in made.diagnostics(code)]


def marked(made, diagnostic):
    return covered(made.read(diagnostic.path), diagnostic.span)


def fixed(made, fix):
    """The text of the one file that a fix edits, after it."""
    lines = made.read(fix.change.edits[0].path).split("\n")
    for edit in sorted(fix.change.edits, key=lambda edit: edit.span, reverse=True):
        span = edit.span
        whole = lines[span.line][: span.column] + edit.text + lines[span.end_line][span.end_column :]
        lines[span.line : span.end_line + 1] = whole.split("\n")
    return "\n".join(lines)
