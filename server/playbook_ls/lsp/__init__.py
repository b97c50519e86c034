"""The language server: translates between LSP and the core, and keeps diagnostics current."""
