"""Seeded changes and questions that hold the index to the plain definitions, on whichever database is set."""

import random
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch

from django.db import connection, transaction
from django.utils.datastructures import MultiValueDict

from adoptui.adoptions.edits import mirror
from adoptui.adoptions.models import Adoption
from adoptui.catalog import AwsResource
from adoptui.inventory.filters import OWNERS, STACK_KINDS, STATES, TRIAGE, ResourceFilter
from adoptui.inventory.index import finding
from adoptui.inventory.index.filters import EntryFilter
from adoptui.inventory.index.models import SORTS, Entry, Grouping, Tally
from adoptui.inventory.left import left_to_do
from adoptui.inventory.models import Resource, ScanChange
from adoptui.inventory.store import store_one
from adoptui.owners.models import Claim, Ownership
from adoptui.owners.remaining import remaining
from adoptui.web.presenters.summary import coverage_by_service
from tests.owners.rows import OTHER, SHOP, account_of, found, role
from tests.web.rows import make_adoption, make_cluster, make_scan

PIECES = [*"aabAB01-_%\\\"'*:^(){},=.\t\n ", "É", "é", "İ", "ß", "Σ", "日", "本", "😀", "AND", "NULL", "abc"]
ACK_CRD = "roles.iam.services.k8s.aws"


def filtered(filter_class, model, query):
    filters = filter_class(MultiValueDict(query), model.objects.all())
    assert not filters.errors
    return filters


def in_api(query):
    return filtered(ResourceFilter, Resource, query).qs


def on_page(query, sort="name", start=0, stop=10**6, most=10**6):
    rows = finding.Found(filtered(EntryFilter, Entry, query), sort, most)
    return sorted(rows.ids(start, min(stop, rows.count)))


def check_search(seed, questions=400):
    dice = random.Random(seed)

    def text(longest):
        return "".join(dice.choices(PIECES, k=dice.randint(1, longest)))

    for _ in range(60):  # some are written twice, which changes their text
        name = f"n{dice.randrange(45)}"
        fields = {"identity": {"name": name}, "tags": {"k": text(8)}}
        store_one(account_of(), AwsResource("s3.Bucket", SHOP, "us-east-1", "", text(12), **fields))
    Resource.objects.filter(identity__name__in=["n1", "n2", "n3"]).delete()
    texts = dict(Resource.objects.order_by("pk").values_list("pk", "search_text"))
    outcomes = Counter()
    for _ in range(questions):
        source = dice.choice([*texts.values()])
        start = dice.randrange(len(source))
        taken = source[start : start + dice.randint(1, 7)]
        typed = dice.choice([taken, taken.upper(), f"{taken} {text(2)}", text(3)])
        expected = [pk for pk, text in texts.items() if all(word in text for word in typed.lower().split())]
        assert on_page({"q": [typed]}) == expected, typed
        assert sorted(in_api({"q": [typed]}).values_list("pk", flat=True)) == expected, typed
        outcomes[bool(expected)] += 1
    assert min(outcomes[True], outcomes[False]) > questions // 10


def change_something(dice):
    name, account_id = f"r{dice.randrange(8)}", dice.choice([SHOP, SHOP, OTHER])
    tags = dice.choice([{}, {"env": "a"}, {"env": "b", "aws:cloudformation:stack-name": "one"}])
    row = dice.choice([*Resource.objects.order_by("pk")] or [role(name)])
    its = Resource.objects.filter(pk=row.pk)

    def adopt():
        if not row.adoption_id:
            make_adoption(row, dice.choice(["adopted", "degraded", "failed"]))

    def release():
        for adoption in Adoption.objects.filter(pk=row.adoption_id):
            adoption.state = "released"
            adoption.save()
            mirror(adoption)

    def own():
        kind = dice.choice(["cluster", "controller", *STACK_KINDS])
        claim = Claim.objects.create(kind=kind, crd=dice.choice([ACK_CRD, "roles.iam.aws.upbound.io"]))
        Ownership.objects.create(resource=row, claim=claim, kind=kind, source=dice.choice(["one", "two"]))

    changes = [
        lambda: role(name, account_id, tags=tags, aws_owned=dice.random() < 0.2),
        lambda: found("iam.RolePolicy", f"p{dice.randrange(2)}", account_id, "global", role=name),
        lambda: found("s3.Bucket", name, account_id, dice.choice(["us-east-1", "eu-west-1"]), tags=tags),
        adopt,
        release,
        own,
        lambda: Claim.objects.filter(ownerships__resource=row).delete(),
        lambda: row.ownerships.update(source="two"),
        lambda: row.adoptions.update(mechanism=dice.choice(["ack-adopted-resource", "crossplane"])),
        lambda: its.update(will_not_adopt=dice.choice(["", "", "No"])),
        lambda: its.filter(adoption_id=None).update(state=dice.choice(["gone", "unadopted"])),
        lambda: its.filter(adoption_id=None).delete(),
        lambda: ScanChange.objects.create(scan=dice.scan, resource=row, kind="appeared"),
    ]
    dice.choices(changes, [4, 4, 1, 2, 2, 3, 2, 1, 2, 1, 1, 1, 2])[0]()


def check_changes(seed, steps=120):
    dice = random.Random(seed)
    dice.scan = make_scan()
    for _ in range(steps):
        with transaction.atomic():
            change_something(dice)
            with suppress(InterruptedError), transaction.atomic():
                change_something(dice)
                if dice.random() < 0.3:
                    raise InterruptedError
        check_tallies()
        check_a_page(dice)
        check_a_page(dice)


def check_a_page(dice):
    choices = {
        "q": ["r", "role", "r1 iam"],
        "account": ["shop", "other", "nobody"],
        "region": ["global"],
        "service": ["iam"],
        "type": ["iam.Role"],
        "tag": ["env", "env=b"],
        "state": STATES,
        "aws_owned": ["true", "false"],
        "owner": [*OWNERS],
        "stack": ["one", "two"],
        "triage": [*TRIAGE],
        "appeared_in": [dice.scan.pk],
        "part_of": [*Resource.objects.filter(type="iam.Role").values_list("pk", flat=True), 1],
    }
    query = {name: [str(dice.choice(choices[name]))] for name in dice.sample([*choices], dice.randint(1, 2))}
    sign, start = dice.choice(["", "-"]), dice.choice([0, 0, 2])
    sort = sign + dice.choice(SORTS)
    expected = list(in_api(query).order_by(sort, f"{sign}pk").values_list("pk", flat=True))
    assert on_page(query) == sorted(expected), query
    with patch.object(finding, "WALKED_PER_ROW", dice.choice([1, 30])):  # so that both ways are taken
        assert on_page(query, sort, start, start + 2, most=start + 2) == sorted(expected[start:][:2]), query


def check_tallies():
    everything = Resource.objects.all()
    left = list(left_to_do(everything).select_related("account"))
    stacked = Ownership.objects.filter(kind__in=STACK_KINDS).values_list("resource", "kind", "source")
    left_stacked = set(stacked.filter(resource__in=left))
    counts = remaining()
    assert counts.left == len(left)
    assert counts.will_not_adopt == everything.filter(state="unadopted").exclude(will_not_adopt="").count()
    assert counts.without_stack == len(left) - len({pk for pk, _, _ in left_stacked})
    assert {s.name: s.left for s in counts.by_service} == Counter(row.rtype.service for row in left)
    assert {s.name: s.left for s in counts.by_account} == Counter(row.account.name for row in left)
    assert {(s.kind, s.name): s.left for s in counts.by_stack} == Counter(held[1:] for held in left_stacked)
    covered = {(row.service, state): n for row in coverage_by_service() for state, n in row.states.items()}
    assert covered == Counter((row.rtype.service, row.state) for row in everything if row.state != "gone")
    assert dict(Tally.of(Grouping.REGION).values_list("name", "total")) == Counter(
        r.region for r in everything
    )
    assert {tally.name for tally in Tally.of(Grouping.STACK)} == {source for _, _, source in stacked}


def check_writers_at_once(writers=6, rounds=12):
    """They share no row, but they share tallies, and one adopts a whole while another adds its part."""
    make_cluster()
    account_of(OTHER)
    wholes = [role(f"r{number}") for number in range(writers * rounds)]

    def write(writer):
        for turn in range(rounds):
            number = turn * writers + writer
            with transaction.atomic():
                make_adoption(wholes[number])
            # Its foreign key is checked at the commit, and waits for whoever has locked the account.
            Resource.objects.create(
                account=account_of(),
                type="iam.RolePolicy",
                fingerprint=uuid.UUID(int=number).hex,
                identity={},
                part_of=wholes[number ^ 1].fingerprint,
            )
            found("s3.Bucket", f"b{number}", [SHOP, OTHER][writer % 2])
        connection.close()

    with ThreadPoolExecutor(writers) as pool:
        list(pool.map(write, range(writers)))
    check_tallies()
    assert remaining().left == writers * rounds
