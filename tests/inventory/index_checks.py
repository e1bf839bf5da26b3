"""Seeded changes and questions that hold the inventory's columns to a recomputation, on any database."""

import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch

from django.db import connection, transaction
from django.utils import timezone

from adoptui.adoptions.edits import mirror
from adoptui.adoptions.models import Adoption
from adoptui.audit.actors import Actor
from adoptui.catalog import AwsResource, get_type
from adoptui.core.rows import distinct_values
from adoptui.inventory import exclusions, filters
from adoptui.inventory.coverage import remaining
from adoptui.inventory.models import STACK_KINDS, Resource, ScanChange
from adoptui.inventory.selection import by_filter
from adoptui.inventory.store import mark_gone, store_one
from adoptui.owners import cloudformation, keys
from adoptui.owners.display import stack_names
from adoptui.owners.kubernetes.controllers import match_dependents
from adoptui.owners.models import Claim, Ownership, Stack, TerraformState
from adoptui.owners.services import replace_claims
from adoptui.owners.terraform.states import remove_state
from tests.owners.rows import OTHER, SHOP, account_of, block, found, role, state_of, upload
from tests.web.rows import make_adoption, make_cluster, make_scan

PIECES = [*"aabAB01-_%\\\"'*:^(){},=.\t\n ", "É", "é", "İ", "ß", "Σ", "日", "本", "😀", "AND", "NULL", "abc"]
ACK_CRD = "roles.iam.services.k8s.aws"
ACTOR = Actor("tester")


def listed(query):
    """By both plans: from the matches, and from the resources."""
    selective = sorted(by_filter(query).values_list("pk", flat=True))
    with patch.object(filters, "MAX_SELECTIVE", 1):
        assert sorted(by_filter(query).values_list("pk", flat=True)) == selective, query
    return selective


def check_search(seed, questions=200):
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
        if not typed.strip():
            continue
        expected = [pk for pk, text in texts.items() if all(word in text for word in typed.lower().split())]
        assert listed({"q": [typed]}) == expected, typed
        outcomes[bool(expected)] += 1
    assert min(outcomes[True], outcomes[False]) > questions // 10


def change_something(dice):
    """Through the services that the product calls."""
    name, account_id = f"r{dice.randrange(4)}", dice.choice([SHOP, SHOP, SHOP, OTHER])
    stacked, made = {"env": "b", "aws:cloudformation:stack-name": "one"}, {"karpenter.sh/nodepool": "x"}
    tags = dice.choice([{}, {}, {"env": "a"}, {"env": "a"}, stacked, made])
    row = dice.choice([*Resource.objects.order_by("pk")] or [role(name)])
    its, roles = Resource.objects.filter(pk=row.pk), list(Resource.objects.filter(type="iam.Role"))
    arns = [held.arn for held in dice.sample(roles, min(len(roles), dice.randrange(3)))]

    def adopt():
        if not row.adoption_id:
            mechanism = dice.choice(["ack", "ack-adopted-resource", "crossplane"])
            make_adoption(row, dice.choice(["adopted", "degraded", "failed"]), mechanism=mechanism)

    def release():
        for adoption in Adoption.objects.exclude(state="released").order_by("resource")[:1]:
            adoption.state = "released"
            adoption.save()
            mirror(adoption)

    def claim(kind, source, crd="", **owner):
        fields = {"kind": kind, "source": source, "crd": crd, **owner}
        claims = [Claim.to(keys.by_arn(get_type("iam.Role"), arn), address=arn, **fields) for arn in arns]
        replace_claims(Claim.objects.filter(crd=crd, **owner), claims)

    def read_stack():
        stack = Stack.objects.get_or_create(account=account_of(), region="us-east-1", name="two")[0]
        claim("cloudformation", "two", stack=stack)

    def upload_state():
        blocks = [block("aws_iam_role", {"arn": arn}, name=f"b{at}") for at, arn in enumerate(arns)]
        upload(state_of(*blocks, block("aws_iam_role", {})), name=dice.choice(["one", "two"]))

    crd = dice.choice([ACK_CRD, ACK_CRD, "roles.iam.aws.upbound.io"])
    changes = {
        lambda: role(name, account_id, tags=tags, aws_owned=dice.random() < 0.2): 4,
        lambda: found("iam.RolePolicy", f"p{dice.randrange(2)}", account_id, "global", role=name): 4,
        lambda: found("s3.Bucket", name, account_id, dice.choice(["us-east-1", "eu-west-1"]), tags=tags): 1,
        adopt: 2,
        release: 2,
        lambda: claim("cluster", "other", crd, cluster=make_cluster("other")): 2,
        lambda: make_cluster("other").unregister(ACTOR): 1,
        read_stack: 1,
        lambda: cloudformation._store(account_of(), "us-east-1", []): 1,
        upload_state: 2,
        lambda: [remove_state(actor=ACTOR, state=state) for state in TerraformState.objects.all()[:1]]: 1,
        lambda: match_dependents(row.account): 1,
        lambda: exclusions.mark(actor=ACTOR, resources=its.filter(adoption_id=None), reason="No"): 1,
        lambda: exclusions.clear(actor=ACTOR, resources=Resource.objects.all()): 1,
        lambda: mark_gone(its, timezone.now()): 1,
        lambda: ScanChange.objects.create(scan=dice.scan, resource=row, kind="appeared"): 1,
    }
    dice.choices([*changes], [*changes.values()])[0]()


def check_changes(seed, steps=80):
    dice = random.Random(seed)
    dice.scan = make_scan()
    for _ in range(steps):
        with transaction.atomic():
            change_something(dice)
            with suppress(InterruptedError), transaction.atomic():
                change_something(dice)
                if dice.random() < 0.3:
                    raise InterruptedError
        check_columns()
        check_a_list(dice)


def recomputed():
    """Each resource, with `kinds`, `in_stacks` and `is_left` worked out afresh."""
    rows, owners, with_ack = (
        list(Resource.objects.select_related("account").order_by("pk")),
        defaultdict(set),
        set(),
    )
    for ownership in Ownership.objects.select_related("claim"):
        owners[ownership.resource_id].add((ownership.kind, ownership.source))
        if ownership.claim and ownership.claim.crd.endswith(".services.k8s.aws"):
            with_ack.add(ownership.resource_id)
    by_ack = set(Adoption.objects.filter(mechanism__startswith="ack").values_list("pk", flat=True))
    parents = {(r.account_id, r.fingerprint) for r in rows if r.pk in with_ack or r.adoption_id in by_ack}
    for row in rows:
        row.kinds = {kind for kind, _ in owners[row.pk]}
        row.in_stacks = {owner for owner in owners[row.pk] if owner[0] in STACK_KINDS}
        is_taken = row.kinds & {"cluster", "controller"} or (row.account_id, row.part_of) in parents
        row.is_left = row.state == "unadopted" and not (is_taken or row.aws_owned or row.will_not_adopt)
        row.kinds |= {"cluster"} if row.state in ("adopted", "degraded") else set()
    return rows


def check_columns():
    rows, counts = recomputed(), remaining()
    left, present = [row for row in rows if row.is_left], [row for row in rows if row.state != "gone"]
    assert listed({"triage": ["left"]}) == [row.pk for row in left]
    assert listed({"triage": ["will_not_adopt"]}) == [row.pk for row in present if row.will_not_adopt]
    for kind in filters.OWNERS:
        assert listed({"owner": [kind]}) == [row.pk for row in present if kind in (row.kinds or {"none"})]
    assert counts.left == len(left)
    assert counts.will_not_adopt == sum(row.state == "unadopted" for row in rows if row.will_not_adopt)
    assert counts.without_stack == sum(not row.in_stacks for row in left)
    assert {s.name: s.left for s in counts.by_service} == Counter(row.rtype.service for row in left)
    assert {s.name: s.left for s in counts.by_account} == Counter(row.account.name for row in left)
    assert {(s.kind, s.name): s.left for s in counts.by_stack if s.left} == Counter(
        s for r in left for s in r.in_stacks
    )
    assert {(s.kind, s.name): s.to_let_go for s in counts.by_stack if s.to_let_go} == Counter(
        s for r in present if r.state != "unadopted" for s in r.in_stacks
    )
    assert {name: t.total for name, t in counts.services.items()} == Counter(r.rtype.service for r in present)
    assert counts.tally.adopted == sum(row.state == "adopted" for row in present)
    assert distinct_values(Resource, "region") == sorted({row.region for row in rows})
    assert stack_names() == sorted({name for row in rows for _, name in row.in_stacks})


def check_a_list(dice):
    appeared = set(dice.scan.changes.values_list("resource", flat=True))
    tests = {
        ("q", "r1 iam"): lambda row: "r1" in row.search_text and "iam" in row.search_text,
        ("account", "shop"): lambda row: row.account.name == "shop",
        ("service", "iam"): lambda row: row.rtype.service == "iam",
        ("tag", "env"): lambda row: "env" in row.tags,
        ("stack", "one"): lambda row: any(name == "one" for _, name in row.in_stacks),
        ("triage", "left"): lambda row: row.is_left,
        ("appeared_in", str(dice.scan.pk)): lambda row: row.pk in appeared,
    }
    chosen = dice.sample([*tests], 2)
    query = {name: [value] for name, value in chosen}
    rows = [row for row in recomputed() if row.state != "gone" or "appeared_in" in query]
    assert listed(query) == [row.pk for row in rows if all(tests[one](row) for one in chosen)], query


def check_writers_at_once(writers=6, rounds=12):
    """One adopts a parent while another adds its part."""
    make_cluster()
    account_of(OTHER)
    parents = [role(f"r{number}") for number in range(writers * rounds)]

    def write(writer):
        for turn in range(rounds):
            number = turn * writers + writer
            with transaction.atomic():
                make_adoption(parents[number])
            found("iam.RolePolicy", "part", region="global", role=parents[number ^ 1].name)
            found("s3.Bucket", f"b{number}", [SHOP, OTHER][writer % 2])
        connection.close()

    with ThreadPoolExecutor(writers) as pool:
        list(pool.map(write, range(writers)))
    check_columns()
    assert remaining().left == writers * rounds
