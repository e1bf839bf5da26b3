"""Reads an ACK controller's feature gates from its Deployment."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from adoptui.mechanisms.kinds import KubeObject, labels_of

ADOPTION_GATE = "ResourceAdoption"
READ_ONLY_GATE = "ReadOnlyResources"
FIELD_DRIFT_GATE = "IgnoreFieldDrift"

NAME_LABEL = "app.kubernetes.io/name"
FLAG = "--feature-gates"
GO_BOOLEANS = {"1": True, "t": True, "true": True, "0": False, "f": False, "false": False}


@dataclass(frozen=True)
class Controller:
    name: str
    gates: dict[str, bool]  # only those it states: the defaults depend on its version
    deployment: KubeObject = field(default_factory=dict, compare=False, repr=False)
    container: KubeObject = field(default_factory=dict, compare=False, repr=False)


def chart_names(service: str) -> tuple[str, ...]:
    return (f"{service}-chart", f"ack-{service}-controller")


def find_controllers(service: str, deployments: Iterable[KubeObject]) -> list[Controller]:
    return [
        Controller(name_of(deployment), _stated_gates(container), deployment, container)
        for deployment in deployments
        for container in _controller_containers(service, deployment)
    ]


def name_of(deployment: KubeObject) -> str:
    return "{namespace}/{name}".format_map(deployment["metadata"])


def _controller_containers(service: str, deployment: KubeObject) -> list[KubeObject]:
    containers = deployment["spec"]["template"]["spec"]["containers"]
    image = re.compile(rf"(^|/)(ack-)?{re.escape(service)}-controller([:@]|$)")
    if by_image := [c for c in containers if image.search(c.get("image", ""))]:
        return by_image
    names = (labels_of(deployment).get(NAME_LABEL), deployment["metadata"]["name"])
    if set(names) & set(chart_names(service)):  # a mirrored image can have any name
        return [c for c in containers if c["name"] == "controller"] or containers[:1]
    return []


def flag_of(container: KubeObject, flag: str) -> str:
    """Empty if it is not stated, or cannot be known."""
    # Kubernetes expands $(NAME) in arguments. A value from a ConfigMap stays unknown.
    environment = {v["name"]: v["value"] for v in container.get("env") or [] if "value" in v}
    values = ["", *_flag_values([*(container.get("command") or []), *(container.get("args") or [])], flag)]
    return re.sub(r"\$\((\w+)\)", lambda name: environment.get(name[1], ""), values[-1])


def _stated_gates(container: KubeObject) -> dict[str, bool]:
    pairs = (item.partition("=") for item in flag_of(container, FLAG).split(","))
    stated = {gate.strip(): value.strip().lower() for gate, _, value in pairs}
    return {gate: GO_BOOLEANS[value] for gate, value in stated.items() if value in GO_BOOLEANS}


def _flag_values(arguments: list[str], flag: str) -> Iterator[str]:
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == flag:
            yield following
        elif argument.startswith(f"{flag}="):
            yield argument.removeprefix(f"{flag}=")
