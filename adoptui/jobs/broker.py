"""A Celery broker that needs no server: kombu's folder of files, with atomic writes and a doorbell."""

import logging
import os
import select
import time
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps

UNRUNG_SECONDS = 0.1

logger = logging.getLogger(__name__)


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # kombu writes in place, and a worker that reads the half-written file dies.
        path = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg")
        draft = path.with_name(f"{path.name}.tmp")
        try:
            draft.write_text(dumps(payload), encoding="utf-8")
            draft.rename(path)
        except OSError as error:  # as on a full disk, where the scheduler would log tracebacks each second
            draft.unlink(missing_ok=True)
            logger.warning("Background work waits, since the broker cannot write: %s", error.strerror)
            return
        if bell := _doorbell(self.data_folder_out):
            with suppress(BlockingIOError):  # full, since no worker listens
                os.write(bell, b".")


class Transport(filesystem.Transport):
    Channel = Channel
    client: Any
    cycle: Any

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        bell = _doorbell(self.client.transport_options["data_folder_in"])
        if bell is None:
            super().drain_events(connection, timeout)  # type: ignore[no-untyped-call]
            return
        started = time.monotonic()
        while timeout is None or time.monotonic() < started + timeout:
            with suppress(Empty):
                self.cycle.get(self._deliver, timeout=timeout)
                return
            if select.select([bell], [], [], UNRUNG_SECONDS)[0]:
                with suppress(BlockingIOError):  # another worker was quicker
                    os.read(bell, 65536)
        raise TimeoutError


@cache
def _doorbell(folder: str) -> int | None:
    """A pipe by which a sender wakes the worker. Where the file system has none, the worker polls."""
    path = Path(folder, "doorbell")
    try:
        with suppress(FileExistsError):
            os.mkfifo(path, 0o600)
        return os.open(path, os.O_RDWR | os.O_NONBLOCK) if path.is_fifo() else None
    except OSError:
        return None
