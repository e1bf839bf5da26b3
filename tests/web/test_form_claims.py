"""The adoption form claims only what was checked, and offers only what would be accepted."""

from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui import aws as gateway
from adoptui.access.limits import add_limit
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight import dry_run
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource, Scan
from adoptui.kube import KubeError
from tests.web.rows import make_account, make_adoption, make_cluster, make_resource

FORM = "/adoptions/new/"


@pytest.fixture
def queue(scan, cluster, aws, namespace):
    url = aws("sqs").create_queue(QueueName=namespace)["QueueUrl"]
    scan("sqs.Queue")
    yield url
    for left in aws("sqs").list_queues(QueueNamePrefix=namespace).get("QueueUrls", []):
        aws("sqs").delete_queue(QueueUrl=left)


@pytest.fixture
def post(operator, queue, namespace):
    url = f"{FORM}?resource={Resource.objects.get(name=namespace).pk}"
    return lambda **values: operator.post(url, {"cluster": "sandbox", "namespace": namespace, **values})


def let_ten_minutes_pass():
    earlier = timezone.now() - timedelta(minutes=10)
    Scan.objects.update(started_at=earlier)
    Resource.objects.update(appeared_at=earlier)


def test_aws_is_read_once_the_row_is_a_few_minutes_old(post, queue, scan, aws):
    assert "AWS listed the resource <time" in post().text
    let_ten_minutes_pass()
    scan("sns.Topic")
    assert "which was read just now" in post().text
    scan("sqs.Queue")
    assert "AWS listed the resource <time" in post().text
    aws("sqs").delete_queue(QueueUrl=queue)
    let_ten_minutes_pass()
    for page in (post().text, post(adopt="").text):
        assert "is no longer in AWS" in page
        assert "Ready to" not in page
    assert not Adoption.objects.exists()


def test_what_changed_in_aws_since_the_scan_is_stored_with_the_adoption(post, queue, aws):
    aws("sqs").tag_queue(QueueUrl=queue, Tags={"team": "pay"})
    let_ten_minutes_pass()
    post(adopt="")
    assert Adoption.objects.get().resource.tags == {"team": "pay"}


def test_it_says_so_when_aws_could_not_be_read(post, monkeypatch):
    def throttled(*_):
        raise gateway.AwsError("throttled", "AWS is throttling.")

    monkeypatch.setattr(gateway, "reread", throttled)
    let_ten_minutes_pass()
    page = post().text
    assert "still in AWS was not checked" in page
    assert "AWS is throttling." in page


def test_it_claims_a_dry_run_only_if_one_ran(post, monkeypatch):
    def forbidden(*_):
        raise KubeError('queues is forbidden: User "adoptui" cannot create', status=403)

    assert "passed the cluster's dry run" in post(delivery="gitops").text
    monkeypatch.setattr(dry_run, "try_create", forbidden)
    page = post(delivery="gitops").text
    assert "The cluster has not tried the manifest." in page
    assert "dry run" not in page


def test_it_says_when_approval_is_needed(post):
    Cluster.objects.update(adoption_needs_approval=True)
    page = post().text
    assert "until another operator approves" in page
    assert "Ready to adopt" not in page


def test_adopting_again_opens_with_the_earlier_destination(operator):
    make_cluster("another")
    stated = {"labels": {"team": "pay", "adoptui/adoption-id": "1"}, "provider_config": "shared"}
    earlier = make_adoption(
        make_resource("assets"), "released", mechanism="crossplane", delivery="gitops", destination=stated
    )
    opened = operator.get(FORM, {"resource": earlier.resource_id}).context["form"].as_request()
    assert (opened.cluster, opened.namespace, opened.name) == ("prod", "shop", earlier.name)
    assert (opened.mechanism, opened.scope, opened.delivery) == ("crossplane", "namespaced", "gitops")
    assert (opened.labels, opened.provider_config) == ({"team": "pay"}, "shared")


def test_a_limited_operator_is_offered_only_allowed_places(operator, actor):
    make_account()
    make_cluster("another")
    allowed = make_cluster(namespaces=["default", "pay-eu", "web"])
    add_limit(actor=actor, cluster=allowed, user="operator", namespaces=["pay-*"])
    form = operator.get(FORM).context["form"]
    assert (form["cluster"].value(), form["namespace"].value()) == ("prod", "")
    assert [name for name, _ in form.fields["cluster"].widget.choices] == ["prod"]
    assert [f'"{name}"' in str(form["namespace"]) for name in allowed.namespaces] == [False, True, False]


def test_a_limited_operator_is_offered_no_bulk_mark_and_no_attaching_elsewhere(operator, actor):
    make_resource("assets")
    own, _ = make_cluster("own"), make_cluster("other")

    def offers():
        attaching = operator.get("/connections/").text.count("Attach existing CRs")
        return "Will not adopt…" in operator.get("/resources/").text, attaching

    assert offers() == (True, 2)
    add_limit(actor=actor, user="operator", cluster=own)
    assert offers() == (False, 1)
