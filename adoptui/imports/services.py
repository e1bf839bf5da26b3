"""From an uploaded file to the selection of a batch."""

from collections.abc import Sequence
from typing import IO

from adoptui.batches.selection import Choice, Selection
from adoptui.imports.matching import match_entries
from adoptui.imports.readers import MAX_FILE_BYTES, read_entries


def match_file(file: IO[bytes], default_account: str = "") -> list[Choice]:
    """Raises Refused."""
    return match_entries(read_entries(file.read(MAX_FILE_BYTES + 1)), default_account)


def selection_of(matches: Sequence[Choice], file_name: str) -> Selection:
    return Selection(matches, f"the file {file_name}")
