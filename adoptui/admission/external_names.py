"""External names that a Crossplane provider would cut, reject or misread."""

from collections.abc import Iterator

from adoptui.admission.findings import Finding, show, warning
from adoptui.admission.keys import check_value, form_fault
from adoptui.admission.tree import ANNOTATIONS, Tree, text_at
from adoptui.catalog import ResourceType
from adoptui.catalog.schema import CrossplaneMapping, Form
from adoptui.mechanisms.crossplane import EXTERNAL_NAME

NAME_PATH = (*ANNOTATIONS, EXTERNAL_NAME)
UNSAFE_EXTERNAL_NAME = "unsafe_external_name"
JET_ECS_SERVICE = ("ecs.aws.jet.crossplane.io", "Service")


def check_external_name(name: str, rtype: ResourceType, mapping: CrossplaneMapping) -> Iterator[Finding]:
    key = rtype.keys.get(mapping.external_name)
    form = key or mapping.name_form or Form(help="Give the resource's name in AWS.")
    if not name:
        message = "There is no external name, so Crossplane looks for a resource called as this object is."
        is_named = form.holds == "name" and not form.prefix and not mapping.external_name.endswith("ID")
        yield (warning if is_named else Finding)("missing_key", NAME_PATH, message, f"Add it. {form.help}")
    elif fault := form_fault(name, form):
        if key:
            yield from check_value(name, NAME_PATH, rtype, mapping.external_name)
        else:
            yield Finding("invalid_value", NAME_PATH, f"{show(name)} {fault}.", form.help)
    elif mapping.separator and mapping.separator in name:
        kept = name.rpartition(mapping.separator)[2]
        parameters = ", ".join(mapping.for_provider)
        yield Finding(
            UNSAFE_EXTERNAL_NAME,
            NAME_PATH,
            f'Crossplane cuts the external name {show(name)} at "{mapping.separator}", keeps {show(kept)}, '
            "and then wants to replace the resource.",
            "If that is its whole name in AWS, no manifest avoids this: adopt it with ACK."
            + (f" If not, give the name alone, with {parameters} in forProvider." if parameters else ""),
        )


def check_jet_ecs_service(name: str, for_provider: Tree) -> Iterator[Finding]:
    """The retired provider-jet-aws wants what today's provider would cut."""
    if len([part for part in name.split("/") if part]) != 2 or name.startswith("arn:"):
        parts = name.split("/")
        in_arn = parts[-2] if name.startswith("arn:") and len(parts) == 3 else ""
        cluster = text_at(for_provider, ("cluster",)).rpartition("/")[2] or in_arn or "CLUSTER"
        message = f"This provider wants the format cluster-name/service-name, and rejects {show(name)}."
        wanted = show(f"{cluster}/{parts[-1] or 'SERVICE'}")
        yield Finding("external_name_rejected", NAME_PATH, message, f"Write {wanted}.")
