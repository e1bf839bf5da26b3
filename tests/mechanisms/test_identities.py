"""Verification of kinds whose controllers report no ARN."""

import pytest

from adoptui.catalog import get_type
from adoptui.mechanisms import Outcome, get_mechanism
from tests.mechanisms.resources import ACCOUNT, US, resource

ACK, CROSSPLANE = get_mechanism("ack", "namespaced"), get_mechanism("crossplane", "namespaced")
ZONE = resource("route53.HostedZone", "shop", "arn:aws:route53:::hostedzone/Z1", {"id": "Z1"})
SET = resource(
    "ses.ConfigurationSet", "mail", f"arn:aws:ses:{US}:{ACCOUNT}:configuration-set/mail", {"name": "mail"}
)
INLINE = resource("iam.RolePolicy", "web:read", "", {"name": "read", "role": "web"})
MARKED = {"annotations": {"services.k8s.aws/adopted": "true"}, "finalizers": ["ack"]}


def judged(mechanism, meant, obj):
    verdict = mechanism.verdict([mechanism.observe(obj, get_type(meant.type))], meant)
    return verdict.outcome, verdict.diagnosis and verdict.diagnosis.code


@pytest.mark.parametrize(
    ("meant", "metadata", "spec", "status", "expected"),
    [
        (ZONE, MARKED, {}, {"id": "/hostedzone/Z1"}, (Outcome.CONFIRMED, None)),
        (ZONE, MARKED, {}, {"id": "/hostedzone/Z2"}, (Outcome.FAILED, "wrong_resource")),
        (SET, MARKED, {"name": "mail"}, {}, (Outcome.CONFIRMED, None)),
        (SET, MARKED, {"name": "other"}, {}, (Outcome.FAILED, "wrong_resource")),
        (SET, MARKED, {}, {}, (Outcome.PENDING, "identity_unreported")),
    ],
)
def test_ack_is_verified_by_the_fields_that_the_catalog_names(meant, metadata, spec, status, expected):
    synced = {"conditions": [{"type": "ACK.ResourceSynced", "status": "True"}]}
    assert judged(ACK, meant, {"metadata": metadata, "spec": spec, "status": synced | status}) == expected


@pytest.mark.parametrize(
    ("terraform_id", "expected"),
    [("web:read", (Outcome.CONFIRMED, None)), ("api:read", (Outcome.FAILED, "wrong_resource"))],
)
def test_crossplane_is_verified_by_the_whole_terraform_id(terraform_id, expected):
    conditions = [{"type": type_, "status": "True"} for type_ in ("Ready", "Synced")]
    status = {"conditions": conditions, "atProvider": {"id": terraform_id}}
    obj = {
        "metadata": {},
        "spec": {"managementPolicies": ["Observe"], "deletionPolicy": "Orphan"},
        "status": status,
    }
    assert judged(CROSSPLANE, INLINE, obj) == expected
