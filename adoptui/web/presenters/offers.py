"""The AWS profiles and kubeconfig contexts on this machine that are not registered yet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from adoptui import aws
from adoptui.audit.registration import Registered
from adoptui.clusters.models import Cluster
from adoptui.clusters.services import available_contexts
from adoptui.core.problems import Refused
from adoptui.inventory.models import Account

MAX_STEM_LENGTH = 58  # leaves room for a number


@dataclass(frozen=True)
class Offer:
    value: str  # the profile or context
    title: str
    name: str  # what one click registers it as


@dataclass(frozen=True)
class Found:
    """Titles, by profile or context."""

    titles: dict[str, str] = field(default_factory=dict)
    error: str = ""


def found_profiles() -> Found:
    default = {"": "Default credentials"}
    try:
        return Found(default | {profile: profile for profile in aws.available_profiles()})
    except aws.AwsError as error:
        return Found(default, error.message)


def found_contexts() -> Found:
    try:
        contexts = available_contexts()
    except Refused as refusal:
        return Found(error=str(refusal))
    own = {"": "This pod's service account"} if contexts.in_cluster and not contexts.current else {}
    current_first = sorted(contexts.names, key=lambda name: name != contexts.current)
    return Found(own | {name: name for name in current_first})


def account_offers(found: Found, accounts: Sequence[Account]) -> list[Offer]:
    used = {account.profile for account in accounts if not account.role_arn}
    return _offers(found, used, accounts, unnamed="default")


def cluster_offers(found: Found, clusters: Sequence[Cluster]) -> list[Offer]:
    return _offers(found, {cluster.context for cluster in clusters}, clusters, unnamed="in-cluster")


def _offers(found: Found, used: set[str], rows: Iterable[Registered], *, unnamed: str) -> list[Offer]:
    taken = {row.name for row in rows}
    return [
        Offer(value, title, _free_name(_stem(value) or unnamed, taken))
        for value, title in found.titles.items()
        if value not in used
    ]


def _stem(value: str) -> str:
    last_part = value.rpartition("/")[2]  # an EKS context is the cluster's ARN
    return re.sub(r"[^A-Za-z0-9._-]+", "-", last_part).strip("._-")[:MAX_STEM_LENGTH]


def _free_name(stem: str, taken: set[str]) -> str:
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(name for name in numbered if name not in taken) if stem in taken else stem
