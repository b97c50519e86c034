"""What each host loads from a workspace, what it passes over, and what that costs."""
