"""Registering repositories, and giving a cluster its folder in one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone

from adoptui.adoptions.models import Adoption
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.clusters.models import Cluster
from adoptui.clusters.services import update_cluster
from adoptui.core.http import is_confidential
from adoptui.core.problems import Conflict, Problem, Refused
from adoptui.git.errors import GitError
from adoptui.git.forges import FORGES
from adoptui.manifests.files import is_inside
from adoptui.repositories import outcomes, statuses
from adoptui.repositories.job import clone_of
from adoptui.repositories.models import Folder, Placement, Repository

MAX_LENGTH = 500
URL = re.compile(r"https?://[\w.-]+(:\d{1,5})?(/[\w.~%+-]+)*/?", re.ASCII)
BRANCH = re.compile(r"(?!.*(\.\.|\.lock(/|$)|\.$))\w[\w.+-]*(/\w[\w.+-]*)*")


def add_repository(
    *, actor: Actor, name: str, url: str, forge: str, branch: str = "", api_url: str = ""
) -> Repository:
    """The token is tried first."""
    repository = Repository(name=name, url=url, branch=branch or "main", forge=forge, api_url=api_url)
    if errors := [*Repository.name_errors(name), *_errors(repository)]:
        raise Refused(*errors)
    for other in Repository.objects.exclude(name=name):
        if other.token_variable == repository.token_variable:
            message = f"It would share {other.token_variable} with {other}. Choose a different name."
            raise Conflict(Problem("name_taken", "name", message))
    check_repository(repository)
    repository.register(actor)
    return repository


def check_repository(repository: Repository) -> None:
    """Raises Refused unless the token can push and the branch is there."""
    try:
        repository.connect().check()
        has_branch = clone_of(repository).head_of(repository.branch)
    except GitError as error:
        raise Refused(Problem(error.code, "url", f"{error.message} {error.fix}".strip())) from error
    if not has_branch:
        message = f'The repository has no branch "{repository.branch}". Create it, or name another.'
        raise Refused(Problem("not_found", "branch", message))
    Folder.objects.filter(repository=repository.pk or 0).update(due_at=timezone.now())


def configure_cluster(
    *, actor: Actor, cluster: Cluster, repository: str | None = None, path: str | None = None, **rest: Any
) -> None:
    """`update_cluster`, with its folder. None keeps a value, and an empty repository ends pull requests."""
    old = Folder.objects.filter(cluster=cluster).select_related("repository").first()
    before = {"repository": old.repository.name, "path": old.path} if old else {}
    name = before.get("repository", "") if repository is None else repository
    if path and not name and repository is None:
        raise Refused(Problem("required", "repository", "Choose the repository that this path is in."))
    path = before.get("path", cluster.name) if path is None else path.strip().removeprefix("./").strip("/")
    path = "" if path == "." else path
    after = {"repository": name, "path": path} if name else {}
    new = _new_folder(cluster, Repository.named(name), path) if name else None
    update_cluster(actor=actor, cluster=cluster, **rest)
    if before == after:
        return
    if old:
        _close_pull_requests(old)
    with transaction.atomic():
        Folder.objects.filter(cluster=cluster).delete()
        Placement.objects.filter(adoption__cluster=cluster).delete()
        cluster.pull_requests.filter(number=None).delete()
        cluster.pull_requests.filter(ended_at=None).update(state="closed", ended_at=timezone.now())
        told = Adoption.objects.filter(cluster=cluster, git_status__isnull=False)
        statuses.clear(list(told.values_list("pk", flat=True)))
        if new:
            new.save()
        record(actor, "cluster.changed", f"cluster {cluster.name}", before=before, after=after)
    cluster.refresh_from_db()


def _new_folder(cluster: Cluster, repository: Repository, path: str) -> Folder:
    if path and not (is_inside(path) and len(path) <= MAX_LENGTH):
        raise Refused(
            Problem(
                "invalid_value", "path", "Name a folder within the repository, such as clusters/prod/aws."
            )
        )
    for other in repository.folders.exclude(cluster=cluster).select_related("cluster"):
        shorter, longer = sorted(f"/{one}/".replace("//", "/") for one in (path, other.path))
        if longer.startswith(shorter):
            message = f"This overlaps the folder of the cluster {other.cluster}. Give each its own."
            raise Conflict(Problem("in_use", "path", message))
    return Folder(cluster=cluster, repository=repository, path=path, due_at=timezone.now())


def _close_pull_requests(folder: Folder) -> None:
    """A forge that is gone for good must not keep a cluster from moving to another."""
    with suppress(GitError):
        for pull in folder.cluster.pull_requests.filter(ended_at=None).exclude(number=None):
            outcomes.withdraw(pull, folder.repository.connect())


def _errors(repository: Repository) -> Iterator[Problem]:
    if repository.forge not in FORGES:
        yield Problem("invalid_value", "forge", f"Use {', '.join(FORGES)}. Forgejo counts as gitea.")
    if not (BRANCH.fullmatch(repository.branch) and len(repository.branch) <= MAX_LENGTH):
        yield Problem(
            "invalid_value", "branch", "Name the branch that Flux or Argo CD follows, such as main."
        )
    urls = {"url": repository.url} | ({"api_url": repository.api_url} if repository.api_url else {})
    if faulty := [name for name, url in urls.items() if not _is_plain_https(url)]:
        message = "Use an https:// address, with no user name, token or query in it."
        yield from (Problem("invalid_value", name, message) for name in faulty)
        return
    host = urlsplit(repository.url).hostname
    if urlsplit(repository.url).path.strip("/").count("/") < 1:
        yield Problem("invalid_value", "url", "Use the clone URL, such as https://github.com/OWNER/NAME.git.")
    if repository.api_url and urlsplit(repository.api_url).hostname not in (host, f"api.{host}"):
        yield Problem(
            "invalid_value", "api_url", f"The token goes only to {host} and api.{host}. Use one of those."
        )


def _is_plain_https(url: str) -> bool:
    return len(url) <= MAX_LENGTH and bool(URL.fullmatch(url)) and is_confidential(url)
