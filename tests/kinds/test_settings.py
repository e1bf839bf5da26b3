"""Every type's settings read alike each time and by each route, and never show a secret."""

import json
import pickle
import re
from types import SimpleNamespace

from adoptui.aws import SettingsResult, Wanted, plan_scan, read_configuration, scan_with_settings
from adoptui.aws.reader import Reader
from adoptui.aws.search import Described
from adoptui.aws.sessions import INTERACTIVE, service_model
from adoptui.aws.settings import configuration_of
from adoptui.catalog import AwsResource
from adoptui.catalog.configuration import leaves
from adoptui.catalog.reading import split_item
from adoptui.catalog.settings_schema import settings_of
from adoptui.permissions.iam import actions_of
from tests.aws.account import ACCOUNT, PASSWORD, REGION
from tests.catalog.entries import each, usable_types
from tests.kinds.registry import recipe_of
from tests.kinds.replies import PAGE_TOKEN, SCALARS
from tests.support.iam_actions import action_of

pytestmark = each(usable_types())

KEY, CANARY, AWS_KEY = b"for digests", "planted", "AKIAIOSFODNN7EXAMPLE"
# Written apart from the rule under test.
HOLDS_A_SECRET = re.compile(
    r"password|secret|(auth|access|hec|bearer)token|privatekey|userdata|commands?|entrypoint|arguments"
    r"|environment|(environment|stage)?variables|payload|inputtemplate|credentials?",
    re.IGNORECASE,
)


def test_a_scan_and_two_later_reads_give_the_same_settings_within_the_iam_policy(samples, rtype):
    resource = samples.sample(rtype.name)
    samples.calls.clear()
    with samples.reading(rtype.name) as connection:
        wanted = Wanted(KEY, {resource.fingerprint})
        results = scan_with_settings(connection, plan_scan([rtype], [REGION]), wanted, threads=4)
        [(_, scanned)] = [read for r in results if isinstance(r, SettingsResult) for read in r.read]
        later = [read_configuration(connection, resource, KEY) for _ in range(2)]
    assert scanned.unread == ()
    assert [scanned.differences_to(read) for read in later] == [[], []]
    assert scanned.settings.keys() - {"Tags"}
    assert PASSWORD not in json.dumps(scanned.settings)
    assert {action_of(model) for model in samples.calls} <= actions_of(rtype) | {"sts:GetCallerIdentity"}


def test_no_canary_is_left_in_the_settings_and_a_changed_one_shows(rtype):
    def planted(text):
        return generated_settings(rtype, lambda is_secret: text if is_secret else None)

    first, second = planted(CANARY), planted(f"other-{CANARY}")
    assert [path for path, value in leaves(first.settings) if CANARY in str(value)] == []
    assert CANARY not in json.dumps(second.settings)
    assert all("(secret " in json.dumps(change.after) for change in first.differences_to(second))


def test_an_access_key_is_hidden_in_whichever_field_it_stands(rtype):
    read = generated_settings(rtype, lambda _: f"see {AWS_KEY}")
    assert [path for path, value in leaves(read.settings) if AWS_KEY in str(value)] == []


def generated_settings(rtype, plant):
    """From replies that fill every field. `plant(is_secret)` may give a text for one."""
    values = recipe_of(rtype.name).values

    def pages(request, patience):
        yield fill(
            service_model(request.client).operation_model(request.operation).output_shape, values, plant
        )

    caller = SimpleNamespace(account_id=ACCOUNT, partition="aws")
    reader = Reader(SimpleNamespace(pages=pages), caller, REGION, INTERACTIVE)
    context = dict.fromkeys([*rtype.keys, "name", "arn"], "example") | reader.place
    context |= {name: reader.whole(rtype, extra, context) for name, extra in rtype.extras.items()}
    if rtype.list.refs:
        context["item"] = reader.first(rtype, rtype.get, context)
    elif not settings_of(rtype).describing_call(rtype):
        item = (reader.first(rtype, rtype.list, context) or [{}])[0]
        context = next(split_item(rtype, context, item), context | {"item": item})
    resource = AwsResource(rtype.name, ACCOUNT, REGION, "", "example", {}, tags={})
    read = configuration_of(Described(resource, REGION, pickle.dumps(context), None), reader, KEY)
    assert [gap.field for gap in read.unread] == list(
        settings_of(rtype).encrypted
    )  # their errors are filled too
    return read


def fill(shape, values, plant, name="", above=(), *, is_secret=False):
    is_secret = is_secret or bool(shape.metadata.get("sensitive"))
    if shape.type_name == "structure":
        members = {} if shape.name in above or len(above) > 7 else shape.members
        label = "name" if members.keys() == {"name", "value"} else None  # a variable's name is shown
        return {
            member: values.get(member)
            or fill(
                inner, values, plant, member, (*above, shape.name), is_secret=is_secret and member != label
            )
            for member, inner in members.items()
            if not PAGE_TOKEN.fullmatch(member)
        }
    if shape.type_name == "list":
        return [fill(shape.member, values, plant, name, above, is_secret=is_secret)]
    if shape.type_name == "map":
        return {"example": fill(shape.value, values, plant, name, above, is_secret=is_secret)}
    if shape.type_name != "string":
        return SCALARS[shape.type_name]
    return (
        shape.enum[0] if shape.enum else plant(is_secret or bool(HOLDS_A_SECRET.fullmatch(name))) or "example"
    )
