"""Changes that span files: renames, moves, extraction, and applying fixes."""
