"""The second half of a scan: the settings of what the first half has listed."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterator, Set
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, islice, zip_longest
from queue import SimpleQueue
from time import monotonic

from adoptui.aws.connection import Connection
from adoptui.aws.errors import AwsError
from adoptui.aws.reader import Reader
from adoptui.aws.search import Described
from adoptui.aws.sessions import BACKGROUND
from adoptui.aws.settings import configuration_of
from adoptui.aws.workers import Workers
from adoptui.catalog import AwsResource, get_type
from adoptui.catalog.configuration import Configuration

MAX_AHEAD = 2000  # resources that are read but not yet stored, which bounds the memory
MAX_IN_A_RESULT = 500
RESULT_SECONDS = 1.0
MAX_IN_A_BUNDLE = 100

Lane = tuple[str, str]


@dataclass(frozen=True)
class Wanted:
    """Whose settings a scan reads."""

    key: bytes = field(repr=False)  # for the digests of secrets
    fingerprints: Set[str] | None = None  # None for all

    def includes(self, resource: AwsResource) -> bool:
        return self.fingerprints is None or resource.fingerprint in self.fingerprints


@dataclass(frozen=True)
class SettingsResult:
    read: list[tuple[AwsResource, Configuration]]
    error: AwsError | None = None  # why some were not even tried


class Backlog:
    """It can hold a whole account, so resources wait in compressed bundles."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted
        self._bundles: defaultdict[Lane, list[bytes]] = defaultdict(list)
        self._sizes: list[int] = []  # not a sum, since several threads add

    def add(self, found: list[Described]) -> None:
        self._sizes.append(len(found))
        for lane, group in groupby(sorted(found, key=_lane), _lane):
            while bundle := list(islice(group, MAX_IN_A_BUNDLE)):
                self._bundles[lane].append(zlib.compress(pickle.dumps(bundle), level=1))

    def read(self, connection: Connection, threads: int) -> Iterator[SettingsResult]:
        """Services take turns, so that each uses its own limit on calls from the start."""
        waiting = filter(None, chain.from_iterable(zip_longest(*map(_unpacked, self._bundles.values()))))
        total, regions = sum(self._sizes), {region for _, region in self._bundles}
        readers = {name: Reader(connection, connection.known_caller(), name, BACKGROUND) for name in regions}
        finished: SimpleQueue[tuple[AwsResource, Configuration | None]] = SimpleQueue()

        def job(found: Described) -> None:
            finished.put((found.resource, configuration_of(found, readers[found.region], self.wanted.key)))

        with closing(Workers(threads)) as workers:
            done, room = 0, MAX_AHEAD
            while done < total:
                for found in islice(waiting, room):
                    workers.submit(_lane(found), partial(job, found))
                group, deadline = [finished.get()], monotonic() + RESULT_SECONDS
                while len(group) < min(MAX_IN_A_RESULT, total - done) and monotonic() < deadline:
                    group.append(finished.get())
                done, room = done + len(group), len(group)
                yield SettingsResult([(resource, read) for resource, read in group if read])


def _unpacked(bundles: list[bytes]) -> Iterator[Described]:
    for bundle in bundles:
        yield from pickle.loads(zlib.decompress(bundle))


def _lane(found: Described) -> Lane:
    return get_type(found.resource.type).iam_prefix, found.region
