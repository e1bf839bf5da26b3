"""Finds one type's resources in one region: parents, listings, each item, then tags, all in parallel."""

import pickle
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, cast

from adoptui.aws import bulk_tags
from adoptui.aws.branches import Branches, Step, agrees
from adoptui.aws.bulk_tags import Found
from adoptui.aws.errors import AwsError, is_not_offered
from adoptui.aws.reader import Reader, as_aws_error
from adoptui.aws.workers import CALLS_PER_LANE, Job, Workers
from adoptui.catalog import GLOBAL, AwsResource, ResourceType
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.identify import is_owned_by
from adoptui.catalog.left_out import LeftOut
from adoptui.catalog.reading import (
    Context,
    parameters,
    read_identity,
    read_refs,
    read_resource,
    read_tags,
    skip_cause,
    split_item,
)
from adoptui.catalog.schema import SkipCause

BULK_CALLS_PER_LANE = CALLS_PER_LANE // 2  # both processes of a scan call the tagging API


@dataclass(frozen=True)
class Described:
    """A resource with what AWS said of it. That can hold secrets, so it never leaves the gateway."""

    resource: AwsResource
    region: str  # in which it is read, even if it has none
    packed: bytes = field(repr=False)  # as objects, replies are five times the size
    tag_error: AwsError | None

    @property
    def context(self) -> Context:
        return cast(Context, pickle.loads(self.packed))


@dataclass
class Findings:
    resources: list[AwsResource] = field(default_factory=list)
    gaps: list[AwsError] = field(default_factory=list)  # a resource may be missing
    extra_errors: list[AwsError] = field(default_factory=list)  # a name or alias may be missing
    tag_errors: dict[str, AwsError] = field(default_factory=dict)  # by fingerprint
    described: list[Described] = field(default_factory=list)  # those that the query keeps


@dataclass(frozen=True)
class Query:
    """What to look for. The default is everything."""

    known: Mapping[str, str] = field(default_factory=dict)  # keys and hints, which narrow the calls
    wanted: Callable[[AwsResource], bool] = lambda resource: True
    keeps: Callable[[AwsResource], bool] = lambda resource: False  # for reading its settings
    on_left_out: Callable[[LeftOut], None] | None = None  # of those that would be wanted


class Search:
    def __init__(
        self,
        rtype: ResourceType,
        query: Query,
        reader: Reader,
        workers: Workers,
        on_done: Callable[[Findings], None],
    ) -> None:
        self._rtype = rtype
        self._query = query
        self._reader = reader
        self._workers = workers
        self._on_done = on_done
        self._findings = Findings()
        self._lock = threading.Lock()
        self._unfinished_jobs = 0
        self._awaiting_tags: list[Found] = []
        self._packed: dict[str, bytes] = {}  # by fingerprint, the contexts that are needed again

    def start(self) -> None:
        context = {**self._query.known, **self._reader.place}
        self._spawn(
            partial(Branches(self._reader, self._spawn).walk, self._rtype, self._get_or_list), context
        )

    def _spawn(self, step: Step, context: Context, service: str = "") -> None:
        with self._lock:
            self._unfinished_jobs += 1
        # By IAM prefix, because clients such as rds and docdb share one endpoint and its limits.
        region = evaluate(self._rtype.list.region, context) or context.get("region")
        lane = (service or self._rtype.iam_prefix, region)
        limit = BULK_CALLS_PER_LANE if service == bulk_tags.SERVICE else CALLS_PER_LANE
        self._workers.submit(lane, partial(self._run, partial(step, context)), limit)

    def _attempt(self, job: Job) -> None:
        try:
            job()
        except Exception as error:
            self._findings.gaps.append(
                as_aws_error(error, self._rtype, self._rtype.list, self._reader.region)
            )

    def _run(self, job: Job) -> None:
        self._attempt(job)
        with self._lock:
            self._unfinished_jobs -= 1
            if self._unfinished_jobs:
                return
            awaiting_tags, self._awaiting_tags = self._awaiting_tags, []
        if awaiting_tags:
            self._spawn(partial(self._start_on_tags, awaiting_tags), self._reader.place)
            return
        # A listing that changes between pages can give a resource twice.
        distinct = {resource.fingerprint: resource for resource in self._findings.resources}
        resources = sorted(distinct.values(), key=lambda resource: (resource.name, resource.arn))
        described = [
            self._described(found, key) for key, found in distinct.items() if self._query.keeps(found)
        ]
        self._on_done(replace(self._findings, resources=resources, described=described))

    def _described(self, resource: AwsResource, fingerprint: str) -> Described:
        error = self._findings.tag_errors.get(fingerprint)
        error = None if error and is_not_offered(error) else error
        return Described(resource, self._region_of(resource), self._packed[fingerprint], error)

    def _region_of(self, resource: AwsResource) -> str:
        return self._reader.region if resource.region == GLOBAL else resource.region

    def _get_or_list(self, context: Context) -> None:
        get = self._rtype.get
        if self._query.known and get and len(parameters(get, context)) == len(get.params):
            self._get(context)
            return
        for item in self._reader.items(self._rtype, context):
            if nested := self._rtype.list.nested:
                under = {name: evaluate(source, {"item": item}) for name, source in nested.items()}
                if not agrees(context, under):
                    self._spawn(self._get_or_list, {**context, **under})
            for listed in split_item(self._rtype, context, item):
                if self._rtype.list.refs or self._rtype.extras:
                    self._spawn(self._follow_refs if self._rtype.list.refs else self._read, listed)
                else:  # it takes no call, and in a queue its reply would fill the memory
                    self._attempt(partial(self._read, listed))

    def _follow_refs(self, context: Context) -> None:
        refs = read_refs(self._rtype, context)
        if agrees(self._query.known, {name: refs[name] for name in refs.keys() & self._rtype.keys.keys()}):
            self._get({**context, **refs})

    def _get(self, context: Context) -> None:
        assert self._rtype.get is not None
        item = self._reader.first(self._rtype, self._rtype.get, context)
        if item is not None:
            self._read({**context, "item": item})

    def _read(self, context: Context) -> None:
        rtype = self._rtype
        if cause := skip_cause(rtype, context):
            self._note_left_out(context, cause)
            return
        if (found := self._if_wanted(context)) is None:
            return
        resource, context = found
        context = {"name": resource.name, **context, "region": self._region_of(resource)}
        context["arn"] = resource.arn or context.get("arn", "")
        if rtype.tags or self._query.keeps(resource):
            self._packed[resource.fingerprint] = pickle.dumps(context)
        if rtype.tags:  # tens of thousands can wait at once, so their replies stay packed
            self._awaiting_tags.append((resource, {**context, "item": None, "outer": None}))
        else:
            self._findings.resources.append(resource)

    def _note_left_out(self, context: Context, cause: SkipCause) -> None:
        if self._query.on_left_out:
            with suppress(AwsError, ValueError):  # what is left out may lack what a resource has
                if found := self._if_wanted(context):
                    self._query.on_left_out(LeftOut(found[0], cause))

    def _if_wanted(self, context: Context) -> Found | None:
        rtype = self._rtype
        identity = read_identity(rtype, context)
        # Some filters are only prefixes, and emulators ignore others.
        if not self._agrees(identity):
            return None
        context = {**context, **identity}
        extras = self._extras(context)
        if extras is None:
            return None
        context = {**context, **extras}
        resource = read_resource(rtype, context)
        is_wanted = is_owned_by(rtype, resource.arn, resource.account_id) and self._query.wanted(resource)
        return (resource, context) if is_wanted else None

    def _agrees(self, identity: dict[str, str]) -> bool:
        if not self._rtype.ignores_case:
            return agrees(self._query.known, identity)
        known = {name: value.lower() for name, value in self._query.known.items()}
        return agrees(known, {name: value.lower() for name, value in identity.items()})

    def _extras(self, context: Context) -> dict[str, Any] | None:
        """None if the resource has vanished since it was listed."""
        results: dict[str, Any] = {}
        for name, extra in self._rtype.extras.items():
            if evaluate(extra.unless, context):
                continue
            try:
                results[name] = self._reader.whole(self._rtype, extra, {**context, **results})
            except AwsError as error:
                if not extra.optional:
                    raise
                self._findings.extra_errors.append(error)
            if not extra.optional and results[name] is None:
                return None
        return results

    def _start_on_tags(self, found: list[Found], _: Context) -> None:
        batches, rest = bulk_tags.batches(found)
        for batch in batches:
            self._spawn(partial(self._tags_of_batch, batch), batch[0][1], bulk_tags.SERVICE)
        for resource, context in rest:
            self._spawn(partial(self._tags_of_one, resource), context)

    def _tags_of_batch(self, batch: list[Found], context: Context) -> None:
        tags = bulk_tags.read(self._reader, self._rtype, [resource.arn for resource, _ in batch], context)
        for resource, own_context in batch:
            if tags:
                self._findings.resources.append(replace(resource, tags=tags.get(resource.arn, {})))
            else:
                self._spawn(partial(self._tags_of_one, resource), own_context)

    def _tags_of_one(self, resource: AwsResource, _: Context) -> None:
        call, context = self._rtype.tags, pickle.loads(self._packed[resource.fingerprint])
        assert call is not None
        try:
            resource = replace(resource, tags=read_tags(self._reader.whole(self._rtype, call, context)))
        except Exception as error:
            failure = as_aws_error(error, self._rtype, call, self._reader.region)
            self._findings.tag_errors[resource.fingerprint] = failure
        self._findings.resources.append(resource)
