"""Rules for a Crossplane managed resource."""

from collections.abc import Iterator
from functools import cached_property

from adoptui.admission import crossplane_policies as policies
from adoptui.admission.external_names import (
    JET_ECS_SERVICE,
    NAME_PATH,
    check_external_name,
    check_jet_ecs_service,
)
from adoptui.admission.family import METADATA_SHAPE, Claim, Family, check_redacted, check_slips, unknown_kind
from adoptui.admission.field_types import IDENTIFIER, correct_types
from adoptui.admission.findings import Finding, Move, Path, deprecated
from adoptui.admission.keys import check_region, check_value, correct_region, is_referenced
from adoptui.admission.marks import check_marks, has_marks
from adoptui.admission.scaling import check_scaling
from adoptui.admission.tree import (
    ANNOTATIONS,
    Tree,
    check_field_names,
    correct_case,
    correct_key_names,
    dig,
    mapping_at,
    replace_entry,
    set_default,
    text_at,
)
from adoptui.catalog import ResourceType, find_crossplane_type
from adoptui.catalog.field_types import ANY_KEY, Shape, shape_of
from adoptui.mechanisms.crossplane import EXTERNAL_NAME, GROUP_SUFFIXES, PAUSED

FOR_PROVIDER: Path = ("spec", "forProvider")
CREATED_BY_CROSSPLANE = "crossplane.io/external-create-pending"
OWN_ANNOTATIONS = ("external-create-succeeded", "external-create-failed", "composition-resource-name")
KNOWN = (EXTERNAL_NAME, PAUSED, CREATED_BY_CROSSPLANE, *(f"crossplane.io/{name}" for name in OWN_ANNOTATIONS))
SPEC_FIELDS = (
    "forProvider",
    "initProvider",
    "providerConfigRef",
    "writeConnectionSecretToRef",
    "publishConnectionDetailsTo",
    policies.POLICIES,
    policies.DELETION_POLICY,
)
HOW_TO_ADOPT = f"Crossplane adopts by the annotation {EXTERNAL_NAME}."


class CrossplaneFamily(Family):
    @cached_property
    def rtype(self) -> ResourceType | None:
        label, _, suffix = self.group.partition(".")
        return find_crossplane_type(label, self.kind) if suffix in GROUP_SUFFIXES.values() else None

    @property
    def namespaced(self) -> bool:
        return self.group.endswith(GROUP_SUFFIXES["namespaced"])

    @property
    def spec(self) -> Tree:
        return mapping_at(self.obj, ("spec",))

    @property
    def for_provider(self) -> Tree:
        return mapping_at(self.obj, FOR_PROVIDER)

    @property
    def parameters(self) -> dict[str, str]:
        """The fields of forProvider that identify the resource, each with the expression that fills it."""
        return self.rtype.crossplane.for_provider if self.rtype and self.rtype.crossplane else {}

    def asks_for_adoption(self) -> bool:
        return EXTERNAL_NAME in mapping_at(self.obj, ANNOTATIONS) or policies.only_observes(self.spec)

    def is_adoption(self) -> bool:
        # Crossplane gives an external name to what it creates, too.
        is_created = CREATED_BY_CROSSPLANE in mapping_at(self.obj, ANNOTATIONS)
        return policies.only_observes(self.spec) or (has_marks(self.obj) and not is_created)

    def is_bound(self) -> bool:
        return bool(mapping_at(self.obj, ("status", "atProvider")))

    def is_found_by_its_name(self) -> bool:
        return not text_at(self.obj, NAME_PATH)

    def correct(self) -> Iterator[Finding]:
        yield from correct_key_names(self.spec, ("spec",), SPEC_FIELDS)
        yield from correct_key_names(self.for_provider, FOR_PROVIDER, ["region", *self.parameters])
        fields = shape_of(self.rtype, "crossplane")
        metadata: Shape = {**METADATA_SHAPE, "annotations": {EXTERNAL_NAME: IDENTIFIER, ANY_KEY: "string"}}
        spec: Shape = {
            "forProvider": fields,
            "initProvider": fields,
            "providerConfigRef": {"name": IDENTIFIER},
        }
        yield from correct_types(self.obj, {"metadata": metadata, "spec": spec}, ())
        yield from policies.correct_policies(self.spec)
        if "providerRef" in self.spec and "providerConfigRef" not in self.spec and not self.namespaced:
            replace_entry(self.spec, "providerRef", "providerConfigRef", self.spec["providerRef"])
            yield deprecated(("spec", "providerRef"), "providerConfigRef")
        yield from correct_region(self.for_provider, (*FOR_PROVIDER, "region"))
        for parameter, name in self.parameters.items():
            if self.rtype and name in self.rtype.keys:
                yield from correct_case(
                    self.for_provider, (*FOR_PROVIDER, parameter), self.rtype.keys[name].choices
                )

    def add_defaults(self) -> None:
        if any(self._check_field_names()):
            return  # a policy may be stated after all, under a wrong name
        if self.namespaced:
            set_default(self.obj, policies.POLICIES_PATH, list(policies.ALL_BUT_DELETE))
        else:
            set_default(self.obj, policies.DELETION_PATH, "Orphan")

    def check(self) -> Iterator[Finding]:
        yield from check_marks(self.obj, ("metadata",), known=KNOWN, domain="crossplane.io", fix=HOW_TO_ADOPT)
        yield from policies.check_policies(self.spec, namespaced=self.namespaced)
        yield from check_redacted(self.obj, only_observes=policies.only_observes(self.spec))
        yield from self._check_field_names()
        yield from check_scaling(self.spec, ("spec",))
        if (
            self.namespaced
            and (reference := dig(self.spec, ("providerConfigRef",)))
            and not dig(reference, ("kind",))
        ):
            message = "A namespaced kind must say which kind of provider configuration it means."
            fix = "Add ClusterProviderConfig or ProviderConfig."
            yield Finding("missing_key", ("spec", "providerConfigRef", "kind"), message, fix)
        name = text_at(self.obj, NAME_PATH)
        if self.rtype and self.rtype.crossplane:
            yield from check_external_name(name, self.rtype, self.rtype.crossplane)
            yield from check_slips(
                self.for_provider, FOR_PROVIDER, ["region", *self.parameters], self.rtype, "crossplane"
            )
            yield from self._check_region(required=self.rtype.crossplane.has_region)
            yield from self._check_parameters(self.rtype)
        elif (self.group, self.kind) == JET_ECS_SERVICE:
            yield from check_jet_ecs_service(name, self.for_provider)
        else:
            yield unknown_kind(("kind",), self.kind)

    def check_retention(self) -> Iterator[Finding]:
        return policies.check_crossplane_retention(self.spec, namespaced=self.namespaced)

    def repointed_in(self, new: Family) -> Iterator[Path]:
        if dig(self.obj, NAME_PATH) != dig(new.obj, NAME_PATH):
            yield NAME_PATH
        for name in self.for_provider.keys() & {"region", *self.parameters}:
            if dig(new.obj, (*FOR_PROVIDER, name)) != self.for_provider[name]:
                yield (*FOR_PROVIDER, name)

    def claim(self) -> Claim | None:
        if not (self.rtype and (mapping := self.rtype.crossplane)):
            return None
        fields = {name: (*FOR_PROVIDER, name) for name in self.for_provider}
        keys = {key: (*FOR_PROVIDER, parameter) for parameter, key in self.parameters.items()}
        return Claim(self.rtype, mapping, keys | {mapping.external_name: NAME_PATH}, fields)

    def _check_field_names(self) -> Iterator[Finding]:
        yield from check_field_names(self.spec, ("spec",), SPEC_FIELDS)
        for name in (policies.POLICIES, policies.DELETION_POLICY):
            if name in self.for_provider and self.rtype:
                message, fix = "This has no effect here.", "Move it up to spec."
                is_guard = self.for_provider[name] in (["Observe"], "Orphan")
                remedy = Move(("spec", name)) if is_guard else None
                yield Finding("unknown_key", (*FOR_PROVIDER, name), message, fix, remedy=remedy)

    def _check_region(self, *, required: bool) -> Iterator[Finding]:
        path = (*FOR_PROVIDER, "region")
        if required and "region" not in self.for_provider:
            yield Finding("missing_key", path, "Nothing says where to look.", "Add the resource's region.")
        elif required:
            yield from check_region(self.for_provider["region"], path)

    def _check_parameters(self, rtype: ResourceType) -> Iterator[Finding]:
        for parameter, name in self.parameters.items():
            path, value = (*FOR_PROVIDER, parameter), text_at(self.for_provider, (parameter,))
            if name not in rtype.keys or is_referenced(self.for_provider, parameter, rtype, "crossplane"):
                continue
            if value:
                yield from check_value(value, path, rtype, name)
            elif len(rtype.keys) > 1 and not rtype.keys[name].optional:  # one key is the external name
                message = f"The provider needs {parameter} to find the resource."
                yield Finding("missing_key", path, message, f"Add the {rtype.keys[name].label}.")
