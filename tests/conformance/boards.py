"""The tour's steps for boards, progress and states that are followed in S3."""

import json

import boto3


def read_boards(tour):
    bucket, queue = (
        f"states-{tour.region}",
        {"Type": "AWS::SQS::Queue", "Properties": {"QueueName": "stacked"}},
    )
    s3, stacks = boto3.client("s3", "us-east-1"), boto3.client("cloudformation", tour.region)
    s3.create_bucket(Bucket=bucket)
    for name in ("spare", "followed"):
        state = {"version": 4, "serial": 1, "lineage": name, "resources": []}
        s3.put_object(Bucket=bucket, Key=f"{name}.tfstate", Body=json.dumps(state))
        place = {"account": "shop", "region": "us-east-1", "bucket": bucket, "key": f"{name}.tfstate"}
        backend = tour.call("POST state-backends/", **place)["id"]
        tour.call("POST state-backends/{id}/check/", backend)
        tour.call("GET state-backends/{id}/", backend)
        if name == "spare":
            tour.call("DELETE state-backends/{id}/", backend)
        s3.delete_object(Bucket=bucket, Key=place["key"])
    s3.delete_bucket(Bucket=bucket)
    stacks.create_stack(StackName="toured", TemplateBody=json.dumps({"Resources": {"Jobs": queue}}))
    tour.scan()
    keys = {
        "terraform-states/{id}": tour.call("GET terraform-states/")["results"][1]["id"],
        "batches/{id}": tour.call("GET batches/")["results"][-1]["id"],
        "cloudformation-stacks/{name}": tour.call("GET cloudformation-stacks/")["results"][0]["name"],
    }
    for path, key in keys.items():
        tour.call(f"GET {path}/addresses/", key)
        tour.call(f"GET {path}/board/", key)
    tour.call("GET state-backends/")
    tour.call("GET progress/", query={"account": "shop", "stack": "toured"})
    stacks.delete_stack(StackName="toured")
