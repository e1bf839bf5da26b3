"""Resources that a test may destroy, in a region that the seed leaves empty."""

from collections.abc import Callable
from typing import NamedTuple

from adoptui.sandbox.seed.storage import create_bucket

REGION = "ap-southeast-2"


class Made(NamedTuple):
    type: str
    fields: dict[str, str]
    exists: Callable[[], bool]


class Scratch:
    def __init__(self, aws, name):
        self.aws = lambda service: aws(service, REGION)
        self.name = name

    def bucket(self):
        create_bucket(self.aws("s3"), self.name)
        return Made("s3.Bucket", {"name": self.name}, self._has_bucket)

    def remove_bucket(self):
        """Buckets are listed globally, so other tests would see it."""
        if self._has_bucket():
            self.aws("s3").delete_bucket(Bucket=self.name)

    def queue(self):
        sqs = self.aws("sqs")
        url = sqs.create_queue(QueueName=self.name)["QueueUrl"]
        return Made("sqs.Queue", {"queueURL": url}, lambda: url in sqs.list_queues().get("QueueUrls", []))

    def cluster(self):
        ecs = self.aws("ecs")
        ecs.create_cluster(clusterName=self.name)

        def exists():
            return any(
                c["status"] == "ACTIVE" for c in ecs.describe_clusters(clusters=[self.name])["clusters"]
            )

        return Made("ecs.Cluster", {"name": self.name}, exists)

    def target(self):
        scaling = self.aws("application-autoscaling")
        scaling.register_scalable_target(**self._target_parameters(), MinCapacity=1, MaxCapacity=10)

        def exists():
            ids = [self.target_fields["resourceID"]]
            reply = scaling.describe_scalable_targets(ServiceNamespace="dynamodb", ResourceIds=ids)
            return bool(reply["ScalableTargets"])

        return Made("applicationautoscaling.ScalableTarget", self.target_fields, exists)

    def remove_target(self):
        self.aws("application-autoscaling").deregister_scalable_target(**self._target_parameters())

    @property
    def target_fields(self):
        return {
            "resourceID": f"table/{self.name}",
            "serviceNamespace": "dynamodb",
            "scalableDimension": "dynamodb:table:ReadCapacityUnits",
        }

    def _target_parameters(self):
        names = ["ResourceId", "ServiceNamespace", "ScalableDimension"]
        return dict(zip(names, self.target_fields.values(), strict=True))

    def _has_bucket(self):
        return self.name in [bucket["Name"] for bucket in self.aws("s3").list_buckets()["Buckets"]]
