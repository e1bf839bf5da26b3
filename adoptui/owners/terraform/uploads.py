"""Receives a state file without writing it to disk, as Django would with any over 2.5 MB."""

from typing import Any

from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest

from adoptui.owners.terraform.state_file import MAX_BYTES


class InMemory(MemoryFileUploadHandler):
    room = MAX_BYTES + 1  # for all of a request's files; the one byte more shows that it was too large

    def handle_raw_input(self, *arguments: Any, **options: Any) -> None:
        self.activated = True

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.room -= self.file.write(raw_data[: self.room])


def keep_in_memory(request: HttpRequest) -> None:
    """Call it before anything reads the body, which a CSRF check does."""
    request.upload_handlers = [InMemory(request)]
