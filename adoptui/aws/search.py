"""Finds one type's resources in one region: parents, then listings, then each item, all in parallel."""

import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from adoptui.aws.errors import AwsError
from adoptui.aws.reader import Reader
from adoptui.aws.workers import Job, Workers
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.identify import parse_arn
from adoptui.catalog.reading import (
    Context,
    UnexpectedReply,
    parameters,
    read_identity,
    read_resource,
    read_tags,
    required_text,
)
from adoptui.catalog.schema import Call


@dataclass
class Findings:
    resources: list[AwsResource] = field(default_factory=list)
    gaps: list[AwsError] = field(default_factory=list)  # a resource may be missing
    extra_errors: list[AwsError] = field(default_factory=list)  # a name or alias may be missing
    tag_errors: list[AwsError] = field(default_factory=list)


@dataclass(frozen=True)
class Query:
    """What to look for. The default is everything."""

    known: Mapping[str, str] = field(default_factory=dict)  # keys and hints, which narrow the calls
    wanted: Callable[[AwsResource], bool] = lambda resource: True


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

    def start(self) -> None:
        self._spawn(self._fan_out, {**self._query.known, **self._reader.place})

    def _spawn(self, step: Callable[[Context], None], context: Context) -> None:
        with self._lock:
            self._unfinished_jobs += 1
        lane = (self._rtype.client, self._reader.region)
        self._workers.submit(lane, partial(self._run, partial(step, context)))

    def _run(self, job: Job) -> None:
        try:
            job()
        except Exception as error:
            self._findings.gaps.append(self._as_aws_error(error, self._rtype.list))
        with self._lock:
            self._unfinished_jobs -= 1
            if self._unfinished_jobs:
                return
        # A listing that changes between pages can give a resource twice.
        distinct = {resource.fingerprint: resource for resource in self._findings.resources}
        resources = sorted(distinct.values(), key=lambda resource: (resource.name, resource.arn))
        self._on_done(replace(self._findings, resources=resources))

    def _fan_out(self, context: Context) -> None:
        for branch in self._branches(self._rtype, context):
            get = self._rtype.get
            can_get = self._query.known and get and len(parameters(get, branch)) == len(get.params)
            self._spawn(self._get if can_get else self._list, branch)

    def _branches(self, rtype: ResourceType, context: Context) -> Iterator[Context]:
        """The context once for each value of the key that the listing needs."""
        name = rtype.list.each
        if name is None or name in context:
            yield context
            return
        key = rtype.keys[name]
        values = self._identifiers(get_type(key.refers_to)) if key.refers_to else key.choices
        for value in values:
            yield {**context, name: value}

    def _identifiers(self, parent: ResourceType) -> Iterator[str]:
        """From the parent's listing alone, so that children need no permission to describe it."""
        name = parent.identifier_key
        expression = parent.list.refs.get(name) or parent.keys[name].read
        for branch in self._branches(parent, self._reader.place):
            for item in self._reader.items(parent, branch):
                yield required_text(expression, {**branch, "item": item})

    def _list(self, context: Context) -> None:
        refs = self._rtype.list.refs
        for item in self._reader.items(self._rtype, context):
            self._spawn(self._follow_refs if refs else self._read, {**context, "item": item})

    def _follow_refs(self, context: Context) -> None:
        refs = {
            name: required_text(expression, context) for name, expression in self._rtype.list.refs.items()
        }
        self._get({**context, **refs})

    def _get(self, context: Context) -> None:
        assert self._rtype.get is not None
        item = self._reader.first(self._rtype, self._rtype.get, context)
        if item is not None:
            self._read({**context, "item": item})

    def _read(self, context: Context) -> None:
        rtype = self._rtype
        if evaluate(rtype.read.skip, context):
            return
        identity = read_identity(rtype, context)
        # Some filters are only prefixes, and emulators ignore others.
        if any(self._query.known.get(name, value) != value for name, value in identity.items()):
            return
        context = {**context, **identity}
        extras = self._extras(context)
        if extras is None:
            return
        context = {**context, **extras}
        resource = read_resource(rtype, context)
        if not self._is_ours(resource) or not self._query.wanted(resource):
            return
        if rtype.tags:
            resource = replace(resource, tags=self._tags(rtype.tags, resource, context))
        self._findings.resources.append(resource)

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

    def _tags(self, call: Call, resource: AwsResource, context: Context) -> dict[str, str] | None:
        region = self._reader.region if resource.region == GLOBAL else resource.region
        context = {**context, "arn": resource.arn, "region": region}
        try:
            return read_tags(self._reader.whole(self._rtype, call, context))
        except Exception as error:
            self._findings.tag_errors.append(self._as_aws_error(error, call))
            return None

    def _is_ours(self, resource: AwsResource) -> bool:
        arn = parse_arn(resource.arn)
        return self._rtype.foreign_arn or arn is None or arn.account_id in ("", resource.account_id)

    def _as_aws_error(self, error: Exception, call: Call) -> AwsError:
        if isinstance(error, AwsError):
            return error
        # Other errors quote the value that they met, which may be a part of a reply that we must not keep.
        cause = str(error) if isinstance(error, UnexpectedReply) else type(error).__name__
        message = f"AWS's reply about {self._rtype.name} in {self._reader.region} could not be read: {cause}."
        return AwsError("aws_error", message, self._rtype.action(call))
