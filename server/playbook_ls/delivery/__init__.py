"""What an agent is sent on each call, given what it already holds. Knows no protocol."""
