"""A real PostgreSQL and Redis on loopback. Start them on the main thread: they end with their starter."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from adoptui.core import processes
from adoptui.sandbox.server import LOOPBACK, Server, free_ports, is_listening
from tests.support.programs import program
from tests.support.waiting import eventually

PASSWORD = "the-database-password"


class Postgres:
    def __init__(self):
        self.bin = program("postgres").parent
        (self.port,) = free_ports(1)
        self._user = {"user": pwd.getpwnam("nobody").pw_uid} if os.geteuid() == 0 else {}

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="adoptui-postgres-"))  # pytest's are closed to others
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, **self._user)
        options = ["--auth=scram-sha-256", "--pwfile=password", "--username=postgres", "--encoding=UTF8"]
        command = [self.bin / "initdb", *options, "--no-sync", "data"]
        subprocess.run(command, cwd=self._folder, env={}, check=True, stdout=subprocess.DEVNULL, **self._user)
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        command = [self.bin / "postgres", "-D", "data", "-F", "-h", LOOPBACK, "-p", str(self.port), "-k", ""]
        log = self._folder / "log"
        with log.open("ab") as output:
            self._process = processes.spawn(command, cwd=self._folder, env={}, stderr=output, **self._user)
        eventually(self._answers, log.read_text)

    def stop(self):
        self._process.send_signal(signal.SIGINT)  # SIGTERM would wait for the clients
        self._process.wait(60)

    def url(self, database="postgres", user="postgres"):
        return f"postgres://{user}:{PASSWORD}@{LOOPBACK}:{self.port}/{database}"

    def new_database(self, template="template0"):
        """Its name."""
        name = f"adoptui_{uuid.uuid4().hex[:8]}"
        sql(self.url(), f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def _answers(self):
        try:
            return sql(self.url(), "SELECT 1")
        except psycopg.OperationalError:
            return False


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Redis:
    def __init__(self, folder):
        (self.port,) = free_ports(1)
        self.url = f"redis://:the-broker-password@{LOOPBACK}:{self.port}/0"
        options = ["--bind", LOOPBACK, "--port", str(self.port), "--requirepass", "the-broker-password"]
        self._server = Server("redis", [program("redis-server"), *options, "--save", ""], folder, env={})

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self._server.start()
        self._server.wait_until(lambda: is_listening(self.port))

    def stop(self):
        self._server.stop()
