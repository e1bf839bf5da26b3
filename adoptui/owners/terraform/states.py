"""Adds, replaces and removes the Terraform states that adoptui knows of."""

import re
from dataclasses import asdict
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from adoptui.audit.actors import Actor
from adoptui.audit.registration import Registered
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Problem, Refused
from adoptui.inventory.choices import checked_regions
from adoptui.inventory.models import GONE, Account, OwnerKind
from adoptui.owners.departures import advance_claims
from adoptui.owners.models import Claim, Ownership, TerraformState
from adoptui.owners.services import replace_claims
from adoptui.owners.terraform.claims import Place, claims_of
from adoptui.owners.terraform.dependents import dependents_in
from adoptui.owners.terraform.state_file import PULL, StateFile, read_state

AUDITED = ("lineage", "serial", "instances")
UNSTATED = Place()
MAX_STEM_LENGTH = 54  # leaves room for a lineage's first characters


def with_matches() -> QuerySet[TerraformState]:
    """`matched` is the number of resources in the inventory that each holds."""
    held = Ownership.objects.filter(kind=OwnerKind.TERRAFORM, source=OuterRef("name"))
    present = held.exclude(resource__state=GONE).order_by().values("source")
    count = Subquery(present.annotate(count=Count("resource", distinct=True)).values("count"))
    return TerraformState.objects.defer("dependents").annotate(matched=Coalesce(count, 0))


def upload_state(
    *,
    actor: Actor,
    file: "UploadedFile[bytes] | None",
    name: str = "",
    account: str = "",
    region: str = "",
    replacing: TerraformState | None = None,
) -> TerraformState:
    """A later file of a state's lineage replaces it. `replacing` takes any file in its place."""
    if file is None:
        raise Refused(Problem("required", "file", f"Choose the state file. {PULL}"))
    place = Place(
        Account.named(account).account_id if account else None,
        checked_regions([region], "region")[0] if region else None,
    )
    content = read_state(file.read())
    return store_state(
        actor=actor, content=content, place=place, name=name, file_name=file.name or "", replacing=replacing
    )


def store_state(
    *,
    actor: Actor,
    content: StateFile,
    place: Place = UNSTATED,
    name: str = "",
    file_name: str = "",
    replacing: TerraformState | None = None,
) -> TerraformState:
    if name and (errors := Registered.name_errors(name)):
        raise Refused(*errors)
    if place == UNSTATED:  # a later file needs the same help as the last
        earlier = TerraformState.objects.filter(lineage=content.lineage).exclude(lineage="")
        place = Place(**(earlier.values_list("place", flat=True).order_by("-uploaded_at").first() or {}))
    claims = claims_of([instance for instance in content.instances if instance.is_aws], place)
    unplaced = {c.address for c in claims if not c.is_placed} - {c.address for c in claims if c.is_placed}
    facts = {
        "lineage": content.lineage,
        "serial": content.serial,
        "instances": len(content.addresses),
        "other_instances": sum(not (instance.is_aws or instance.is_data) for instance in content.instances),
        "data_blocks": sorted({instance.block for instance in content.instances if instance.is_data}),
        "dependents": dependents_in(content),
        "unplaced": len(unplaced),
        "place": asdict(place),
        "uploaded_by": actor.name,
        "uploaded_at": timezone.now(),
    }
    with transaction.atomic():
        states = TerraformState.objects.select_for_update()
        state = states.get(pk=replacing.pk) if replacing else _row_for(states, content, name, file_name)
        before = _audited(state) if state.pk else {}
        _save(state, facts)
        for claim in claims:
            claim.state, claim.source = state, state.name
        stored = Claim.with_former.filter(state=state)
        is_same = before.get("lineage") == content.lineage
        advance_claims(stored, claims, is_newer=is_same and content.serial > before["serial"])
        if not is_same:
            stored.exclude(let_go_at=None).delete()
        state = with_matches().get(pk=state.pk)
        after = {**_audited(state), "matched": state.matched}  # type: ignore[attr-defined]
        record(
            actor,
            f"terraform_state.{'replaced' if before else 'added'}",
            str(state),
            before=before,
            after=after,
        )
    return state


@transaction.atomic
def remove_state(*, actor: Actor, state: TerraformState) -> None:
    record(actor, "terraform_state.removed", str(state), before=_audited(state))
    list(TerraformState.objects.select_for_update().filter(pk=state.pk))  # as an upload does
    replace_claims(state.claims.all(), [])
    state.delete()


def refuse_if_stale(content: StateFile, state: TerraformState) -> None:
    if content.serial < state.serial:
        message = (
            f"This file is older than the state {state.name}: its serial is {content.serial}, not "
            f"{state.serial} or more. Upload the latest, or replace that state on purpose."
        )
        raise Conflict(Problem("stale_state", "file", message))


def _row_for(
    states: QuerySet[TerraformState], content: StateFile, name: str, file_name: str
) -> TerraformState:
    # Most state files have the same name, so the lineage tells them apart.
    stem = re.sub(r"[^A-Za-z0-9._-]+", "-", re.sub(r"(\.tfstate|\.json|\.backup)+$", "", file_name))
    stem = stem.lstrip("._-")[:MAX_STEM_LENGTH] or "terraform"
    names = [name] if name else [stem, f"{stem}-{content.lineage[:8]}"]
    taken = {state.name: state for state in states.filter(name__in=names)}
    same = next((state for state in taken.values() if state.lineage == content.lineage), None)
    if same := same or (None if name else _of_its_lineage(states, content)):
        refuse_if_stale(content, same)
        return same
    if free := next((name for name in names if name not in taken), None):
        return TerraformState(name=free)
    raise _name_taken(names[-1])


def _of_its_lineage(states: QuerySet[TerraformState], content: StateFile) -> TerraformState | None:
    """Some generators give all their states one lineage and serial, which Terraform itself never does."""
    for state in states.filter(lineage=content.lineage).exclude(lineage="").order_by("-serial", "name"):
        addresses = state.claims.values_list("address", flat=True)
        if state.serial != content.serial or set(addresses) == content.addresses:
            return state
    return None


def _save(state: TerraformState, facts: dict[str, Any]) -> None:
    for field, value in facts.items():
        setattr(state, field, value)
    try:
        state.save()
    except IntegrityError as error:
        raise _name_taken(state.name) from error


def _name_taken(name: str) -> Conflict:
    message = f'Another state is named "{name}". Choose a different name, or replace that state.'
    return Conflict(Problem("name_taken", "name", message))


def _audited(state: TerraformState) -> dict[str, Any]:
    return {field: getattr(state, field) for field in AUDITED}
