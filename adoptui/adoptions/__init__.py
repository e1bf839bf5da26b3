"""Adoption requests, their state machine, and the jobs and watches that drive it."""
