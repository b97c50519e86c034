"""The local log of what agents asked for, and the report made from it."""
