"""Application Auto Scaling's targets and policies."""

from adoptui.sandbox.moto_server import ClientFactory
from adoptui.sandbox.seed.shop import US

# (resource ID, dimension) -> {policy name: metric}
TARGETS = {
    # moto ignores the filter by policy name, so a real controller always binds a target's first policy.
    ("endpoint/ep-name/variant/AllTraffic", "sagemaker:variant:DesiredInstanceCount"): {
        "test-policy": "SageMakerVariantInvocationsPerInstance",
        "peak-hours": "SageMakerVariantInvocationsPerInstance",
    },
    ("table/mytable", "dynamodb:table:ReadCapacityUnits"): {
        "DynamoDBReadCapacityUtilization:table/mytable": "DynamoDBReadCapacityUtilization",
    },
    ("table/mytable", "dynamodb:table:WriteCapacityUnits"): {},
    ("service/blue/web", "ecs:service:DesiredCount"): {"web-cpu": "ECSServiceAverageCPUUtilization"},
}


def create_targets_and_policies(aws: ClientFactory) -> None:
    scaling = aws("application-autoscaling", US)
    for (resource_id, dimension), policies in TARGETS.items():
        target = {
            "ServiceNamespace": dimension.partition(":")[0],
            "ResourceId": resource_id,
            "ScalableDimension": dimension,
        }
        scaling.register_scalable_target(**target, MinCapacity=1, MaxCapacity=10)
        for name, metric in policies.items():
            scaling.put_scaling_policy(
                **target,
                PolicyName=name,
                PolicyType="TargetTrackingScaling",
                TargetTrackingScalingPolicyConfiguration={
                    "TargetValue": 70,
                    "PredefinedMetricSpecification": {"PredefinedMetricType": metric},
                },
            )
