"""Times a batch from its request to its open pull request, on `serve` and a real Gitea.

    python -m bench.pull_request [--size 1000]

For the ratio, the same files are then committed, pushed and proposed with `git` and one call to the forge.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from adoptui.sandbox.gitea import Gitea
from bench.rig import rig_with_gitea
from tests.support.waiting import eventually

TARGET_SECONDS = 60


def by_hand(gitea: Gitea, url: str, branch: str, folder: Path) -> float:
    def git(*arguments: str) -> None:
        identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.com")
        subprocess.run(["git", "-C", str(folder), *identity, *arguments], check=True, capture_output=True)

    folder.mkdir()
    git("clone", "--branch", branch, url, ".")
    git("reset", "origin/main")
    started = time.perf_counter()
    git("add", ".")
    git("commit", "--message", "By hand")
    git("push", url.replace("://", f"://{gitea.user}:{gitea.token}@"), "HEAD:refs/heads/by-hand")
    gitea.api("POST", f"repos/{gitea.user}/bench/pulls", head="by-hand", base="main", title="By hand")
    return time.perf_counter() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1000)
    size = parser.parse_args().size
    with rig_with_gitea() as site:
        api, gitea, url = site.api, site.gitea, site.api.get("repositories/bench/")["url"]
        assert gitea
        request = site.stock("proposed", size) | {"delivery": "gitops"}

        started = time.perf_counter()
        api.post("batches/", request, expect=202)
        (pull,) = eventually(lambda: api.get("pull-requests/")["results"], "the pull request", seconds=600)
        ours = time.perf_counter() - started
        assert len(pull["adoptions"]) == size
        theirs = by_hand(gitea, url, pull["branch"], site.folder / "by-hand")
    print(f"{size} resources: adoptui {ours:.1f} s (target: under {TARGET_SECONDS}), git {theirs:.1f} s")
    print(f"That is {ours / theirs:.1f} times as long, with the preflight and the files")
    return int(ours >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
