import gc
import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from adoptui.adoptions.status.evaluate import follow_inventory
from adoptui.core import processes
from adoptui.inventory.models import Scan
from adoptui.inventory.scans import run_scan


class Command(BaseCommand):
    help = "Carry out a scan that a worker has claimed. The worker runs this; you do not need to."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("scan", type=int)

    def handle(self, *args: Any, scan: int, **options: Any) -> None:
        processes.give_way()
        gc.set_threshold(100_000, 20, 20)  # botocore's models are many objects and no garbage
        for claimed in Scan.objects.filter(pk=scan, finished_at=None, lease_token__isnull=False):
            run_scan(claimed, follow_inventory, may_fork=threading.active_count() == 1)
        gc.freeze()  # or leaving takes seconds
