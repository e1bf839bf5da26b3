"""The parts of `Background`, each for a process of its own."""

import logging
import threading
from collections.abc import Callable

from django.db import Error, connection

from adoptui.server.background import Background

LOOK_SECONDS = 1.0
SILENT_HOLDER = "30s"  # then PostgreSQL ends its session, and so frees its lock

logger = logging.getLogger("adoptui.roles")


class Worker(Background):
    def __init__(self) -> None:
        super().__init__()
        self._threads = [self._worker]


class Scheduler(Background):
    def __init__(self) -> None:
        super().__init__()
        self._threads = [self._scheduler]

    def stop(self) -> None:
        self._scheduler.service.stop()


class Watcher(Background):
    def __init__(self) -> None:
        super().__init__()
        self._threads = [thread for thread in self._threads if thread not in (self._worker, self._scheduler)]

    def stop(self) -> None:
        self._stop.set()


class Elected:
    """Runs a part only while this process holds its lock in PostgreSQL. Other copies stand by."""

    def __init__(self, name: str, part: Callable[[], Background]) -> None:
        self._name, self._part = name, part
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="election", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join(2 * LOOK_SECONDS)

    def _run(self) -> None:
        while True:
            try:
                self._stand_by()
                self._lead()
                return
            except Error as error:
                logger.warning("The %s cannot reach the database: %s", self._name, error)
            finally:
                connection.close()
            if self._stop.wait(LOOK_SECONDS):
                return

    def _stand_by(self) -> None:
        _ask("SELECT set_config('idle_session_timeout', %s, false)", SILENT_HOLDER)
        logger.info("The %s is standing by", self._name)
        while not _ask("SELECT pg_try_advisory_lock(hashtext(%s))", f"adoptui {self._name}"):
            if self._stop.wait(LOOK_SECONDS):
                return

    def _lead(self) -> None:
        if self._stop.is_set():
            return
        part = self._part()
        part.start()
        logger.info("The %s is the leader", self._name)
        try:
            while not self._stop.wait(LOOK_SECONDS) and part.is_alive():
                _ask("SELECT 1")  # the lock lasts as long as the connection
        finally:
            part.stop()


def _ask(query: str, *parameters: str) -> object:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchone()[0]
