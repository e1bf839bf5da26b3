"""Values that adoptui takes for secrets, and that an operator knows to be none."""

import re
from collections.abc import Collection
from uuid import UUID

from adoptui.adoptions.edits import Edit, editing
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion.review import filled_state
from adoptui.adoptions.states import ENDED
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem, Refused
from adoptui.kube import KubeError
from adoptui.mechanisms import fields

MAX_NAMES = 200
NAME = re.compile(r"[^\x00-\x1f]{1,256}")


def redacted_names(adoption: Adoption) -> list[str]:
    """Of the values that an export leaves out now. This asks the cluster. Raises Refused."""
    try:
        obj = None if adoption.state in ENDED else adoption.crs[-1].fetch()
        states = [filled_state(adoption, obj), adoption.control.stated(obj)] if obj else []
    except KubeError as error:
        raise Conflict(Problem(error.code, "cluster", error.message)) from error
    return sorted(
        {secret.name for state in states for secret in fields.secrets_in(state, adoption.control.marks)}
    )


def require_names(names: Collection[str]) -> None:
    if not 0 < len(names) <= MAX_NAMES or not all(map(NAME.fullmatch, names)):
        message = (
            f"Give 1 to {MAX_NAMES} names, such as LOG_LEVEL, each on one line of at most 256 characters."
        )
        raise Refused(Problem("invalid_value", "names", message))


def mark(*, adoption_id: UUID, actor: Actor, names: Collection[str], plain: bool = True) -> Adoption:
    require_names(names)
    with editing(adoption_id, actor) as edit:
        mark_locked(edit, names, plain=plain)
    return edit.adoption


def mark_locked(edit: Edit, names: Collection[str], *, plain: bool) -> bool:
    """Whether that changed anything."""
    edit.require_permission()
    before = set(edit.adoption.plain)
    after = before | set(names) if plain else before - set(names)
    if len(after) > MAX_NAMES:
        raise Refused(Problem("invalid_value", "names", f"An adoption takes at most {MAX_NAMES} such names."))
    if after != before:
        edit.update(plain=sorted(after))
        edit.audit("marked_plain" if plain else "marked_secret", {}, {"fields": sorted(after ^ before)})
    return after != before
