"""Lets a controller manage a resource, and makes it observe-only again."""
