"""Turns rows into what the templates show."""
