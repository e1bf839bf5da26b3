"""Drives a server from a terminal or a pipeline."""
