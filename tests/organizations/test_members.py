import threading

import pytest
from django.db import connection as database

from adoptui import aws
from adoptui.audit.models import Event
from adoptui.aws.organizations import ROLES_AT_ONCE
from adoptui.core.problems import Refused
from adoptui.inventory.accounts import add_account, connect
from adoptui.inventory.models import Account
from adoptui.inventory.organizations import add_members, preview_members
from tests.aws.wiretap import failure


def outcomes(findings):
    return {finding.member.name: finding.outcome for finding in findings}


def list_these(wiretap, *names, **fields):
    entries = [
        {"Id": f"{n:012}", "Name": name, "State": "ACTIVE"} | fields for n, name in enumerate(names, 1)
    ]
    wiretap.answer("ListAccounts", {"Accounts": entries})


def test_a_preview_judges_every_member_and_writes_nothing(source, ids):
    findings = preview_members(source=source, role_name="adoptui")

    assert outcomes(findings) == {
        "Closed": "inactive",
        "Data <b>": "new",
        "Locked": "failed",
        "master": "registered",
        "Shop (Prod)": "new",
    }
    (error,) = [finding.error for finding in findings if finding.error]
    assert f"user/moto may not assume arn:aws:iam::{ids['Locked']}:role/adoptui." in error.message
    assert (Account.objects.count(), Event.objects.count()) == (1, 1)


def test_added_members_can_be_read_and_are_audited(source, ids, actor, wiretap):
    add_members(actor=actor, source=source, role_name="/audit/adoptui", external_id="s3cret")

    shop = Account.objects.get(name="shop-prod")
    assert shop.role_arn == f"arn:aws:iam::{ids['Shop (Prod)']}:role/audit/adoptui"
    assert (shop.regions, shop.external_id) == (source.regions, "s3cret")
    assert {sent["ExternalId"] for call, sent in wiretap.calls if call == "AssumeRole"} == {"s3cret"}
    assert connect(shop).caller().account_id == ids["Shop (Prod)"]
    assert Event.objects.filter(action="account.added").count() == 3
    changes = Event.objects.get(action="account.members_added", target="account root").changes
    assert changes["added"] == [None, [ids["Data <b>"], ids["Shop (Prod)"]]]
    assert changes["failed"] == [None, [ids["Locked"]]]
    assert "s3cret" not in str(list(Event.objects.values()))


def test_repeating_adds_only_what_is_new(source, actor, wiretap):
    add_members(actor=actor, source=source, role_name="adoptui")
    wiretap.answer("AssumeRole", None)
    wiretap.calls.clear()

    again = outcomes(add_members(actor=actor, source=source, role_name="other"))

    assert (again["Locked"], again["Shop (Prod)"]) == ("added", "registered")
    assert wiretap.operations.count("AssumeRole") == 1
    assert Account.objects.get(name="shop-prod").role_arn.endswith("/adoptui")
    events = Event.objects.count()
    add_members(actor=actor, source=source, role_name="other")
    assert (Account.objects.count(), Event.objects.count()) == (4, events)


def test_names_are_valid_unique_and_the_same_for_a_chosen_few(source, actor, wiretap):
    list_these(wiretap, "ROOT", "Café Zürich", "日本", "a b", "A-B", "x" * 128, "x" * 127, "._ok_.")

    findings = preview_members(source=source, role_name="adoptui")

    assert [f.account.name for f in sorted(findings, key=lambda f: f.member.account_id)] == [
        "root-000000000001",
        "cafe-zurich",
        "account-000000000003",
        "a-b",
        "a-b-000000000005",
        "x" * 50 + "-000000000006",
        "x" * 63,
        "ok",
    ]
    add_members(actor=actor, source=source, role_name="adoptui", account_ids=["000000000005"])
    assert [account.name for account in Account.objects.all()] == ["a-b-000000000005", "root"]


@pytest.mark.parametrize(
    "fields",
    [
        *({"State": state} for state in ("SUSPENDED", "PENDING_CLOSURE", "CLOSED", "PENDING_ACTIVATION")),
        {"State": None, "Status": "SUSPENDED"},
    ],
)
def test_only_an_active_member_is_tried(source, wiretap, fields):
    list_these(wiretap, "old", **fields)

    assert outcomes(preview_members(source=source, role_name="adoptui")) == {"old": "inactive"}
    assert "AssumeRole" not in wiretap.operations


@pytest.mark.parametrize(("partition", "region"), [("aws-cn", "cn-north-1"), ("aws-us-gov", "us-gov-west-1")])
def test_roles_and_regions_are_those_of_the_partition(db, wiretap, actor, partition, region):
    source = add_account(actor=actor, name="root", regions=[region])
    list_these(wiretap, "far")

    add_members(actor=actor, source=source, role_name="adoptui")

    far = Account.objects.get(name="far", partition=partition)
    assert far.role_arn == f"arn:{partition}:iam::000000000001:role/adoptui"
    with pytest.raises(Refused, match=f"not a region of the partition {partition}"):
        preview_members(source=source, role_name="adoptui", regions=["us-east-1"])


def test_the_role_is_assumed_by_the_profile_and_not_through_the_listing_role(db, wiretap, actor, ids):
    role_arn = f"arn:aws:iam::{ids['Data <b>']}:role/lister"
    source = add_account(actor=actor, name="delegate", regions=["us-east-1"], role_arn=role_arn)
    list_these(wiretap, "Locked", Id=ids["Locked"])

    (finding,) = preview_members(source=source, role_name="adoptui")

    assert finding.error.message.startswith("arn:aws:sts::123456789012:user/moto may not assume")


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("AccessDeniedException", "delegated administrator"),
        ("AWSOrganizationsNotInUseException", "in no org"),
    ],
)
def test_an_account_that_cannot_list_is_refused(source, wiretap, reason, words):
    wiretap.answer("ListAccounts", failure(reason))

    with pytest.raises(Refused, match=words) as refusal:
        preview_members(source=source, role_name="adoptui")

    assert refusal.value.errors[0].field == "account"


def test_each_failure_stays_with_its_member(source, actor, wiretap):
    list_these(wiretap, "a", "b", "c", "d")

    def answer(sent):
        number = int(sent["RoleArn"].split(":")[4])
        if number == 3:
            raise ValueError("an odd reply")
        return {1: failure("Throttling"), 2: failure("RegionDisabledException")}.get(number)

    wiretap.answer("AssumeRole", answer)

    a, b, c, d = add_members(actor=actor, source=source, role_name="adoptui")

    assert (a.error.code, c.error.code, d.outcome) == ("throttled", "aws_error", "added")
    assert "not activated STS in eu-west-1" in b.error.message


def test_what_is_registered_while_aws_is_asked_is_respected(source, actor, wiretap, monkeypatch):
    list_these(wiretap, "a", "b", "c")

    def meanwhile(*_):
        for name, account_id in [("elsewhere", "000000000001"), ("b", "999999999999")]:
            Account.objects.create(name=name, account_id=account_id, partition="aws", regions=["us-east-1"])
        return {}

    monkeypatch.setattr(aws, "try_roles", meanwhile)

    findings = add_members(actor=actor, source=source, role_name="adoptui")

    assert outcomes(findings) == {"a": "registered", "b": "failed", "c": "added"}


def test_hundreds_are_paged_and_tried_a_few_at_once_outside_any_transaction(source, actor, wiretap):
    entries = [{"Id": f"{n:012}", "Name": "team", "State": "ACTIVE"} for n in range(ROLES_AT_ONCE * 50)]
    blocks = database.atomic_blocks  # this thread's, which the test's own transaction is in
    usual_depth, depths, threads = len(blocks), set(), set()
    together = threading.Barrier(ROLES_AT_ONCE, timeout=30)

    def page(sent):
        depths.add(len(blocks))
        end = int(sent.get("NextToken", 0)) + 20
        return {"Accounts": entries[end - 20 : end]} | ({"NextToken": str(end)} if end < len(entries) else {})

    def assume(sent):
        depths.add(len(blocks))
        threads.add(threading.get_ident())
        together.wait()
        return {}

    wiretap.answer("ListAccounts", page)
    wiretap.answer("AssumeRole", assume)

    add_members(actor=actor, source=source, role_name="adoptui")

    assert Account.objects.count() == len(entries) + 1
    assert (len(threads), depths) == (ROLES_AT_ONCE, {usual_depth})
