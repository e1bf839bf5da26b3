"""A bare clone, driven by the `git` program. It is only a cache, and nothing is ever checked out."""

import os
import subprocess
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path, PurePosixPath

from adoptui.git.errors import GitError

TIMEOUT_SECONDS = 600
COMMITTER = "adoptui <adoptui@localhost>"
REGULAR = (b"100644", b"100755")
# No other variable reaches Git: some would make it log the token, or send it elsewhere.
PASSED_ON = ["PATH", "TMPDIR", "SYSTEMROOT", "GIT_SSL_CAINFO", "SSL_CERT_FILE", "SSL_CERT_DIR"]
PASSED_ON += ["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"]
FAILURES = (
    (
        ("could not read username", "authentication failed", "error: 401"),
        "git_token_rejected",
        "Renew the token.",
    ),
    (
        ("error: 403", "hook declined", "denied"),
        "git_forbidden",
        "Let the token push to branches under adoptui/.",
    ),
    (("error: 429",), "forge_rate_limited", ""),
    (("couldn't find remote ref",), "branch_not_found", "Create the branch, or name another one."),
    (("not found", "error: 30"), "repository_not_found", "Check the repository's URL."),
    (("unable to access", "hung up", "early eof"), "forge_unreachable", "Check the forge and the way to it."),
)


class Clone:
    """Whatever fails raises GitError."""

    def __init__(self, folder: Path, url: str, user: str, token: str) -> None:
        self._folder, self._url = folder, url
        credentials = b64encode(f"{user}:{token}".encode()).decode()
        settings = {
            f"http.{url}.extraHeader": f"Authorization: Basic {credentials}",
            "http.followRedirects": "false",
            "http.lowSpeedLimit": "1",
            "http.lowSpeedTime": "60",
            "gc.autoDetach": "false",
        }
        self._env = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        self._env |= {"GIT_DIR": str(folder), "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"}
        self._env |= {"GIT_LITERAL_PATHSPECS": "1", "GIT_CONFIG_COUNT": str(len(settings)), "LC_ALL": "C"}
        for at, (key, value) in enumerate(settings.items()):  # not on the command line, which others can see
            self._env |= {f"GIT_CONFIG_KEY_{at}": key, f"GIT_CONFIG_VALUE_{at}": value}

    def open(self) -> None:
        """For the one job that may use the folder. A killed one may have left locks behind."""
        self._folder.mkdir(parents=True, exist_ok=True)
        for lock in (*self._folder.glob("*.lock"), *self._folder.glob("refs/**/*.lock")):
            lock.unlink()
        self._git("init", "--bare", "--quiet", "--template=")

    def head_of(self, branch: str) -> str:
        """On the forge. Empty if it has no such branch."""
        lines = self._text("ls-remote", "--", self._url, f"refs/heads/{branch}").splitlines()
        return next((line.split()[0] for line in lines if line.split()[1] == f"refs/heads/{branch}"), "")

    def fetch(self, branch: str, name: str) -> str:
        """Its head, which is kept under that name."""
        self._git("fetch", "--quiet", "--no-tags", "--", self._url, f"+refs/heads/{branch}:refs/heads/{name}")
        return self._text("rev-parse", f"refs/heads/{name}")

    def version_of(self, commit: str, folder: str) -> str:
        """Changes whenever anything in the folder does."""
        return self._text("ls-tree", commit, "--", folder or ".")

    def read(self, commit: str, folder: str, is_wanted: Callable[[str], bool]) -> dict[str, bytes | None]:
        """Each path within the folder. Links, submodules and files that are not wanted give None."""
        for above in (folder, *map(str, PurePosixPath(folder).parents[:-1])) if folder else ():
            if any(mode != b"040000" for mode, _, _ in self._entries(commit, "--", above)):
                message = f"{above} is a file, a link or a submodule in the repository, and no folder."
                raise GitError("git_conflict", message, "Give the cluster another path.")
        prefix = f"{folder}/" if folder else ""
        entries = list(self._entries("-r", commit, "--", prefix or "."))
        wanted = {path: blob for mode, blob, path in entries if mode in REGULAR and is_wanted(path)}
        reply = BytesIO(self._git("cat-file", "--batch", stdin=b"".join(b + b"\n" for b in wanted.values())))
        data = {path: reply.read(int(reply.readline().split()[2]) + 1)[:-1] for path in wanted}
        return {path.removeprefix(prefix): data.get(path) for _, _, path in entries}

    def commit(
        self, parents: Sequence[str], folder: str, writes: Mapping[str, bytes | None], message: str
    ) -> str:
        """The tree is the first parent's, with these writes. None deletes a file."""
        prefix = f"{folder}/" if folder else ""
        modes = {path: mode for mode, _, path in self._entries("-r", parents[0], "--", prefix or ".")}
        stream = [f"commit refs/heads/draft\ncommitter {COMMITTER} now\n".encode(), _data(message.encode())]
        stream += [f"{'merge' if at else 'from'} {parent}\n".encode() for at, parent in enumerate(parents)]
        for path, data in writes.items():
            quoted = b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(prefix + path))
            mode = modes.get(prefix + path, REGULAR[0])
            stream += [
                b"D %s\n" % quoted if data is None else b"M %s inline %s\n%s" % (mode, quoted, _data(data))
            ]
        self._git("fast-import", "--quiet", "--force", "--date-format=now", stdin=b"".join(stream))
        return self._text("rev-parse", "refs/heads/draft")

    def commits_since(self, base: str, head: str) -> list[str]:
        """Newest first."""
        return self._text("rev-list", "--topo-order", f"{base}..{head}").split()

    def merge(self, theirs: str, ours: str, message: str) -> str | None:
        """None if they conflict."""
        done = self._run("merge-tree", "--write-tree", theirs, ours)
        if done.returncode == 1 and done.stdout:
            return None
        tree = self._checked(done).decode().strip()
        name, _, address = COMMITTER.partition(" ")
        identity = ("-c", f"user.name={name}", "-c", f"user.email={address}")
        return self._text(*identity, "commit-tree", "-p", theirs, "-p", ours, "-m", message, tree)

    def push(self, commit: str, branch: str, expected: str) -> None:
        """Only while the branch is still at `expected`, or absent if that is empty. No commit deletes it."""
        lease = f"--force-with-lease=refs/heads/{branch}:{expected}"
        self._git("push", "--quiet", lease, "--", self._url, f"{commit}:refs/heads/{branch}")

    def _entries(self, *arguments: str) -> Iterator[tuple[bytes, bytes, str]]:
        for entry in filter(None, self._git("ls-tree", "-z", *arguments).split(b"\0")):
            facts, _, path = entry.partition(b"\t")
            mode, _, blob = facts.split()
            yield mode, blob, os.fsdecode(path)

    def _text(self, *arguments: str) -> str:
        return self._git(*arguments).decode(errors="replace").strip()

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return self._checked(self._run(*arguments, stdin=stdin))

    def _run(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                ["git", *arguments], input=stdin, env=self._env, capture_output=True, timeout=TIMEOUT_SECONDS
            )
        except FileNotFoundError as error:
            raise GitError(
                "git_failed", "The git program is missing.", "Install Git 2.38 or later."
            ) from error
        except subprocess.TimeoutExpired as error:
            raise GitError(
                "forge_unreachable", "Git gave up waiting for the forge.", "Check the forge."
            ) from error

    def _checked(self, done: subprocess.CompletedProcess[bytes]) -> bytes:
        if not done.returncode:
            return done.stdout
        words = " ".join(done.stderr.decode(errors="replace").split())[-400:]
        known = ((code, fix) for signs, code, fix in FAILURES if any(sign in words.lower() for sign in signs))
        code, fix = next(known, ("git_failed", ""))
        raise GitError(code, f"Git failed: {words}", fix)


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)
