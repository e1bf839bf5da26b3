"""Resources that a controller in a cluster made."""

import uuid
from importlib import import_module

import pytest
from django.apps import apps

from adoptui.inventory.models import Resource
from adoptui.owners.checks import problems_for, promotion_errors
from adoptui.owners.kubernetes.controllers import match_dependents
from adoptui.owners.models import Ownership
from tests.adoptions.driver import codes
from tests.inventory.index_checks import check_columns, listed
from tests.owners.rows import account_of, found

pytestmark = pytest.mark.django_db

OF_AN_INGRESS = {"elbv2.k8s.aws/cluster": "prod", "ingress.k8s.aws/stack": "shop/web"}
OWNED = {"kubernetes.io/cluster/prod": "owned"}


def makers(resource):
    return list(
        Ownership.objects.filter(resource=resource, kind="controller").values_list("source", flat=True)
    )


def rule_of(group):
    return found("ec2.SecurityGroupIngressRule", f"sgr-{group}", groupID=group)


@pytest.mark.parametrize(
    ("type_name", "name", "tags", "maker"),
    [
        ("elbv2.TargetGroup", "k8s-shop-web", OF_AN_INGRESS, "AWS Load Balancer Controller"),
        (
            "ec2.SecurityGroup",
            "sg-1",
            {"elbv2.k8s.aws/resource": "backend-sg"},
            "AWS Load Balancer Controller",
        ),
        ("elbv2.LoadBalancer", "a1", {"kubernetes.io/service-name": "shop/web"}, "Kubernetes cloud provider"),
        ("ec2.SecurityGroup", "k8s-elb-a1", OWNED, "Kubernetes cloud provider"),
        ("ec2.Instance", "i-1", {**OWNED, "karpenter.sh/nodepool": "default"}, "Karpenter"),
        ("ec2.Instance", "i-1", {"eks:kubernetes-node-pool-name": "system"}, "EKS Auto Mode"),
        ("efs.AccessPoint", "fsap-1", {"efs.csi.aws.com/cluster": "true"}, "EFS CSI driver"),
        ("autoscaling.AutoScalingGroup", "eks-a", {"eks:nodegroup-name": "a"}, "EKS"),
        ("ec2.SecurityGroup", "sg-1", {"aws:eks:cluster-name": "prod"}, "EKS"),
    ],
)
def test_it_shows_its_maker_and_can_only_be_observed(type_name, name, tags, maker):
    row = found(type_name, name, tags=tags)
    assert makers(row) == [maker]
    errors, warnings = problems_for([row.as_aws()])[row.fingerprint]
    assert (errors, codes(warnings)) == ([], ["other_owner"])
    (error,) = promotion_errors(row.as_aws(), None)
    assert (error.code, maker in error.message) == ("other_owner", True)


@pytest.mark.parametrize(
    ("type_name", "tags"),
    [
        ("ec2.Subnet", {"kubernetes.io/cluster/prod": "shared", "kubernetes.io/role/elb": "1"}),
        ("ec2.SecurityGroup", {**OWNED, "karpenter.sh/discovery": "prod"}),
        ("elbv2.TargetGroup", {"elbv2.k8s.aws/cluster": "prod", "eks:eks-cluster-name": "prod"}),
        ("ec2.Instance", {**OWNED, "aws:eks:cluster-name": "prod"}),
    ],
)
def test_a_tag_by_which_a_controller_finds_it_shows_no_owner(type_name, tags):
    row = found(type_name, "mine", tags=tags)
    assert (makers(row), promotion_errors(row.as_aws(), tags)) == ([], [])


def test_fresh_tags_decide_over_those_of_the_last_scan():
    marked, bare = found("s3.Bucket", "a", tags=OF_AN_INGRESS), found("s3.Bucket", "b", tags={})
    assert promotion_errors(marked.as_aws(), {}) == []
    assert codes(promotion_errors(bare.as_aws(), OF_AN_INGRESS)) == ["other_owner"]


def test_a_rule_has_the_maker_of_its_group_whichever_is_scanned_first():
    rule, other = rule_of("sg-1"), rule_of("sg-2")
    found("ec2.SecurityGroup", "sg-1", tags=OF_AN_INGRESS)
    match_dependents(account_of())
    assert (makers(rule), makers(other)) == (["AWS Load Balancer Controller"], [])
    assert codes(promotion_errors(rule.as_aws(), {})) == ["other_owner"]
    found("ec2.SecurityGroup", "sg-1", tags={})
    match_dependents(account_of())
    assert makers(rule) == []


def test_it_is_filtered_and_shown_and_is_neither_left_nor_a_stack(api, viewer):
    group, _ = found("elbv2.TargetGroup", "web", tags=OF_AN_INGRESS), found("s3.Bucket", "assets")
    (shown,) = api.get("resources/", {"owner": "controller"}).json()["results"]
    assert shown["owners"] == [
        {
            "kind": "controller",
            "name": "AWS Load Balancer Controller",
            "address": "ingress.k8s.aws/stack=shop/web",
            "adoption": None,
        }
    ]
    assert listed({"owner": ["controller"]}) == [group.pk]
    left = api.get("resources/left/").json()
    assert (left["left"], left["by_stack"]) == (1, [])
    check_columns()
    assert "but not promoted" in viewer.get(f"/resources/{group.pk}/").text


def test_an_upgrade_finds_the_tags_that_were_already_stored():
    rows = [found("ec2.SecurityGroup", "sg-1", tags=OF_AN_INGRESS), rule_of("sg-1"), rule_of("sg-2")]
    Ownership.objects.all().delete()
    import_module("adoptui.owners.migrations.0004_controllers_from_tags").note_controllers(apps, None)
    assert [len(makers(row)) for row in rows] == [1, 1, 0]


def test_external_dns_owns_the_records_that_its_registry_names(aws, scan):
    domain, route53 = f"{uuid.uuid4().hex[:8]}.example", aws("route53")
    zone = route53.create_hosted_zone(Name=domain, CallerReference=domain)["HostedZone"]["Id"]
    heritage = '"heritage=external-dns,external-dns/owner=prod,external-dns/resource=ingress/shop/web"'
    registry = [(name, "TXT", heritage) for name in ("a-web", "edns.cname-alias", "data-api")]
    records = [(name, "A", "192.0.2.1") for name in ("web", "alias", "data-api", "api")]
    records.append(("web", "TXT", '"v=spf1 -all"'))

    def change(action, entries):
        sets = [
            {"Name": f"{name}.{domain}", "Type": kind, "TTL": 60, "ResourceRecords": [{"Value": value}]}
            for name, kind, value in entries
        ]
        changes = [{"Action": action, "ResourceRecordSet": each} for each in sets]
        route53.change_resource_record_sets(HostedZoneId=zone, ChangeBatch={"Changes": changes})

    def owned():
        scan("route53.RecordSet")
        rows = Resource.objects.filter(name__endswith=domain, gone_at=None, ownerships__source="external-dns")
        return {(row.name.removesuffix(f".{domain}"), row.identity["recordType"]): row for row in rows}

    change("CREATE", registry + records)
    held = owned()
    assert set(held) == {entry[:2] for entry in registry + records[:3]}
    (error,) = promotion_errors(held["web", "A"].as_aws(), None)
    assert "owner=prod, resource=ingress/shop/web" in error.message
    change("DELETE", registry)
    assert owned() == {}
    change("DELETE", records)
    route53.delete_hosted_zone(Id=zone)
