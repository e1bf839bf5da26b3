"""Runs the web server and the background work, together or apart, and looks after the database."""
