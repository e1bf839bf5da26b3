"""Buckets, tables, databases and image repositories."""

from typing import Any

from adoptui.sandbox.moto_server import ClientFactory
from adoptui.sandbox.seed.shop import EU, US, tag_list


def create_bucket(s3: Any, name: str) -> None:
    """With the default encryption that AWS gives and moto does not. ACK's controller crashes without it."""
    region = s3.meta.region_name
    location = {} if region == US else {"CreateBucketConfiguration": {"LocationConstraint": region}}
    s3.create_bucket(Bucket=name, **location)
    rule = {"ApplyServerSideEncryptionByDefault": {"SSEAlgorithm": "AES256"}}
    s3.put_bucket_encryption(Bucket=name, ServerSideEncryptionConfiguration={"Rules": [rule]})


def create_buckets(aws: ClientFactory) -> None:
    for region, name, tags in [
        (US, "shop-assets", tag_list("web")),
        (US, "shop-assets-staging", tag_list("web", "staging")),
        (US, "shop-invoices", tag_list("checkout")),
        (US, "shop-data-lake", tag_list("data")),
        (US, "shop-old-exports", []),
        (EU, "shop-eu-invoices", tag_list("checkout")),
    ]:
        create_bucket(aws("s3", region), name)
        if tags:
            aws("s3", region).put_bucket_tagging(Bucket=name, Tagging={"TagSet": tags})


def create_tables(aws: ClientFactory) -> None:
    for region, name, team in [
        (US, "mytable", None),
        (US, "carts", "checkout"),
        (US, "sessions", "web"),
        (EU, "carts-eu", "checkout"),
    ]:
        aws("dynamodb", region).create_table(
            TableName=name,
            KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
            AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
            ProvisionedThroughput={"ReadCapacityUnits": 5, "WriteCapacityUnits": 5},
            Tags=tag_list(team),
        )


def create_databases(aws: ClientFactory) -> None:
    login = {"MasterUsername": "shop", "MasterUserPassword": "example-password"}
    for region, name, size, tags in [
        (US, "shop-db", "db.m6g.large", tag_list("platform")),
        (US, "shop-db-staging", "db.t4g.small", tag_list("platform", "staging")),
        (EU, "shop-db-eu", "db.t4g.medium", []),
    ]:
        aws("rds", region).create_db_instance(
            DBInstanceIdentifier=name,
            DBInstanceClass=size,
            Engine="postgres",
            AllocatedStorage=100,
            Tags=tags,
            **login,
        )
    aws("rds", US).create_db_cluster(
        DBClusterIdentifier="analytics", Engine="aurora-postgresql", Tags=tag_list("data"), **login
    )


def create_repositories(aws: ClientFactory) -> None:
    for name, team in [("shop/web", "web"), ("shop/checkout", "checkout"), ("base-images", None)]:
        aws("ecr", US).create_repository(repositoryName=name, tags=tag_list(team))
