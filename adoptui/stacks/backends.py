"""Follows a Terraform state in its S3 backend. The object is read in memory, as an upload is."""

import json
import re
from datetime import timedelta
from pathlib import PurePosixPath

from django.db import transaction
from django.utils import timezone

from adoptui import aws
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Problem, Refused
from adoptui.inventory.choices import checked_regions
from adoptui.inventory.models import Account
from adoptui.jobs.leases import claim
from adoptui.owners.models import TerraformState
from adoptui.owners.terraform.state_file import MAX_BYTES, StateFile, read_state
from adoptui.owners.terraform.states import refuse_if_stale, store_state
from adoptui.stacks.models import StateBackend

INTERVAL = timedelta(minutes=5)
FOLLOWER = Actor.system("state-follower")
BUCKET = re.compile(r"[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]")
MAX_KEY_BYTES = 1024  # S3's limit


def follow(
    *, actor: Actor, account: str, bucket: str, key: str, region: str = "", name: str = ""
) -> StateBackend:
    """Reads the object now, and stores it as an upload of that file would. Raises Refused."""
    backend = located(account=account, bucket=bucket, key=key, region=region)
    content = _read(backend)
    assert content
    with transaction.atomic():
        backend.state = store_state(actor=actor, content=content, name=name, file_name=_file_name(key))
        if other := StateBackend.objects.filter(state=backend.state).first():
            message = f"The state {backend.state.name} is already followed in {other}. Stop that first."
            raise Conflict(Problem("already_followed", "key", message))
        backend.added_by, backend.checked_at = actor.name, timezone.now()
        backend.due_at = backend.checked_at + INTERVAL
        backend.save()
        record(actor, "terraform_state.followed", str(backend.state), after=_audited(backend))
    return backend


def located(*, account: str, bucket: str, key: str, region: str = "") -> StateBackend:
    """Checked, but neither read nor saved. Raises Refused."""
    reader, errors = Account.named(account), []
    if not BUCKET.fullmatch(bucket):
        message = "Give the bucket's name, as `bucket` in the backend block has it, without s3://."
        errors.append(Problem("invalid_value", "bucket", message))
    if not (0 < len(key.encode()) <= MAX_KEY_BYTES and key.isprintable()):
        message = "Give the object's key, as `key` in the backend block has it."
        errors.append(Problem("invalid_value", "key", message))
    if errors:
        raise Refused(*errors)
    (region,) = checked_regions([region or reader.regions[0]], "region", reader.partition)
    return StateBackend(account=reader, bucket=bucket, key=key, region=region)


@transaction.atomic
def unfollow(*, actor: Actor, backend: StateBackend) -> None:
    """The state stays as it was last read."""
    record(actor, "terraform_state.unfollowed", str(backend.state), before=_audited(backend))
    backend.delete()


def check(*, actor: Actor, backend: StateBackend) -> None:
    """Stores a newer state, if the object has one. A failure is kept in `error`."""
    outcome: dict[str, object]
    try:
        if content := _read(backend):
            _advance(actor, backend, content)
        outcome = {"error": "", "etag": backend.etag, "checked_at": timezone.now()}
    except Refused as refusal:
        outcome = {"error": str(refusal)}
    rows = StateBackend.objects.filter(pk=backend.pk)  # it may have been removed meanwhile
    rows.update(**outcome, due_at=timezone.now() + INTERVAL, attempts=0)


def check_if_due(backend_id: int) -> None:
    with claim(StateBackend.objects.select_related("account"), backend_id) as backend:
        if backend:
            # Put off first, so that a state which crashes the reader is not tried again at once.
            StateBackend.objects.filter(pk=backend.pk).update(due_at=timezone.now() + INTERVAL)
            check(actor=FOLLOWER, backend=backend)


def _read(backend: StateBackend) -> StateFile | None:
    """None if the object is as it was. Sets `etag`."""
    connection = aws.connect(backend.account.credentials, backend.account.regions[0])
    try:
        found = connection.read_object(
            backend.region, backend.bucket, backend.key, backend.etag, MAX_BYTES + 1
        )
    except aws.AwsError as error:
        raise Refused(_explained(error, backend)) from error
    if found is None:
        return None
    content, backend.etag = found
    try:
        return read_state(content)
    except Refused as refusal:
        raise Refused(*(Problem(e.code, "key", e.message) for e in refusal.errors)) from refusal


@transaction.atomic
def _advance(actor: Actor, backend: StateBackend, content: StateFile) -> None:
    state = TerraformState.objects.select_for_update().filter(pk=backend.state_id).first()
    if state is None:
        return
    if content.lineage != state.lineage:
        message = f"{backend} now holds a state of another lineage. Stop following it, and follow it anew."
        raise Conflict(Problem("other_lineage", "key", message))
    refuse_if_stale(content, state)
    if content.serial > state.serial:
        store_state(actor=actor, content=content, replacing=state)


def _explained(error: aws.AwsError, backend: StateBackend) -> Problem:
    if error.code == "access_denied":
        message = (
            f"AWS denied reading {backend}, which is also its answer to a wrong key. Allow this for the role "
            f"or user of the account {backend.account.name}: {json.dumps(backend.iam_statement)}. "
            "If a customer-managed KMS key encrypts the object, also allow kms:Decrypt on that key."
        )
        return Problem(error.code, "account", message)
    if field := {"NoSuchBucket": "bucket", "NoSuchKey": "key"}.get(error.reason):
        return Problem(
            "not_found", field, f"{backend} does not exist. Check the {field} in the backend block."
        )
    return Problem(error.code, "account", error.message)


def _file_name(key: str) -> str:
    """Most objects are called terraform.tfstate, and their folders tell them apart."""
    path = PurePosixPath(key.removeprefix("env:/"))
    return str(path.parent if path.stem == "terraform" and path.parent.name else path)


def _audited(backend: StateBackend) -> dict[str, str]:
    return {"account": backend.account.name, "object": str(backend)}
