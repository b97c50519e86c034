"""Text to immutable documents. Nothing here knows a path or the disk."""
