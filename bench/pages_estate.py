"""Fills an empty database with a seeded estate, and prints as JSON what bench.pages needs to know of it.

    python -m bench.pages_estate SIZE

It writes through the product's own bulk functions, so every index does what it does in use.
"""

# ruff: noqa: E402  (models can be imported only after django.setup)
import gc
import json
import os
import random
import sys
from collections.abc import Iterable
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "adoptui.settings")
django.setup()

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from adoptui.access.models import Role, User
from adoptui.access.services import issue_token
from adoptui.adoptions import submit
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.audit.actors import Actor
from adoptui.audit.services import draft, record_all
from adoptui.batches.models import Batch
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type, scanned_types
from adoptui.clusters.models import Cluster
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory import exclusions
from adoptui.inventory.models import GONE, UNADOPTED, Account, Resource, Scan, ScanChange
from adoptui.inventory.store import mark_gone, store, update_statistics
from adoptui.mechanisms import get_mechanism
from adoptui.owners import keys
from adoptui.owners.mirror import mirror_owners
from adoptui.owners.models import Claim, Ownership, TerraformState
from adoptui.owners.services import STACK_TAG
from adoptui.server.database import migrate

ACTOR = Actor("bench")
ACCOUNTS = {"prod": 30, "staging": 20, "dev": 20, "data": 10, "network": 10, "security": 5, "sandbox": 5}
REGIONS = {"us-east-1": 50, "eu-west-1": 30, "us-west-2": 15, "ap-southeast-2": 5}
# In hundredths. The rest is spread over all other types.
COMMON_TYPES = {
    "ec2.SecurityGroup": 14,
    "ec2.Subnet": 8,
    "iam.Role": 12,
    "iam.RolePolicy": 10,
    "cloudwatchlogs.LogGroup": 10,
    "lambda.Function": 8,
    "s3.Bucket": 6,
    "sqs.Queue": 6,
    "wafv2.IPSet": 2,
}
ID_PREFIXES = {"ec2.SecurityGroup": "sg", "ec2.Subnet": "subnet"}  # they lie together in the order of names
TEAMS = ["billing", "catalog", "checkout", "identity", "payments", "platform", "search", "shipping"]
JOBS = ["api", "worker", "events", "cache", "reports", "ingest", "gateway", "backup", "metrics", "export"]
ADOPTION_STATES = {"adopted": 90, "waiting": 4, "failed": 3, "degraded": 2, "awaiting_approval": 1}
RARE, RARE_COUNT = "zq-zebrafish", 5  # as many at every size
PER_STACK = 30
BATCH = {"total": 100, "skipped_count": 0, "max_in_flight": 0, "pause_after_failures": 0}


class Estate:
    def __init__(self, size: int) -> None:
        self.size, self.random = size, random.Random(7)
        others = [rtype.name for rtype in scanned_types() if rtype.name not in COMMON_TYPES]
        share = (100 - sum(COMMON_TYPES.values())) / len(others)
        self.types = COMMON_TYPES | {name: share for name in others if not get_type(name).part_of}
        self.cluster = Cluster.objects.create(name="prod", checked_at=timezone.now())

    def fill(self) -> dict[str, Any]:
        for number, (name, share) in enumerate(ACCOUNTS.items()):
            account = Account.objects.create(
                name=name,
                account_id=f"{123456789012 + number * 101010101}",
                partition="aws",
                regions=[*REGIONS],
            )
            self.scan(account, self.size * share // 100)
        for account in Account.objects.all():
            self.claim(account)
        free = Resource.objects.filter(state=UNADOPTED, part_of="").exclude(name__startswith=RARE)
        ids = list(free.order_by("pk").values_list("pk", flat=True))
        self.random.shuffle(ids)
        batch = Batch.objects.create(cluster=self.cluster, source="a filter", state="done", **BATCH)
        for number, chunk in enumerate(
            [ids[: BATCH["total"]], *chunks(ids[BATCH["total"] : self.size // 10])]
        ):
            self.adopt(
                Resource.objects.filter(pk__in=chunk).select_related("account"), None if number else batch
            )
        marked = ids[-self.size // 25 :]
        exclusions.mark(actor=ACTOR, resources=Resource.objects.filter(pk__in=marked), reason="Being retired")
        update_statistics()
        client = Client()
        client.force_login(user := User.objects.create_user("bench", role=Role.OPERATOR))
        part = Resource.objects.filter(type="iam.RolePolicy").exclude(state=GONE).latest("pk")
        return {
            "cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}",
            "token": issue_token(actor=ACTOR, user=user),
            "arn": free.filter(type="ec2.SecurityGroup").latest("pk").arn,
            "batch": str(batch.pk),
            "parent": part.parent().pk,
        }

    def scan(self, account: Account, count: int) -> None:
        """A first scan finds everything, and a second misses one in twenty."""
        found: list[AwsResource] = []
        roles = [f"{account.name}-admin"]
        for number in range(count):
            found.append(self.resource(account, number, roles))
        scope = {"account": account, "regions": account.regions, "types": [], "finished_at": timezone.now()}
        first, second = (Scan.objects.create(state="done", found=count, **scope) for _ in range(2))
        rows = store(account, found, Resource.objects.none()).appeared
        missed = account.resources.filter(pk__in=[row.pk for row in rows[RARE_COUNT::20]])
        gone = mark_gone(missed, timezone.now())
        changes = [ScanChange(scan=first, resource=row, kind="appeared") for row in rows]
        changes += [ScanChange(scan=second, resource=row, kind="disappeared") for row in gone]
        ScanChange.objects.bulk_create(changes, CHUNK)

    def resource(self, account: Account, number: int, roles: list[str]) -> AwsResource:
        rtype = get_type(self.pick(self.types))
        region = GLOBAL if rtype.scope == "global" else self.pick(REGIONS)
        team, suffix = self.random.choice(TEAMS), f"{self.random.getrandbits(64):017x}"
        name = f"{team}-{self.random.choice(JOBS)}-{account.name}-{suffix[-8:]}"
        if prefix := ID_PREFIXES.get(rtype.name):
            name = f"{prefix}-{suffix}"
        tags = {"env": account.name, "team": team, "cost-centre": f"cc-{self.random.randrange(200)}"}
        if account.name == "prod" and number < RARE_COUNT:
            name, tags["pilot"] = f"{RARE}-{number}", "yes"
        if self.random.random() < 0.15:
            tags[STACK_TAG] = f"{account.name}-stack-{number * 15 // 100 // PER_STACK}"
        identity = dict.fromkeys(rtype.keys, team) | {rtype.identifier_key: name}
        if rtype.part_of:
            identity[rtype.part_of], tags = self.random.choice(roles[-10:]), {}
        elif rtype.name == "iam.Role":
            roles.append(name)
        arn = "" if rtype.part_of else _arn(rtype, account, region, name)
        is_default = self.random.random() < 0.03
        return AwsResource(
            rtype.name, account.account_id, region, arn, name, identity, tags=tags, aws_owned=is_default
        )

    @transaction.atomic
    def claim(self, account: Account) -> None:
        """Terraform holds a fifth, in states of 100, and other people's CRs one in fifty."""
        named, claims = account.resources.exclude(arn="").order_by("pk"), []
        named = list(named.values_list("pk", "type", "arn", "name", "fingerprint", named=True))
        for number, resource in enumerate(named[::5]):
            if number % 100 == 0:
                facts = {
                    "serial": 1,
                    "instances": 100,
                    "unplaced": 0,
                    "uploaded_at": timezone.now(),
                    "dependents": {},
                }
                state = TerraformState.objects.create(name=f"{account.name}-state-{number // 100}", **facts)
            held = {"block": f"aws_thing.{resource.name}", "fingerprint": resource.fingerprint}
            claims.append(_claim(resource, kind="terraform", source=state.name, state=state, **held))
        for resource in named[1::50]:
            crd = next((kind.crd_name for kind in get_mechanism("ack").kinds(get_type(resource.type))), "")
            claims.append(_claim(resource, kind="cluster", source="prod", cluster=self.cluster, crd=crd))
        Claim.objects.bulk_create(claims, CHUNK)
        ownerships = [  # as matching would find, only sooner
            Ownership(resource_id=row.pk, claim=claim, kind=claim.kind, source=claim.source, address=row.name)
            for row, claim in zip([*named[::5], *named[1::50]], claims, strict=True)
        ]
        Ownership.objects.bulk_create(ownerships, CHUNK)
        mirror_owners({ownership.resource_id for ownership in ownerships})

    @transaction.atomic
    def adopt(self, rows: Iterable[Resource], batch: Batch | None) -> None:
        adoptions = [self.adoption(row) for row in rows]
        for adoption in adoptions:
            adoption.batch_id = batch and batch.pk
        submit.insert(adoptions, ACTOR)
        record_all(
            draft(ACTOR, f"adoption.{state}", str(adoption), after={"state": state}, adoption_id=adoption.pk)
            for adoption in adoptions
            for state in dict.fromkeys(["waiting", adoption.state])
        )

    def adoption(self, row: Resource) -> Adoption:
        place = {"cluster": self.cluster, "namespace": "apps", "name": f"{row.name}-{row.pk}"}
        kind = {"group": f"{row.rtype.service}.services.k8s.aws", "kind": row.rtype.kind}
        state = self.pick(ADOPTION_STATES)
        diagnosis = {"code": "controller_error", "message": "The role lacks a permission.", "fix": "Add it."}
        adoption = Adoption(
            resource=row,
            fingerprint=row.fingerprint,
            mechanism=self.pick({"ack": 3, "crossplane": 1}),
            scope="namespaced",
            manifest={**kind, "metadata": {"annotations": row.identity}, "spec": {"tags": row.tags}},
            state=state,
            diagnosis=diagnosis if state in ("failed", "degraded") else None,
            requested_by=ACTOR.name,
            **place,
        )
        adoption.crs = [
            CustomResource(adoption=adoption, version="v1alpha1", plural="things", **kind, **place)
        ]
        return adoption

    def pick(self, weights: dict[str, Any]) -> str:
        return self.random.choices([*weights], [*weights.values()])[0]


def _arn(rtype: ResourceType, account: Account, region: str, name: str) -> str:
    place = "" if region == GLOBAL else region
    return f"arn:aws:{rtype.iam_prefix}:{place}:{account.account_id}:{rtype.kind.lower()}/{name}"


def _claim(resource: Any, **fields: Any) -> Claim:
    return Claim.to(keys.by_arn(get_type(resource.type), resource.arn), address=resource.name, **fields)


if __name__ == "__main__":
    gc.set_threshold(100_000, 20, 20)
    migrate()
    print(json.dumps(Estate(int(sys.argv[1])).fill()))
