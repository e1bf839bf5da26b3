from django.apps import AppConfig
from django.db.models.signals import pre_delete


class RulesConfig(AppConfig):
    name = "adoptui.rules"

    def ready(self) -> None:
        from adoptui.clusters.models import Cluster
        from adoptui.inventory.models import Account
        from adoptui.inventory.scans import finished
        from adoptui.rules import given_up, worker

        finished.connect(worker.make_all_due)
        pre_delete.connect(given_up.keep_of_account, Account)
        pre_delete.connect(given_up.keep_of_cluster, Cluster)
