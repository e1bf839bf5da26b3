"""A team that wrote its own CRs, and attaches them."""

from adoptui.adoptions.attach import job
from adoptui.adoptions.attach.services import attach
from adoptui.adoptions.models import Adoption, Attachment
from adoptui.inventory.models import Resource
from adoptui.inventory.resolve import Source, resolve
from tests.attach.crs import ack_queue, crossplane_queue, path_of, written
from tests.sandbox.scratch import REGION


class Attacher:
    def __init__(self, promoter):
        self.promoter, self.kube, self.namespace = promoter, promoter.kube, promoter.adopter.namespace

    def scanned(self, thing):
        source = Source(account="shop", region=REGION, type=thing.type, identifier=thing.identifier)
        return resolve(source).stored()

    def ack(self, thing, **options):
        return written(self.kube, ack_queue(thing.identifier, self.namespace, **options))

    def crossplane(self, thing, policies, **options):
        return written(self.kube, crossplane_queue(thing.identifier, self.namespace, policies, **options))

    def live(self, obj):
        return self.kube.get(path_of(obj))

    def run(self, actor=None, **options):
        attachment = attach(cluster=self.promoter.cluster, actor=actor or self.promoter.actor, **options)
        job.advance(attachment.pk)
        return Attachment.objects.get(pk=attachment.pk)

    def outcomes(self, attachment):
        assert attachment.state == "done", attachment.diagnosis
        return {r.name: r.error["code"] if r.error else r.outcome for r in attachment.results.all()}

    def one(self, **options):
        """The one adoption that an attachment makes, once its jobs have run."""
        (result,) = self.run(**options).results.all()
        assert result.error is None
        return self.promoter.until(result.adoption, state="adopted", due_at=None)

    def lose_the_database(self):
        Adoption.objects.all().delete()
        Resource.objects.all().delete()
