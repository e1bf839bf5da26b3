"""The product's own steps from what Crossplane observed to what a promotion is judged on, with no cluster."""

from dataclasses import replace

from adoptui.catalog import AwsResource, get_type
from adoptui.mechanisms import Destination, get_mechanism
from adoptui.mechanisms.control import Facts, control_for
from tests.aws.account import ACCOUNT, REGION
from tests.kinds.upjet import crd_schema


def imagined(rtype):
    identity, details = dict.fromkeys(rtype.keys, "sample"), dict.fromkeys(rtype.read.details, "sample")
    arn = f"arn:aws:any:{REGION}:{ACCOUNT}:sample"
    return AwsResource(rtype.name, ACCOUNT, REGION, arn, "sample", identity, details)


def control_of(resource, scope="namespaced", version="v1beta1"):
    mechanism = get_mechanism("crossplane", scope)
    kind = replace(mechanism.kinds(get_type(resource.type))[0], version=version)
    destination = Destination("sample", "default" if kind.namespaced else "", provider_config="main")
    return control_for(mechanism, resource, mechanism.manifest(resource, kind, destination))


def facts_of(resource, observed, aws, *, scope="namespaced", deployments=(), stated=None):
    control = control_of(resource, scope)
    obj = control.manifest() | {"status": {"atProvider": observed}}
    obj["spec"]["forProvider"] |= stated or {}
    schema = crd_schema(control.rtype.crossplane.terraform, "spec", "forProvider")
    return Facts(obj, control.filled(obj, schema, aws), aws, deployments)
