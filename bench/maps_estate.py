"""The estate of bench.pages_estate with relations, for bench.maps.

    python -m bench.maps_estate SIZE

Each account has one VPC in each region, so that what uses a VPC grows with the estate.
"""

import gc
import json
import sys
from collections import defaultdict

from bench.pages_estate import REGIONS, Estate  # first, since it sets Django up

# isort: split
from adoptui.catalog import AwsResource
from adoptui.configuration.models import Relation
from adoptui.core.rows import CHUNK
from adoptui.inventory.models import Account, Resource
from adoptui.inventory.store import store_one, update_statistics
from adoptui.server.database import migrate

USES = {
    "ec2.Subnet": ["ec2.VPC"],
    "ec2.SecurityGroup": ["ec2.VPC", "ec2.SecurityGroup"],
    "iam.RolePolicy": ["s3.Bucket"],
    "iam.Role": ["s3.Bucket", "sqs.Queue"],
    "sqs.Queue": ["sqs.Queue"],
    "lambda.Function": [
        *("ec2.VPC", "ec2.Subnet", "ec2.Subnet", "ec2.SecurityGroup"),
        *("iam.Role", "sqs.Queue", "cloudwatchlogs.LogGroup"),
    ],
}


def relate(estate: Estate, account: Account) -> dict[str, int]:
    """Returns the ids of its busiest VPC, and of a function."""
    rows, nearby = list(account.resources.filter(gone_at=None).order_by("pk")), defaultdict(list)
    for row in rows:
        for region in {row.region, "global"} if row.region != "global" else {*REGIONS, "global"}:
            nearby[row.type, region].append(row)
    for region in REGIONS:
        name = f"vpc-{account.name}-{region}"
        vpc = AwsResource("ec2.VPC", account.account_id, region, f"arn:{name}", name, {"vpcID": name})
        nearby["ec2.VPC", region] = [store_one(account, vpc)]
    relations = [
        _relation(row, estate.random.choice(others))
        for row in rows
        for used in USES.get(row.type, ())
        if (others := nearby[used, row.region])
    ]
    Relation.objects.bulk_create(relations, CHUNK)
    busiest = next(iter(REGIONS))
    return {"vpc": nearby["ec2.VPC", busiest][0].pk, "function": nearby["lambda.Function", busiest][0].pk}


def _relation(row: Resource, used: Resource) -> Relation:
    """EC2's resources are named by their IDs, and others by their ARNs."""
    arn = "" if used.type.startswith("ec2.") else used.arn
    return Relation(resource=row, field=used.type, value=used.name, arn=arn, fingerprint=used.fingerprint)


if __name__ == "__main__":
    gc.set_threshold(100_000, 20, 20)
    migrate()
    estate = Estate(int(sys.argv[1]))
    facts = estate.fill()
    largest, *_ = [relate(estate, account) for account in Account.objects.order_by("pk")]
    update_statistics()
    print(json.dumps(facts | largest))
