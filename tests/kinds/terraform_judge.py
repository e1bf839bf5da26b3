"""Does with OpenTofu what Crossplane's provider does in a promotion, and looks for changes."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace

from adoptui.aws.present_state import present_state
from adoptui.catalog import AwsResource, get_type
from adoptui.catalog.provider_rules import rules_of
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.crossplane import external_name, terraform_id_of
from tests.kinds.generate_arguments import WANTED
from tests.kinds.on_controllers import NOISE
from tests.kinds.promoting import control_of, facts_of, imagined
from tests.kinds.registry import recipe_of
from tests.kinds.tofu import errors_in
from tests.kinds.unlisted import UNLISTED
from tests.kinds.unusual_for_terraform import REPLACED, UNUSUAL
from tests.kinds.upjet import crd_schema, field_for, kind_rows, to_configuration, to_observation

PATIENCE_SECONDS = 150
REQUEST = re.compile(r"HTTP Request Sent:.*?(?=^\d{4}-\d\d-\d\dT|\Z)", re.DOTALL | re.MULTILINE)
READ_OR_TAG = re.compile(r"(Get|List|Describe|Head|BatchGet|Search)\w*|\w*(Tag|Untag)\w*")


@dataclass
class Case:
    label: str
    resource: AwsResource
    address: str
    state: dict = field(default_factory=dict)
    arguments: dict = field(default_factory=dict)
    outcome: str = ""
    note: str = ""

    def __post_init__(self):
        self.rtype = get_type(self.resource.type)
        self.terraform = self.rtype.crossplane.terraform

    def end(self, outcome, note):
        self.outcome, self.note = outcome, " ".join(NOISE.sub("", note).split())[:300]


class Judge:
    def __init__(self, tofu, account):
        self._tofu, self._account, self._schemas = tofu, account, tofu.schemas()
        self.replays = {}

    def run(self, types):
        cases = [case for rtype in types for case in self._cases(rtype)]
        for step in (self._observe, self._fill, self._validate, self._plan, self._apply):
            if waiting := _open(cases):
                step(waiting)
        return cases

    def _cases(self, rtype):
        terraform = rtype.crossplane.terraform
        if rtype.name in UNLISTED:
            identity = UNLISTED[rtype.name](self._account)
            resource = replace(imagined(rtype), identity=identity, arn=identity.get("arn", ""))
            yield Case(rtype.name, resource, f"{terraform}.unlisted")
        elif rtype.name not in REPLACED:
            yield Case(rtype.name, self._account.sample(rtype.name), f"{terraform}.{rtype.service}_sample")
        for create in UNUSUAL.get(rtype.name, ()):
            identifier = create(self._account)
            found = self._account.scan(rtype.name).resources
            resource = next(r for r in found if identifier in (r.name, r.arn, *r.identity.values()))
            yield Case(f"{rtype.name} {create.__name__}", resource, f"{terraform}.{create.__name__}")

    def _observe(self, cases):
        """upjet does not import. It refreshes a state that holds only the ID and the CR's own arguments."""
        for case in cases:
            case.state = self._first_state(case)
        plan, _ = self._planned(cases, "-refresh-only")
        found = plan.get("prior_state", {}).get("values", {}).get("root_module", {}).get("resources", ())
        states, failures = {entry["address"]: entry["values"] for entry in found}, self._tofu.failures()
        for case in _open(cases):
            # One that is not found leaves the state. One that cannot be read stays as it was.
            if case.address in states and case.terraform not in failures:
                case.state = states[case.address]
            else:
                case.end("not_run", why_unread(failures.get(case.terraform, "")))

    def _planned(self, cases, *options):
        """A panic or a hang spoils the whole plan, so it is made again without the types that caused it."""
        while True:
            self._load(_open(cases))
            events = self._tofu.save_plan(*options, seconds=PATIENCE_SECONDS)
            if crashed := self._tofu.crashed_on():
                spoilers, note = crashed, "The provider crashes on moto's reply."
            elif stuck := self._tofu.stuck_on():
                spoilers, note = stuck, "The provider waits for a state that moto never reports."
            else:
                plan = self._tofu.saved_plan()
                assert plan, f"OpenTofu made no plan: {errors_in(events)}"
                return plan, errors_in(events)
            for case in _open(cases):
                if case.terraform in spoilers:
                    case.end("not_run", note)

    def _first_state(self, case):
        block = self._schemas[case.terraform]["block"]
        named = to_configuration(control_of(case.resource).manifest()["spec"]["forProvider"], block)
        known = {"id": terraform_id_of(case.resource), "arn": case.resource.arn or None}
        known |= named | self._identifying(case)
        holder = kind_rows()[case.terraform]["external_name"].get("attribute") or re.sub(
            "(?=[A-Z])", "_", case.rtype.crossplane.observed_id or ""
        )
        known.setdefault(holder.lower(), external_name(case.resource))
        return {name: value for name, value in known.items() if name in block["attributes"]}

    def _identifying(self, case):
        argument = kind_rows()[case.terraform]["external_name"].get("argument")
        return {argument: external_name(case.resource)} if argument else {}

    def _fill(self, cases):
        for case in cases:
            observed = to_observation(case.state, crd_schema(case.terraform, "status", "atProvider"))
            aws = self._in_aws(case)
            control, facts = control_of(case.resource), facts_of(case.resource, observed, aws)
            if errors := list(control.errors(facts)):
                case.end("refused", errors[0].message)
                continue
            state = control.stated(control.manifest(facts.filled, manage=True))
            if added := control.added_tags(facts):
                state["tags"] = state.get("tags", {}) | added
            case.arguments = self._configuration(case, state)
            # upjet drops the difference in what only initProvider has.
            own = {name: state[name] for name in rules_of(case.rtype).not_in_aws}
            case.state = case.state | to_configuration(own, self._schemas[case.terraform]["block"])
            self.replays[case.label] = (case.resource, observed, aws, facts.filled)

    def _in_aws(self, case):
        """Where adoptui cannot read the tags from moto, those that the provider read stand in."""
        tags = case.state.get("tags") or {}
        if case.rtype.name in UNLISTED:
            return AwsState(tags)
        with self._account.reading(case.rtype.name) as connection:
            aws = present_state(connection, case.resource, b"key")
        is_made_up = any("Tag" in call for call in recipe_of(case.rtype.name).generated)
        return replace(aws, tags=tags) if is_made_up else aws

    def _configuration(self, case, state):
        block, schema = (
            self._schemas[case.terraform]["block"],
            crd_schema(case.terraform, "spec", "forProvider"),
        )
        arguments = to_configuration(state, block) | self._identifying(case)
        # The Crossplane kind has these only in its status, or derives them from its external name.
        absent = {
            name: terraform
            for name, terraform in (block["attributes"] | block.get("block_types", {})).items()
            if name not in arguments
            and not (field_for(name, schema)[0] or field_for(f"{name}secretref", schema)[0])
        }
        arguments |= {
            name: case.state[name] for name, terraform in absent.items() if terraform.get("required")
        }
        ignored = [name for name, a in absent.items() if not (a.get("computed") or a.get("required"))]
        return arguments | {"lifecycle": {"ignore_changes": ignored}}

    def _validate(self, cases):
        """upjet does not ask for one of several arguments that only creation needs, so one stands in."""
        for is_last in (False, True):
            self._load(cases)
            if not (errors := self._tofu.validate()):
                return
            for case in (case for case in cases if case.address in errors):
                wanted = WANTED.search(" ".join(errors[case.address]))
                if is_last:
                    case.end("changed", f"Terraform rejects it. {' '.join(errors[case.address])}")
                elif wanted and "." not in (name := wanted[2].split(",")[0]):
                    case.arguments[name] = "stand-in"
                    case.arguments["lifecycle"]["ignore_changes"].append(name)

    def _plan(self, cases):
        plan, errors = self._planned(cases)
        changes = {entry["address"]: entry["change"] for entry in plan["resource_changes"]}
        for case in _open(cases):
            if (change := changes.get(case.address)) is None:
                case.end("changed", f"The plan failed. {' '.join(errors.get(case.address, ()))}")
                continue
            before, after = (_without_tags(change[side]) for side in ("before", "after"))
            found = list(differences(before, after, change["after_unknown"]))
            if "create" in change["actions"] or any(old is not None for _, old, _ in found):
                case.end(
                    "changed", f"{'+'.join(change['actions'])} {change.get('replace_paths', '')} {found}"
                )
            elif change["actions"] == ["no-op"]:
                case.end("unchanged", "")
            elif found:
                case.note = ", ".join(path for path, _, _ in found)

    def _apply(self, cases):
        """An argument that AWS does not return takes its default. Only the calls show if that is harmless."""
        done, errors, writes = set(), {}, defaultdict(set)
        waiting = cases
        while waiting:
            self._load(waiting)
            events = self._tofu.events("apply", "-auto-approve", "-refresh=false", seconds=PATIENCE_SECONDS)
            done |= {e["hook"]["resource"]["addr"] for e in events if e["type"] == "apply_complete"}
            errors |= errors_in(events)
            for type_name, calls in writes_in(self._tofu.log.read_text(errors="replace")).items():
                writes[type_name] |= calls
            crashed = self._tofu.crashed_on()
            waiting = [c for c in waiting if crashed and c.address not in done and c.terraform not in crashed]
        for case in cases:
            is_applied = case.address in done
            if calls := writes[case.terraform]:
                case.end("changed", f"It called {', '.join(sorted(calls))}. {case.note}")
            elif case.note and not is_applied:
                case.end(
                    "not_run", f"moto could not apply the default of {case.note}. {errors.get(case.address)}"
                )
            elif case.note:
                case.end("unchanged", f"Only Terraform's own state takes a default, for {case.note}.")
            else:
                case.end("unchanged", "" if is_applied else "Planned, but moto could not apply the tags.")

    def _load(self, cases):
        self._tofu.set_state({c.address: (self._schemas[c.terraform]["version"], c.state) for c in cases})
        self._tofu.configure({case.address: case.arguments for case in cases if case.arguments})


def _open(cases):
    return [case for case in cases if not case.outcome]


def why_unread(failure):
    if not failure:
        return "The provider does not find it in moto."
    if (call := re.search(r"operation error [^:]+: (\w+)", failure)) and "UnknownOperation" in failure:
        return f"moto does not answer {call[1]}, which the provider calls to read it."
    return f"The provider cannot read it in moto: {failure}"


def differences(before, after, unknown=False, path=""):
    """Each path, old value and new value. The provider cannot tell an absent value from an empty one."""
    if unknown is True:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for name in sorted({*before, *after}):
            inner = unknown.get(name) if isinstance(unknown, dict) else False
            yield from differences(before.get(name), after.get(name), inner, f"{path}.{name}".lstrip("."))
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from differences(*pair, unknown[index] if isinstance(unknown, list) else False, path)
    elif _parsed(before) != _parsed(after) and (before or after):
        yield path, before, after


def _parsed(value):
    """The provider respells JSON in its plan. If it also wrote that, the apply would show it."""
    with suppress(ValueError):
        return json.loads(value) if isinstance(value, str) and value.startswith("{") else value
    return value


def _without_tags(values):
    """Without those that Crossplane adds."""
    own = {
        name: {
            key: value for key, value in (values.get(name) or {}).items() if not key.startswith("crossplane-")
        }
        for name in ("tags", "tags_all")
        if values and name in values
    }
    return (values or {}) | own


def writes_in(log):
    """The calls that neither read nor tag, by Terraform type."""
    writes = defaultdict(set)
    for request in REQUEST.findall(log):
        method, type_name = (
            re.search(rf'{key}="?(?:[\w ]+/)?(\w+)', request) for key in ("rpc.method", "tf_resource_type")
        )
        if method and type_name and not READ_OR_TAG.fullmatch(method[1]):
            writes[type_name[1]].add(method[1])
    return writes
