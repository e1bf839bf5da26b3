"""A real Gitea on loopback, with one user, for the demo and the tests."""

import base64
import os
import pwd
import secrets
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from http import HTTPStatus
from pathlib import Path
from typing import Any

import requests

from adoptui.sandbox.binaries import find_binary
from adoptui.sandbox.errors import SandboxError
from adoptui.sandbox.server import LOOPBACK, START_SECONDS, Server, free_ports, is_listening

TIMEOUT_SECONDS = 60
SETTINGS = """\
APP_NAME = Gitea in adoptui's sandbox
WORK_PATH = {folder}
[server]
HTTP_ADDR = {host}
HTTP_PORT = {port}
ROOT_URL = {url}/
DISABLE_SSH = true
OFFLINE_MODE = true
GRACEFUL_HAMMER_TIME = 0s
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[service]
DISABLE_REGISTRATION = true
[repository]
DISABLE_MIGRATIONS = true
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[oauth2]
ENABLED = false
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea:
    """Its data lasts as long as the `with` block. `stop` and `start` keep it, and the port."""

    user = "platform"

    def __init__(self) -> None:
        [self._port] = free_ports(1)
        self.url = f"http://{LOOPBACK}:{self._port}"
        self.password = secrets.token_urlsafe(12)
        self.token = ""
        self._token_ids: dict[str, int] = {}

    def __enter__(self) -> "Gitea":
        with ExitStack() as cleanup:
            # Not in a folder of the caller's, which the user that runs Gitea may be unable to enter.
            folder = Path(tempfile.mkdtemp(prefix="adoptui-gitea-"))
            cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
            self._install(folder)
            cleanup.callback(self.stop)
            self.start()
            self._add_user()
            self.token = self.new_token()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def start(self) -> None:
        self.server.start()
        self.server.wait_until(lambda: is_listening(self._port))

    def stop(self) -> None:
        self.server.stop()

    def api(self, method: str, path: str, /, **body: Any) -> Any:
        """Call `/api/v1/PATH` as the user, whichever tokens were revoked. Returns the reply's JSON."""
        reply = self._request(method, path, body)
        if not reply.ok:
            raise SandboxError(f"Gitea answered {reply.status_code} to {method} {path}: {reply.text}")
        return reply.json() if reply.content else None

    def create_repository(self, name: str, files: Mapping[str, str]) -> str:
        """A public one, with these files on `main`, or else a README. Returns its clone URL."""
        created = self.api("POST", "user/repos", name=name, default_branch="main", auto_init=not files)
        if files:
            changes = [
                {"operation": "create", "path": path, "content": base64.b64encode(text.encode()).decode()}
                for path, text in files.items()
            ]
            self.api("POST", f"repos/{self.user}/{name}/contents", message="Start", files=changes)
        return str(created["clone_url"])

    def merge(self, repository: str, number: int, style: str = "merge") -> None:
        """The other styles are `squash`, `rebase`, `rebase-merge` and `fast-forward-only`."""
        path = f"repos/{self.user}/{repository}/pulls/{number}/merge"
        deadline = time.monotonic() + START_SECONDS
        while not (reply := self._request("POST", path, {"Do": style})).ok:
            checking = reply.status_code == HTTPStatus.METHOD_NOT_ALLOWED and "try again" in reply.text
            if not checking or time.monotonic() > deadline:
                raise SandboxError(f"Gitea would not merge {repository}#{number}: {reply.text}")
            time.sleep(0.2)

    def close(self, repository: str, number: int) -> None:
        self.api("PATCH", f"repos/{self.user}/{repository}/pulls/{number}", state="closed")

    def new_token(self, scopes: Sequence[str] = ("write:repository",)) -> str:
        created = self.api("POST", f"users/{self.user}/tokens", name=secrets.token_hex(4), scopes=scopes)
        self._token_ids[created["sha1"]] = created["id"]
        return str(created["sha1"])

    def revoke_token(self, token: str = "") -> None:
        """By default, `self.token`."""
        self.api("DELETE", f"users/{self.user}/tokens/{self._token_ids.pop(token or self.token)}")

    def _request(self, method: str, path: str, body: Mapping[str, Any]) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = False
            return session.request(
                method,
                f"{self.url}/api/v1/{path.lstrip('/')}",
                json=body or None,
                auth=(self.user, self.password),
                timeout=TIMEOUT_SECONDS,
            )

    def _install(self, folder: Path) -> None:
        binary, settings = find_binary("gitea"), folder / "app.ini"
        settings.write_text(SETTINGS.format(folder=folder, host=LOOPBACK, port=self._port, url=self.url))
        path = os.pathsep.join([os.environ.get("PATH", os.defpath), str(binary.parent)])  # it needs git
        self._env = {"PATH": path, "HOME": str(folder)}
        self._identity: dict[str, Any] = {}
        if os.geteuid() == 0:  # Gitea refuses to run as root, and nobody else can enter root's cache
            nobody = pwd.getpwnam("nobody")
            self._identity = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            binary = Path(shutil.copy(binary, folder))
            for owned in (settings, folder):
                os.chown(owned, nobody.pw_uid, nobody.pw_gid)
        self._env["USER"] = pwd.getpwuid(folder.stat().st_uid).pw_name
        self._command = [str(binary), f"--config={settings}", f"--work-path={folder}"]
        self.server = Server("gitea", [*self._command, "web"], folder, self._env, **self._identity)

    def _add_user(self) -> None:
        details = [
            f"--username={self.user}",
            f"--email={self.user}@example.com",
            f"--password={self.password}",
        ]
        added = subprocess.run(
            [*self._command, "admin", "user", "create", "--admin", "--must-change-password=false", *details],
            cwd=self.server.log.parent,
            env=self._env,
            capture_output=True,
            text=True,
            **self._identity,
        )
        if added.returncode:
            raise SandboxError(f"Gitea could not add its user: {added.stdout}{added.stderr}")
