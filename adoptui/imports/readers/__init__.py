"""Reads a list of resources from a file as people save it. No Django and no network."""

from adoptui.imports.readers.entries import MAX_FILE_BYTES, MAX_ROWS, Entry, too_large
from adoptui.imports.readers.files import read_entries

__all__ = ["MAX_FILE_BYTES", "MAX_ROWS", "Entry", "read_entries", "too_large"]
