"""The gateway to Git repositories and their forges."""
