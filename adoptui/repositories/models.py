import os
import re
from functools import cached_property
from uuid import UUID

from django.db import models
from django.db.models import Q

from adoptui.adoptions.delivery.commits import Commit
from adoptui.adoptions.models import Adoption
from adoptui.audit.registration import Registered
from adoptui.clusters.models import Cluster
from adoptui.git.errors import GitError
from adoptui.git.forges import FORGES, Forge
from adoptui.jobs.leases import Job


class Repository(Registered):
    url = models.TextField()  # for cloning
    branch = models.TextField()  # the base of every pull request
    forge = models.CharField(max_length=16)
    api_url = models.TextField(blank=True)  # empty where it follows from the URL

    audited_fields = ("url", "branch", "forge", "api_url")
    in_use_message = "{name} is still a cluster's repository. Give that cluster another, or none."

    class Meta(Registered.Meta):
        verbose_name_plural = "repositories"

    @property
    def token_variable(self) -> str:
        return f"ADOPTUI_GIT_TOKEN_{re.sub(r'[^A-Z0-9]', '_', self.name.upper())}"

    @property
    def forge_title(self) -> str:
        return FORGES[self.forge].title

    def token(self) -> str:
        """Read at each use, and kept nowhere. Raises GitError."""
        if token := os.environ.get(self.token_variable, "").strip():
            return token
        fix = "Set it to a token that may push and open pull requests, for the web server and the worker."
        raise GitError("git_token_missing", f"{self.token_variable} is not set.", fix)

    def connect(self) -> Forge:
        return FORGES[self.forge](self.url, self.api_url, self.token())


class Folder(Job):
    """Where a cluster's manifests are. Its job keeps that cluster's pull requests."""

    cluster = models.OneToOneField(Cluster, models.CASCADE, related_name="folder")
    repository = models.ForeignKey(Repository, models.PROTECT, related_name="folders")
    path = models.TextField(blank=True)  # empty for the repository's top
    diagnosis = models.JSONField(null=True)  # why the last round failed

    def __str__(self) -> str:
        return f"{self.repository}:{self.path or '/'}"


class PullRequestState(models.TextChoices):
    OPEN = "open"
    MERGED = "merged"
    CLOSED = "closed"


class PullRequest(models.Model):
    """One step of a batch, or of a single adoption. It has no number until the forge has it."""

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="pull_requests")
    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="pull_requests")
    subject = models.UUIDField(db_index=True)  # the batch, or else the adoption
    step = models.CharField(max_length=16, choices=Commit)
    branch = models.TextField()
    adoptions = models.ManyToManyField(Adoption, related_name="pull_requests")

    number = models.PositiveIntegerField(null=True)
    url = models.TextField(blank=True)
    title = models.TextField(blank=True)
    state = models.CharField(max_length=8, choices=PullRequestState, blank=True)
    stale = models.BooleanField(default=False)  # it is not known to be safe to merge
    head = models.CharField(max_length=64, blank=True)
    merge_commit = models.CharField(max_length=64, blank=True)
    merged_by = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    own_commits = models.JSONField(default=list)  # each is stored before it is pushed
    revisions = models.JSONField(default=dict)  # of each adoption that its branch holds now
    conflicts = models.JSONField(default=dict)  # why each of the others is left out
    fault = models.TextField(blank=True)  # why its branch is not what adoptui offers
    # Digests, by which a round knows that there is nothing to do.
    inputs = models.CharField(max_length=64, blank=True)
    diff = models.CharField(max_length=64, blank=True)
    description = models.CharField(max_length=64, blank=True)
    status = models.TextField(blank=True)  # the commit status that was last reported

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "step"], condition=Q(ended_at=None), name="one_pull_request_for_a_step"
            )
        ]

    def __str__(self) -> str:
        return f"pull request #{self.number} of {self.repository}"

    @property
    def adoption_ids(self) -> list[UUID]:
        return list(self.adoptions.order_by("pk").values_list("pk", flat=True))

    @cached_property
    def is_of_batch(self) -> bool:
        return not Adoption.objects.filter(pk=self.subject).exists()


class Placement(models.Model):
    """What the base branch was last given, or seen to hold, for an adoption."""

    adoption = models.OneToOneField(Adoption, models.CASCADE, primary_key=True, related_name="placement")
    step = models.CharField(max_length=16, choices=Commit, blank=True)  # empty once nothing can undo it
    revision = models.CharField(max_length=64, blank=True)  # that needs no further pull request
    pull_request = models.ForeignKey(PullRequest, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"placement of adoption {self.adoption_id}"


def opened() -> models.QuerySet[PullRequest]:
    """Those that the forge has, without the large columns that only their job reads."""
    rows = PullRequest.objects.exclude(number=None).select_related("repository", "cluster")
    return rows.defer("revisions", "conflicts", "cluster__crds", "cluster__namespaces")
