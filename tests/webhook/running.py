"""`adoptui webhook` in its own process, and its registration with the sandbox's API server."""

import os
from contextlib import contextmanager

import requests

from adoptui.mechanisms import to_yaml
from adoptui.sandbox.certificates import write_certificate
from tests.admission.manifests import ack
from tests.support.served import Served
from tests.support.tools import adoptui
from tests.support.waiting import eventually


class RunningWebhook(Served):
    def __init__(self, folder):
        self.certificate, self.key = folder / "tls.crt", folder / "tls.key"
        write_certificate(self.certificate, self.key)
        command = ["webhook", "--tls-cert", self.certificate, "--tls-key", self.key]
        super().__init__(folder, os.environ, command=command)

    def request(self, method, path, *, trusting=None, **options):
        return requests.request(
            method, self.url + path, verify=trusting or self.certificate, timeout=30, **options
        )


@contextmanager
def registered(kubectl, url, certificate):
    configuration = adoptui("webhook-config", "--url", url, "--ca-file", certificate).stdout
    created = kubectl("create", "-f", "-", text=configuration)
    assert (created.returncode, created.stderr) == (0, "")

    def probe():
        """What each of the two webhooks would object to, or be unreachable for."""
        return kubectl(
            "create",
            "--dry-run=server",
            "-f",
            "-",
            text=to_yaml(ack(name="probe", fields={"Name": "a", "b": "c"})),
        ).stderr

    try:
        eventually(
            lambda: "failed calling" in (said := probe()) or ("It is now" in said and "denied" in said), probe
        )
        yield
    finally:
        kubectl("delete", "-f", "-", text=configuration)
        eventually(lambda: not probe(), probe)
