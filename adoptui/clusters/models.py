from django.db import models

from adoptui.audit.registration import Registered
from adoptui.catalog import ResourceType, all_types
from adoptui.kube import KubeClient, client_for
from adoptui.manifests.layout import DEFAULT_TEMPLATE
from adoptui.mechanisms import MECHANISM_NAMES, Mechanism, mechanisms_for


class Cluster(Registered):
    context = models.TextField(blank=True)  # empty for the pod's own service account
    ack_gates_confirmed = models.BooleanField(default=False)
    adoption_needs_approval = models.BooleanField(default=False)
    promotion_needs_approval = models.BooleanField(default=False)
    file_template = models.TextField(default=DEFAULT_TEMPLATE)  # for the files of new adoptions

    # What the last check found. Forms offer it; preflight asks the cluster afresh.
    server = models.TextField(blank=True)
    version = models.CharField(max_length=64, blank=True)
    crds = models.JSONField(default=list)
    namespaces = models.JSONField(default=list)  # empty if we may not list them
    checked_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)  # why the last check or watch failed
    reachable = models.BooleanField(default=True)
    answered_at = models.DateTimeField(null=True)  # while it is unreachable, the age of all that is known

    audited_fields = (
        "context",
        "ack_gates_confirmed",
        "adoption_needs_approval",
        "promotion_needs_approval",
        "file_template",
    )

    @property
    def client(self) -> KubeClient:
        return client_for(self.context)

    @property
    def mechanisms(self) -> list[str]:
        installed = set(self.crds)
        offered = {m.name for rtype in all_types() for m in mechanisms_for(rtype, installed)}
        return [name for name in MECHANISM_NAMES if name in offered]

    def mechanisms_for(self, rtype: ResourceType) -> list[Mechanism]:
        return [
            mechanism for mechanism in mechanisms_for(rtype, set(self.crds)) if not mechanism.refusal(rtype)
        ]
