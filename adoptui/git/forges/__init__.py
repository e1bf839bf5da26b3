"""Pull requests and commit statuses, on each forge that adoptui knows."""

from adoptui.git.forges.base import STATUS_CONTEXT, Forge, Proposal
from adoptui.git.forges.gitea import Gitea
from adoptui.git.forges.github import GitHub
from adoptui.git.forges.gitlab import GitLab

FORGES: dict[str, type[Forge]] = {"github": GitHub, "gitlab": GitLab, "gitea": Gitea}

__all__ = ["FORGES", "STATUS_CONTEXT", "Forge", "Proposal"]
