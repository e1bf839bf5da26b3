"""The commands that need no Django, and what the commands share."""
