"""The product as a user runs it: `serve` in its own process, reached over HTTP."""

import re
import subprocess
import sys
from pathlib import Path

import requests

from adoptui.core import processes
from tests.support.waiting import eventually

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]


class Api:
    def __init__(self, url, token):
        self.url = f"{url}api/v1/"
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, **options):
        return self.session.request(method, self.url + path, timeout=60, **options)

    def get(self, path, **query):
        response = self.request("GET", path, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, body=None, *, expect):
        response = self.request("POST", path, json=body)
        assert response.status_code == expect, response.text
        return response.json()


class Served:
    def __init__(self, folder, environment, *, program=MANAGE, command=("serve",)):
        self.folder, self.program, self.command = folder, program, command
        self.environment = {**environment, "ADOPTUI_DATA_DIR": str(folder / "data")}
        self.log = folder / "serve.log"

    def __enter__(self):
        with self.log.open("wb") as log:
            self.process = processes.spawn(
                [*self.program, *self.command, "--bind", "127.0.0.1:0"],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            self.url = eventually(self._announced_url, self.log.read_text, seconds=240)
        except BaseException:
            processes.stop(self.process)
            raise
        sign_in = re.search(r"Sign in as (\S+) with the password (\S+)", self.log.read_text())
        self.username, self.password = sign_in.groups() if sign_in else (None, None)
        return self

    def __exit__(self, *exception):
        processes.stop(self.process, grace_seconds=30)

    def run(self, *arguments):
        return subprocess.run(
            [*self.program, *arguments], env=self.environment, cwd=self.folder, capture_output=True, text=True
        )

    def api(self, user="automation", role="admin"):
        return Api(self.url, self.token(user, role))

    def token(self, user, role):
        issued = self.run("token", user, "--role", role)
        assert issued.returncode == 0, issued.stderr
        return issued.stdout.strip()

    def signed_in(self):
        """A session of the first admin's."""
        browser, form = requests.Session(), {"username": self.username, "password": self.password}
        browser.get(f"{self.url}login/")
        reply = browser.post(
            f"{self.url}login/", form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        )
        assert reply.url == self.url, reply.text
        return browser

    def logged(self):
        return self.log.read_text()

    def _announced_url(self):
        assert self.process.poll() is None, self.log.read_text()
        announced = re.search(r"running at (http\S+)", self.log.read_text())
        return announced and announced[1]
