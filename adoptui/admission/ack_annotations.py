"""ACK's annotations, on a kind's own CR or on the target that an AdoptedResource describes."""

from collections.abc import Iterator

from adoptui.admission.family import would_delete
from adoptui.admission.findings import Finding, Path
from adoptui.admission.keys import check_choice, check_region, correct_region
from adoptui.admission.marks import check_marks
from adoptui.admission.tree import Tree, correct_case, mapping_at
from adoptui.mechanisms.ack import (
    ADOPTED,
    ADOPTION_FIELDS,
    ADOPTION_POLICY,
    DELETION_POLICY,
    GROUP,
    READ_ONLY,
    REGION,
)

FORCE_ADOPTION = f"{GROUP}/force-adoption"
ADOPT, ADOPT_OR_CREATE = "adopt", "adopt-or-create"
CHOICES = {
    ADOPTION_POLICY: (ADOPT, ADOPT_OR_CREATE),
    DELETION_POLICY: ("retain", "delete"),
    READ_ONLY: ("true", "false"),
}
OTHERS = ("owner-account-id", "team-id", "default-region", "endpoint-url")
KNOWN = (*CHOICES, ADOPTED, ADOPTION_FIELDS, FORCE_ADOPTION, REGION, *(f"{GROUP}/{name}" for name in OTHERS))
HOW_TO_ADOPT = f"ACK adopts by the annotations {ADOPTION_POLICY} and {ADOPTION_FIELDS}."


def correct_annotations(obj: Tree, at: Path) -> Iterator[Finding]:
    """`at` leads to metadata, here and below."""
    path = (*at, "annotations")
    annotations = mapping_at(obj, path)
    for key, choices in CHOICES.items():
        for finding in correct_case(annotations, (*path, key), choices):
            if key != READ_ONLY:  # which the controller reads in any case
                yield finding
    yield from correct_region(annotations, (*path, REGION))


def check_annotations(obj: Tree, at: Path) -> Iterator[Finding]:
    path = (*at, "annotations")
    yield from check_marks(obj, at, known=KNOWN, domain=GROUP, fix=HOW_TO_ADOPT)
    for key, value in mapping_at(obj, path).items():
        if key in CHOICES:
            yield from check_choice(value, (*path, key), CHOICES[key])
        elif key == REGION:
            yield from check_region(value, (*path, key))


def check_ack_retention(obj: Tree, at: Path) -> Iterator[Finding]:
    annotations = mapping_at(obj, (*at, "annotations"))
    policy = annotations.get(DELETION_POLICY)
    if policy != "retain" and annotations.get(READ_ONLY) != "true":
        unless = "" if policy else ", unless its namespace or controller is set to retain"
        yield would_delete((*at, "annotations", DELETION_POLICY), 'Set it to "retain".', unless=unless)
