"""The parts of the check `invalid-frontmatter`."""
