"""Asking again and again, until a deadline."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from adoptui.client.server import Unavailable
from adoptui.client.terminal import Terminal

SHORTEST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 30

Answer = TypeVar("Answer")


class Poller:
    def __init__(self, terminal: Terminal, timeout: float) -> None:
        self._terminal = terminal
        self._deadline = time.monotonic() + timeout

    def answers(self, ask: Callable[[], Answer]) -> Iterator[Answer]:
        """At least one, and the last at the deadline. A server that restarts meanwhile is waited for."""
        started = time.monotonic()
        while True:
            asked = time.monotonic()
            is_last = asked >= self._deadline
            try:
                answer = ask()
            except Unavailable as outage:
                if is_last:
                    raise
                self._terminal.progress(f"{outage} Trying again", 0, 0)
            else:
                yield answer
            if is_last:
                return
            now = time.monotonic()
            # A long wait, and a question that is costly to answer, are both reasons to ask less often.
            pause = max(SHORTEST_PAUSE_SECONDS, min((now - started) / 20, 5), 3 * (now - asked))
            time.sleep(max(0, min(pause, LONGEST_PAUSE_SECONDS, self._deadline - now)))
