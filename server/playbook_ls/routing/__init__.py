"""Who competes for a request, and who wins it."""
