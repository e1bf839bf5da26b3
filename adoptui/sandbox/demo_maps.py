"""The demo's rules, and an application that appears after them, for them to find and the map to draw."""

from collections.abc import Callable

from adoptui.access.services import ensure_user
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
from adoptui.rules.models import Rule, RuleAction
from adoptui.rules.services import add_rule
from adoptui.sandbox import Sandbox
from adoptui.sandbox.seed.application import TYPES, create_application
from adoptui.sandbox.seed.shop import EU


def stage_rules(
    sandbox: Sandbox, actor: Actor, cluster: Cluster, scan: Callable[..., None]
) -> Callable[[], bool]:
    """Returns a test of whether the rules have acted."""
    ensure_user(actor=actor, username=actor.name)
    add_rule(actor=actor, name="New databases", filter={"type": ["rds.DBInstance"]}, action=RuleAction.NOTIFY)
    add_rule(
        actor=actor,
        name="Observe production queues",
        filter={"type": ["sqs.Queue"], "tag": ["env=prod"]},
        action=RuleAction.ADOPT,
        cluster=cluster.name,
        namespace="{tag:team}",
    )
    create_application(sandbox.aws, EU)
    scan(*TYPES)
    return lambda: not Rule.objects.exclude(due_at=None).exists()
