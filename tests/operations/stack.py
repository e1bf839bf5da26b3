"""web, worker, scheduler and watcher as separate processes, each with its own data folder, as in pods."""

import subprocess
from contextlib import ExitStack, suppress

from tests.operations.installation import Installation, Part
from tests.support.served import Api
from tests.support.waiting import eventually

ONE_OF_EACH = ("web", "worker", "scheduler", "watcher")


def shared_settings(database_url, redis):
    return {
        "DATABASE_URL": database_url,
        "CELERY_BROKER_URL": redis.url,
        "ADOPTUI_SECRET_KEY": "the-shared-secret-key",
    }


class Stack:
    def __init__(self, folder, variables, commands=ONE_OF_EACH):
        self.database_url, self.parts, self.all = variables["DATABASE_URL"], {}, []
        self._folder, self._variables, self._commands = folder, variables, commands

    def __enter__(self):
        with ExitStack() as self._exits:
            for command in self._commands:  # together, on an empty database
                self.start(command)
            self.wait_until_healthy()
            self._exits = self._exits.pop_all()
        return self

    def __exit__(self, *exception):
        for part in self.all:  # together, which is quicker
            part.process.terminate()
        for part in self.all:
            with suppress(subprocess.TimeoutExpired):
                part.process.wait(30)
        self._exits.close()

    def start(self, command):
        self.installation = Installation(self._folder / str(len(self.all)), **self._variables)
        self.all.append(self._exits.enter_context(Part(self.installation, command)))
        self.parts.setdefault(command, []).append(self.all[-1])

    def replace(self, part):
        """As Kubernetes does with a pod that was killed."""
        part.process.kill()
        part.process.wait()
        self.parts[part.command].remove(part)
        self.start(part.command)

    def wait_until_healthy(self):
        running = [part for parts in self.parts.values() for part in parts]
        eventually(lambda: all(part.is_healthy() for part in running), "every part", seconds=240)

    def run(self, *arguments):
        return self.installation.run(*arguments)

    def apis(self, user, role="admin"):
        token = self.installation.ok("token", user, "--role", role).strip()
        return [Api(web.url, token) for web in self.parts["web"]]

    def api(self, user="automation", role="admin"):
        return self.apis(user, role)[0]

    def leaders(self):
        return [part for part in self.parts["watcher"] if "is the leader" in part.log.read_text()]

    def logged(self):
        return "".join(part.log.read_text() for part in self.all)
