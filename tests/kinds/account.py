"""An emulated account in which each type's sample is made when it is first asked for."""

import re
from contextlib import contextmanager
from difflib import SequenceMatcher
from functools import cache
from types import SimpleNamespace

import pytest

from adoptui.aws import Connection, Credentials, plan_scan, scan
from adoptui.aws import connection as connection_module
from adoptui.aws.sessions import make_client
from adoptui.catalog import get_type
from adoptui.catalog.reading import parent_of
from tests.aws.account import REGION, TAGS, fill
from tests.kinds.registry import Recipe, recipe_of
from tests.kinds.replies import generate

MISSING = "missing"  # no resource has this name
NOT_FOUND = re.compile("NotFound|NoSuch|DoesNotExist")


class SampleAccount:
    def __init__(self, moto):
        self._moto = moto
        self._connection = Connection(Credentials(), REGION)
        self._recipe = None
        self.calls = []  # botocore's model of each operation that adoptui sent
        self.sample = cache(self._sample)
        fill(moto.client)

    def __call__(self, service, region=REGION):
        return self._moto.client(service, region)

    @contextmanager
    def reading(self, type_name=None):
        """adoptui's connection, on which the replies that this type's recipe asks for are generated."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("AWS_ENDPOINT_URL", self._moto.endpoint)
            patch.setattr(connection_module, "make_client", self._tapped_client)
            patch.setattr(self, "_recipe", type_name and _with_parents(get_type(type_name)))
            yield self._connection

    def scan(self, type_name, *, moto_alone=False):
        with self.reading(None if moto_alone else type_name) as connection:
            [result] = scan(connection, plan_scan([type_name], [REGION]), threads=4)
        return result

    def _sample(self, type_name):
        """The resource, as a scan finds it."""
        recipe = recipe_of(type_name)
        made = recipe.create(self) if recipe.create else {}
        keys = made if isinstance(made, dict) else {get_type(type_name).identifier_key: made}
        result = self.scan(type_name)
        assert (result.errors, result.skipped, result.complete) == ([], "", True)
        found = [resource for resource in result.resources if keys.items() <= resource.identity.items()]
        assert found, f"{keys} is not among {[resource.identity for resource in result.resources]}"
        return max(found, key=lambda resource: TAGS.items() <= resource.tags.items())

    def _tapped_client(self, *arguments):
        client = make_client(*arguments)
        client.meta.events.register("before-call", self._intercept)
        return client

    def _intercept(self, model, params, **_):
        self.calls.append(model)
        recipe = self._recipe
        if not recipe or model.name == "GetCallerIdentity":
            return None
        if recipe.create and model.name not in recipe.generated:
            return None
        if MISSING in f"{params['url']} {params['body']}":
            return _nothing_found(model)
        return SimpleNamespace(status_code=200, raw=None), generate(model.output_shape, recipe.values)


def _nothing_found(operation):
    """The error that botocore's model has for it, or else an empty reply."""
    codes = [shape.error_code for shape in operation.error_shapes if NOT_FOUND.search(shape.name)]
    codes.sort(key=lambda code: SequenceMatcher(a=code, b=operation.name).ratio())  # not that of a parent
    if not codes:
        return SimpleNamespace(status_code=200, raw=None), {}
    error = {
        "Error": {"Code": codes[-1], "Message": "Not found."},
        "ResponseMetadata": {"HTTPStatusCode": 404},
    }
    return SimpleNamespace(status_code=404, raw=None), error


def _with_parents(rtype):
    recipe = recipe_of(rtype.name)
    if (parent := parent_of(rtype)) is None:
        return recipe
    above = _with_parents(get_type(parent.type))
    return Recipe(recipe.create, above.generated + recipe.generated, above.values | recipe.values)
