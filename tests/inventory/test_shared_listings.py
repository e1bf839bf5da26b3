"""Types that list the same resources, and types that cannot be listed."""

import pytest

from adoptui.core.problems import Refused
from adoptui.inventory.models import Resource
from adoptui.inventory.resolve import Source, resolve
from adoptui.inventory.scans import start_scan


def test_a_subnet_group_is_one_resource_to_rds_and_documentdb(account, aws, scan, namespace):
    subnets = [subnet["SubnetId"] for subnet in aws("ec2").describe_subnets()["Subnets"][-2:]]
    made = aws("rds").create_db_subnet_group(
        DBSubnetGroupName=namespace, DBSubnetGroupDescription="x", SubnetIds=subnets
    )
    scan("rds.DBSubnetGroup")
    scanned = Resource.objects.get(name=namespace)
    typed = resolve(
        Source(account=account.name, type="documentdb.DBSubnetGroup", identifier=namespace)
    ).stored()
    assert (typed.type, typed.fingerprint) == ("documentdb.DBSubnetGroup", scanned.fingerprint)
    by_arn = resolve(Source(account=account.name, identifier=made["DBSubnetGroup"]["DBSubnetGroupArn"]))
    assert by_arn.stored() == scanned
    aws("rds").delete_db_subnet_group(DBSubnetGroupName=namespace)


def test_a_type_that_cannot_be_listed_says_why(account, actor):
    attempts = [
        lambda: start_scan(actor=actor, account=account, types=["acmpca.Certificate"]),
        lambda: resolve(Source(account=account.name, type="acmpca.Certificate", identifier="x")),
    ]
    for attempt in attempts:
        with pytest.raises(Refused, match=r"acmpca\.Certificate cannot be adopted\. \w") as refusal:
            attempt()
        assert refusal.value.errors[0].code == "unsupported_type"
