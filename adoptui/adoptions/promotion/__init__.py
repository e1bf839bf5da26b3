"""Puts a controller in charge of a resource, and takes it out again."""
