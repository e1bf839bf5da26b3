"""AWS resources as the gateway would describe them."""

from adoptui.catalog import AwsResource, get_type

ACCOUNT = "123456789012"
US = "us-east-1"


def resource(type_, name, arn, identity, *, region=US, account_id=ACCOUNT, **details):
    return AwsResource(type_, account_id, region, arn, name, identity, details)


def scaling_keys(resource_id, dimension):
    return {
        "resourceID": resource_id,
        "serviceNamespace": dimension.split(":")[0],
        "scalableDimension": dimension,
    }


def target(resource_id, dimension, suffix="0"):
    arn = f"arn:aws:application-autoscaling:{US}:{ACCOUNT}:scalable-target/{suffix}"
    return resource(
        "applicationautoscaling.ScalableTarget", resource_id, arn, scaling_keys(resource_id, dimension)
    )


def policy(name, resource_id, dimension, uuid="0"):
    keys = scaling_keys(resource_id, dimension)
    path = f"resource/{keys['serviceNamespace']}/{resource_id}:policyName/{name}"
    arn = f"arn:aws:autoscaling:{US}:{ACCOUNT}:scalingPolicy:{uuid}:{path}"
    return resource("applicationautoscaling.ScalingPolicy", name, arn, {**keys, "policyName": name})


def bucket(name="shop-assets", **place):
    return resource("s3.Bucket", name, f"arn:aws:s3:::{name}", {"name": name}, **place)


def ecs_service(cluster="blue", name="web"):
    arn = f"arn:aws:ecs:{US}:{ACCOUNT}:service/{cluster}/{name}"
    return resource("ecs.Service", name, arn, {"name": name, "cluster": cluster})


def kms_key(key_id):
    return resource("kms.Key", key_id, f"arn:aws:kms:{US}:{ACCOUNT}:key/{key_id}", {"keyID": key_id})


def verdict_of(mechanism, meant, *objects):
    return mechanism.verdict([mechanism.observe(obj, get_type(meant.type)) for obj in objects], meant)
