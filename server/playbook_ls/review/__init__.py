"""Seeing what a playbook amounts to and how it changes: snapshots, diffs, export, the graph."""
