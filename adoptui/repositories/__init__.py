"""Delivery by pull request, in a team's own Git repository."""
