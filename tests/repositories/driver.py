"""A team with a repository on a real Gitea. The test plays adoptui's worker, the reviewers and Flux."""

import base64

from django.utils import timezone

from adoptui.adoptions.drift import job as baselines
from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.models import Baseline
from adoptui.batches import promotion
from adoptui.git.forges import STATUS_CONTEXT
from adoptui.inventory.resolve import Source, resolve
from adoptui.jobs.leases import due
from adoptui.repositories import job
from adoptui.repositories.models import Folder, opened
from adoptui.repositories.services import add_repository, configure_cluster
from adoptui.sandbox.gitops import Applier
from tests.sandbox.scratch import REGION
from tests.support.waiting import eventually

PATH = "clusters/prod"
TOKEN = "ADOPTUI_GIT_TOKEN_PLATFORM"
INDEX = """\
# The platform team's own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - zz-settings.yaml  # keep this one
"""


class Team:
    def __init__(self, batcher, promoter, gitea, sandbox, folder, monkeypatch):
        self.batcher, self.promoter, self.gitea, self.name = batcher, promoter, gitea, batcher.namespace
        settings = f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: theirs, namespace: {self.name}}}\n"
        files = {f"{PATH}/kustomization.yaml": INDEX, f"{PATH}/zz-settings.yaml": settings}
        url = gitea.create_repository(self.name, files)
        monkeypatch.setenv(TOKEN, gitea.token)
        add_repository(actor=batcher.actor, name="platform", url=url, forge="gitea")
        configure_cluster(actor=batcher.actor, cluster=batcher.cluster, repository="platform", path=PATH)
        self.flux = Applier(sandbox, url, PATH, folder / "flux")

    def request(self, *things, **fields):
        sources = (
            Source(account="shop", region=REGION, type=t.type, identifier=t.identifier) for t in things
        )
        rows = [resolve(source).stored() for source in sources]
        return self.batcher.start(rows, labels={}, delivery="gitops", **fields)

    def adopted(self, *things, **fields):
        batch = self.request(*things, **fields)
        self.merge(self.pull(batch, "adopt"))
        return self.until(batch, lambda now: now.state == "done")

    def promote(self, batch):
        promotion.plan(batch_id=batch.pk, actor=self.batcher.actor)
        self.batcher.work(batch)
        plan = promotion.BatchPromotionPlan.latest(batch)
        assert not list(plan.operation.left.values("errors"))
        promotion.promote(
            batch_id=batch.pk, actor=self.batcher.actor, digest=plan.digest, acknowledge=plan.warning_codes
        )

    def managed(self, *things, **fields):
        self.promote(batch := self.adopted(*things, **fields))
        self.merge(self.pull(batch, "promote"))
        return self.until(batch, lambda now: not now.adoptions.filter(mode="observe").exists())

    def poll(self):
        Folder.objects.update(due_at=timezone.now())
        job.advance(Folder.objects.get().pk)
        return Folder.objects.get()

    def look_at_aws(self, batch):
        batch.adoptions.update(due_at=timezone.now())
        for adoption in batch.adoptions:
            advance(adoption.pk)

    def until(self, batch, holds):
        def arrived(now):
            assert self.poll().diagnosis is None
            return holds(now)

        return self.batcher.until(batch, arrived)

    def pull(self, batch, step):
        for pk in list(due(Baseline.objects.all()).values_list("pk", flat=True)):
            baselines.advance(pk)
        found = opened().filter(subject=batch.pk, step=step, state="open")
        self.until(batch, lambda _: found.exists())
        return found.get()

    def merge(self, pull, style="merge"):
        self.gitea.merge(self.name, pull.number, style)
        self.flux.sync()

    def steps(self):
        return [(pull.step, pull.state) for pull in opened().order_by("pk")]

    def api(self, method, path, **body):
        return self.gitea.api(method, f"repos/{self.gitea.user}/{self.name}/{path}", **body)

    def status(self, commit):
        statuses = [s for s in self.api("GET", f"statuses/{commit}") if s["context"] == STATUS_CONTEXT]
        return max(statuses, key=lambda status: status["id"])["status"]

    def read(self, path, branch="main"):
        return base64.b64decode(self.api("GET", f"contents/{PATH}/{path}?ref={branch}")["content"]).decode()

    def edit(self, path, change, branch="main"):
        """As a person would, in a commit of their own."""
        sha = self.api("GET", f"contents/{PATH}/{path}?ref={branch}")["sha"]
        content = base64.b64encode(change(self.read(path, branch)).encode()).decode()
        commit = self.api("PUT", f"contents/{PATH}/{path}", sha=sha, content=content, branch=branch)[
            "commit"
        ]["sha"]
        for pull in opened().filter(branch=branch):
            eventually(
                lambda pull=pull: self.api("GET", f"pulls/{pull.number}")["head"]["sha"] == commit, "Gitea"
            )
        return commit

    def only(self, batch):
        (adoption,) = self.batcher.items(batch)
        return adoption
