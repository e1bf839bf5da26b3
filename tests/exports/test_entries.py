"""Whatever an adoption's kind, mode, step and delivery, what is offered for it is safe to commit."""

import json
from copy import deepcopy
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adoptui.admission import validate
from adoptui.adoptions.delivery.entries import entry_for, shown_manifest
from adoptui.adoptions.models import Adoption, CustomResource, DeliveryName
from adoptui.adoptions.states import Mode, Step
from adoptui.catalog import get_type
from adoptui.core.problems import Conflict
from adoptui.inventory.models import Account, Resource
from adoptui.mechanisms import get_mechanism
from adoptui.mechanisms.base import Destination
from tests.mechanisms.resources import ACCOUNT, US, bucket, ecs_service, kms_key
from tests.support.properties import seeded

READ_ONLY = "services.k8s.aws/read-only"
WAYS = [("ack", "namespaced"), ("ack-adopted-resource", "namespaced")]
WAYS += product(["crossplane"], ["cluster", "namespaced"])
PLAIN = {"policy": '{"Resource": "arn:aws:s3:::home/${aws:username}/*"}'}
STATES = {"none": {}, "plain": PLAIN, "secret": {**PLAIN, "command": ["hunter2"]}}
STATES["redacted"] = {**PLAIN, "command": ["(redacted)"]}


def adoption_of(resource, way, **fields):
    mechanism = get_mechanism(*way)
    kinds = mechanism.kinds(get_type(resource.type))
    namespace = "shop" if kinds[0].namespaced else ""
    facts = {name: getattr(resource, name) for name in ("type", "arn", "name", "identity", "details")}
    adoption = Adoption(
        resource=Resource(account=Account(account_id=ACCOUNT), region=US, **facts),
        mechanism=way[0],
        scope=way[1],
        manifest=mechanism.manifest(resource, kinds[0], Destination("web", namespace)),
        **fields,
    )
    adoption.crs = [CustomResource(kind=kind.kind, namespace=namespace, name="web") for kind in kinds]
    return adoption


def with_state(adoption, state, *, manage):
    """Built by hand, since `Control` refuses some shapes that a cluster or a database can hold."""
    obj = deepcopy(adoption.control.manifest())
    if "spec" in obj:
        obj["spec"]["forProvider"] |= state
        obj["spec"]["managementPolicies"] += ["Update"] * manage
        return obj
    if manage:
        del obj["metadata"]["annotations"][READ_ONLY]
    return obj | ({"spec": state} if state else {})


def applied(obj, how):
    def owned(node):
        return {f"f:{name}": owned(inner) for name, inner in node.items()} if isinstance(node, dict) else {}

    if how == "client":
        obj["metadata"]["annotations"]["kubectl.kubernetes.io/last-applied-configuration"] = json.dumps(obj)
    elif how == "server":
        obj["metadata"]["managedFields"] = [{"operation": "Apply", "fieldsV1": owned(obj)}]
    return obj


def is_managing(obj):
    if obj["kind"] == "AdoptedResource":
        return False
    if "managementPolicies" in obj.get("spec", {}):
        return obj["spec"]["managementPolicies"] != ["Observe"]
    return obj["metadata"]["annotations"].get(READ_ONLY) != "true"


def exported(adoption, obj, *, full=False):
    with patch("adoptui.adoptions.delivery.entries.filled_state", lambda a, obj: a.control.stated(obj)):
        return entry_for(adoption, obj, full=full)


@settings(seeded, max_examples=1500)
@given(
    resource=st.sampled_from([bucket(), ecs_service(), kms_key("1234abcd-12ab-34cd-56ef-1234567890ab")]),
    way=st.sampled_from(WAYS),
    fields=st.fixed_dictionaries(
        {
            "mode": st.sampled_from(Mode.values),
            "delivery": st.sampled_from(DeliveryName.values),
            "pending_step": st.sampled_from(["", "", "", *Step.values]),
            "state": st.sampled_from(["adopted", "adopted", "degraded", "queued", "waiting", "releasing"]),
        }
    ),
    stored=st.none() | st.tuples(st.sampled_from(["none", "plain", "secret"]), st.booleans()),
    live=st.sampled_from([None, *STATES]),
    how=st.sampled_from(["", "client", "server"]),
    full=st.booleans(),
)
def test_what_is_offered_is_safe_to_commit(resource, way, fields, stored, live, how, full):
    adoption = adoption_of(resource, way, **fields)
    by_git = adoption.delivery == "gitops"
    if stored and by_git and len(adoption.crs) == 1:
        adoption.manifest = with_state(adoption, STATES[stored[0]], manage=stored[1])
        adoption.manifest["metadata"]["annotations"]["adoptui/handover"] = "mark"
    obj = live and applied(with_state(adoption, STATES[live], manage=adoption.mode == "manage"), how)
    is_changing_mode = adoption.is_under_way and adoption.pending_step != "update"
    is_asked_for = is_changing_mode or adoption.state in ("queued", "releasing")
    is_stored = by_git and adoption.pending_step in ("observe", "hand_over")
    assert "aws:username" not in str(shown_manifest(adoption, with_state=False))
    try:
        entry = exported(adoption, obj, full=full)
    except Conflict:
        assert (adoption.mode, adoption.delivery, live, full) == ("manage", "apply", "secret", False)
        return

    for offered in [*entry.objects, shown_manifest(adoption, with_state=True)]:
        assert offered.get("spec") or not is_managing(offered)
        assert "hunter2" not in str(offered)
        assert not ("(redacted)" in str(offered) and is_managing(offered))
    for offered in entry.objects:
        assert offered["metadata"]["annotations"]["kustomize.toolkit.fluxcd.io/substitute"] == "disabled"
    last = entry.objects[-1]
    assert entry.is_filled or "aws:username" not in str(last)
    if adoption.mode == "manage" and not is_asked_for and (obj or by_git):
        assert is_managing(last) or entry.kept or entry.note, "It would demote without a word."
    elif not is_stored:
        assert not is_managing(last)
    if how and live not in (None, "none") and not is_stored:
        assert "aws:username" in str(last), "It would drop what Git has applied."
        assert entry.kept or live != "secret" or is_asked_for


@pytest.mark.parametrize("way", [WAYS[0], WAYS[2]])
def test_references_to_secrets_stay(way):
    adoption = adoption_of(bucket(), way, mode="manage", state="adopted")
    obj = with_state(adoption, {"passwordSecretRef": {"name": "db", "key": "password"}}, manage=True)
    if way[0] == "crossplane":
        obj["spec"]["writeConnectionSecretToRef"] = {"name": "out", "namespace": "shop"}
    assert exported(adoption, obj).objects[0]["spec"] == obj["spec"]


@pytest.mark.parametrize("way", [WAYS[0], WAYS[2]])
def test_a_redaction_is_known_without_its_annotation(way):
    adoption = adoption_of(bucket(), way)
    obj = with_state(adoption, STATES["redacted"], manage=True)
    assert "redacted_in_charge" in [finding.code for finding in validate(deepcopy(obj))]
    assert adoption.adapter.observe(obj, get_type("s3.Bucket")).redacted
