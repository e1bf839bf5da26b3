"""Hand-written adoptions that break no rule until a test changes them."""

import json

ACK = "services.k8s.aws/"
TABLE_KEYS = {
    "resourceID": "table/orders",
    "serviceNamespace": "dynamodb",
    "scalableDimension": "dynamodb:table:ReadCapacityUnits",
}
TARGET, POLICY = "applicationautoscaling.ScalableTarget", "applicationautoscaling.ScalingPolicy"


def stated(mapping):
    return {key: value for key, value in mapping.items() if value is not None}


def ack(type_="s3.Bucket", fields=None, *, spec=None, name="example", more=(), **marks):
    """A mark's name is its annotation's, with underscores. None leaves it out."""
    service, kind = type_.split(".")
    fields = {"name": "shop-assets"} if fields is None else fields
    marks = {
        "adoption_policy": "adopt",
        "adoption_fields": fields if isinstance(fields, str) else json.dumps(fields),
        "deletion_policy": "retain",
        **marks,
    }
    annotations = {ACK + key.replace("_", "-"): value for key, value in stated(marks).items()} | dict(more)
    metadata = {"name": name, "annotations": annotations}
    return stated(
        {"apiVersion": f"{service}.{ACK}v1alpha1", "kind": kind, "metadata": metadata, "spec": spec}
    )


def adopted_resource(type_="s3.Bucket", *, target=None, annotations=None, **aws):
    service, kind = type_.split(".")
    target = {"annotations": {f"{ACK}deletion-policy": "retain"}} if target is None else target
    return {
        "apiVersion": f"{ACK}v1alpha1",
        "kind": "AdoptedResource",
        "metadata": stated({"name": "example", "annotations": annotations}),
        "spec": {
            "aws": stated({"nameOrID": "shop-assets", **aws}),
            "kubernetes": {"group": f"{service}.{ACK[:-1]}", "kind": kind, "metadata": target},
        },
    }


def crossplane(type_="s3.Bucket", name="shop-assets", *, api="m.upbound.io/v1beta1", parameters=(), **spec):
    group, kind = type_.split(".")
    for_provider = stated({"region": "us-east-1", **dict(parameters)})
    return {
        "apiVersion": f"{group}.aws.{api}",
        "kind": kind,
        "metadata": {"name": "example", "annotations": stated({"crossplane.io/external-name": name})},
        "spec": stated({"managementPolicies": ["Observe"], "forProvider": for_provider, **spec}),
    }


def cluster_scoped(*arguments, **options):
    return crossplane(*arguments, api="upbound.io/v1beta1", **options)


def scaling_policy(target_value, metric="DynamoDBReadCapacityUtilization"):
    tracking = {
        "targetValue": target_value,
        "predefinedMetricSpecification": {"predefinedMetricType": metric},
    }
    keys = {**TABLE_KEYS, "policyName": "reads"}
    return ack(POLICY, keys, spec={**keys, "targetTrackingScalingPolicyConfiguration": tracking})


def scalable_target(least, most):
    return ack(TARGET, TABLE_KEYS, spec={**TABLE_KEYS, "minCapacity": least, "maxCapacity": most})


def without(keys, name):
    return {key: value for key, value in keys.items() if key != name}


def fields_of(obj):
    return json.loads(obj["metadata"]["annotations"][f"{ACK}adoption-fields"])
