"""IAM identities, KMS keys and secrets."""

import json

from adoptui.sandbox.moto_server import ClientFactory
from adoptui.sandbox.seed.shop import EU, US, tag_list


def create_identities(aws: ClientFactory) -> dict[str, str]:
    """Returns the roles' ARNs by name."""
    iam = aws("iam", US)
    roles = {}
    for name, trusted, team in [
        ("shop-web-task", "ecs-tasks", "web"),
        ("shop-functions", "lambda", "checkout"),
        ("shop-eks-cluster", "eks", "platform"),
        ("shop-eks-nodes", "ec2", "platform"),
        ("shop-ml", "sagemaker", "data"),
        ("legacy-cron", "ec2", None),
    ]:
        trust = _document(Action="sts:AssumeRole", Principal={"Service": f"{trusted}.amazonaws.com"})
        role = iam.create_role(RoleName=name, AssumeRolePolicyDocument=trust, Tags=tag_list(team))
        roles[name] = role["Role"]["Arn"]
    for name, path, action, holder, team in [
        ("read-orders", "/teams/shop/", "dynamodb:GetItem", "shop-functions", "checkout"),
        ("read-assets", "/", "s3:GetObject", "shop-web-task", "web"),
        ("push-images", "/ci/", "ecr:PutImage", "legacy-cron", None),
    ]:
        document = _document(Action=action, Resource="*")
        policy = iam.create_policy(PolicyName=name, Path=path, PolicyDocument=document, Tags=tag_list(team))
        iam.attach_role_policy(RoleName=holder, PolicyArn=policy["Policy"]["Arn"])
    iam.create_user(UserName="ci-deployer", Path="/ci/", Tags=tag_list("platform"))
    iam.create_user(UserName="warehouse-sync")
    return roles


def create_keys_and_secrets(aws: ClientFactory) -> None:
    for region, alias, description, team in [
        (US, "shop-data", "Encrypts orders and customer records", "platform"),
        (US, "shop-backups", "Encrypts backups", None),
        (EU, "shop-eu-data", "Encrypts European customer records", "platform"),
    ]:
        kms = aws("kms", region)
        key = kms.create_key(Description=description, Tags=tag_list(team, key="TagKey", value="TagValue"))
        kms.create_alias(AliasName=f"alias/{alias}", TargetKeyId=key["KeyMetadata"]["KeyId"])
    for region, name, team in [
        (US, "prod/shop-db/password", "platform"),
        (US, "prod/payments/api-key", "checkout"),
        (EU, "prod/shop-db-eu/password", None),
    ]:
        aws("secretsmanager", region).create_secret(Name=name, SecretString="example", Tags=tag_list(team))


def _document(**statement: object) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})
