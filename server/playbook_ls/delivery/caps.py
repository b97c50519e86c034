"""How many bytes of a tool result each host passes on to its model whole."""

DEFAULT_CAP = 8_000  # Under every cap we know of; VS Code's 8,192 characters is the lowest.
SMALLEST_CAP = 2_000  # Leaves room for instructions beside a reply's own notes.
CLAUDE_CODE_CAP = 500_000  # The most that a tool may ask for, and ours do.

# By the start of the name that the host gives for itself. A character is at least a byte, so bytes are safe for both.
HOST_CAPS = {
    "claude-code": CLAUDE_CODE_CAP,
    "codex": 9_000,  # 10,000 bytes on some models, its own wrapping included.
    "gemini-cli": 39_000,  # 40,000 characters, likewise.
}


def cap_for(client_name: str) -> int:
    name = client_name.lower()
    return next((cap for host, cap in HOST_CAPS.items() if name.startswith(host)), DEFAULT_CAP)
