from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from adoptui.adoptions.edits import editing
from adoptui.adoptions.promotion.pending import set_mode
from adoptui.inventory import exclusions
from adoptui.inventory.models import Account, Resource
from adoptui.inventory.store import mark_gone, store_one
from adoptui.stacks.history import rebuild
from adoptui.stacks.progress import progress
from tests.owners.rows import OTHER, SHOP, adopt, block, found, role, state_of, upload
from tests.web.rows import denial, make_adoption, make_scan

pytestmark = pytest.mark.django_db
START = datetime(2030, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def on_day(monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            cls.moment += timedelta(milliseconds=1)
            return cls.moment

    def travel(day):
        Clock.moment = START + timedelta(days=day - 1)

    travel(1)
    monkeypatch.setattr(timezone, "datetime", Clock)
    return travel


def counts(days):
    return [(day.left, day.observed, day.managed) for day in days]


def test_the_rebuilt_history_is_what_each_day_showed(on_day, actor, api_as):
    def move(adoption, *states):
        for state in states:
            with editing(adoption.pk, actor) as edit:
                edit.move(state)

    def manage(adoption, mode):
        with editing(adoption.pk, actor) as edit:
            set_mode(edit, mode)

    def end_of(day):
        seen.append(progress()[-1])
        on_day(day + 1)

    seen = []
    app, job, old = role("app"), role("job"), role("old")
    found("iam.RolePolicy", "inline", region="global", role="app")
    found("ec2.VPC", "vpc-default", aws_owned=True)
    upload(state_of(block("aws_iam_role", {"arn": app.arn})), name="shop")
    end_of(1)
    move(first := make_adoption(app, "queued"), "waiting", "adopted")
    move(second := make_adoption(job, "queued"), "waiting", "failed")
    exclusions.mark(actor=actor, resources=Resource.objects.filter(pk=old.pk), reason="Legacy")
    end_of(2)
    end_of(3)
    upload(state_of(serial=2), name="shop")
    manage(first, "manage")
    move(second, "adopted")
    elsewhere = role("elsewhere", OTHER)
    end_of(4)
    move(second, "releasing", "released")
    exclusions.clear(actor=actor, resources=Resource.objects.filter(pk=old.pk))
    mark_gone(Resource.objects.filter(pk=elsewhere.pk), timezone.now())
    end_of(5)

    assert counts(seen) == [(4, 0, 0), (1, 1, 0), (1, 1, 0), (1, 1, 1), (2, 0, 1)]
    assert progress()[:-1] == seen
    assert counts(progress(account="other")) == [(1, 0, 0), (0, 0, 0), (0, 0, 0)]
    assert counts(progress(stack="shop")) == [(1, 0, 0), *[(0, 1, 0)] * 2, *[(0, 0, 1)] * 3]
    assert counts(progress(since=date(2030, 2, 28)))[:2] == [(0, 0, 0), (4, 0, 0)]
    assert progress(since=date(2030, 3, 9)) == []
    assert api_as("viewer").get("progress/?since=2030-03-03").json()["results"][0] == {
        "date": "2030-03-03",
        "left": 1,
        "observed": 1,
        "managed": 0,
    }


def test_the_history_is_rebuilt_once_a_day(on_day, django_assert_num_queries):
    role("app")
    on_day(2)
    assert counts(progress()) == counts(rebuild(Resource.objects.all(), timezone.now())) * 2
    with django_assert_num_queries(5):
        assert counts(progress()) == [(1, 0, 0)] * 2


@pytest.mark.parametrize("query", ["since=yesterday", "account=nobody", "stack=none", "stack=%00"])
def test_a_bad_query_names_its_field(api, viewer, query):
    role("app")
    reply = api.get(f"progress/?{query}")
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (400, query.partition("=")[0])
    assert viewer.get(f"/?{query}").status_code == 200


def test_a_finished_migration_reads_100_percent(viewer, actor):
    app, waiting = role("app"), role("waiting")
    found("iam.RolePolicy", "inline", region="global", role="app")
    found("ec2.VPC", "vpc-default", aws_owned=True)
    exclusions.mark(actor=actor, resources=Resource.objects.filter(pk=role("old").pk), reason="Legacy")
    twin = Account.objects.create(name="twin", account_id=SHOP, partition="aws", regions=["us-east-1"])
    store_one(twin, app.as_aws())
    adopt(app)
    adoption = make_adoption(waiting, "waiting")
    assert "50% of the 2 to adopt" in viewer.get("/").text

    with editing(adoption.pk, actor) as edit:
        edit.move("adopted")
    page = viewer.get("/")
    assert "100% of the 2 to adopt" in page.text
    assert "100% adopted" in page.text
    iam = page.context["services"][0].tally
    assert (iam.adopted, iam.left, iam.exempt, iam.total) == (2, 0, 2, 4)


def test_a_scans_warning_stays_until_its_type_is_read_again(viewer):
    def scan(state, *types, errors=()):
        row = make_scan(state, errors=list(errors))
        row.types = list(types)
        row.save()
        return viewer.get("/").text

    failure = {"message": "The credentials have expired.", "type": "", "region": ""}
    page = scan("failed", errors=[failure])
    assert "Not scanned yet" in page
    assert "have expired" in page
    assert "have expired" not in scan("partial", errors=[denial("kms:ListKeys")])
    assert "kms:ListKeys" in scan("done", "s3.Bucket")
    assert "kms:ListKeys" not in scan("done", "kms.Key")
