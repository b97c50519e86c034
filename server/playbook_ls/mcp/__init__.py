"""The MCP server, and its registration in the hosts."""
