"""Runs a job's many small steps side by side."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

T = TypeVar("T")
R = TypeVar("R")


def map_in_threads(step: Callable[[T], R], things: Sequence[T], threads: int) -> Generator[R, None, None]:
    """The results, in order. Closing it cancels the steps that have not begun. They may use the database."""
    if len(things) == 1:
        yield step(things[0])
        return

    def run(thing: T) -> R:
        try:
            return step(thing)
        finally:
            connection.close()

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(run, things)


def for_each(things: Sequence[T], step: Callable[[T], None], threads: int) -> None:
    """The steps may use the database: each thread closes its connection at the end."""
    remaining = iter(list(things))

    def work() -> None:
        try:
            for thing in remaining:
                step(thing)
        finally:
            connection.close()

    with ThreadPoolExecutor(threads) as pool:
        for running in [pool.submit(work) for _ in things[:threads]]:
            running.result()
