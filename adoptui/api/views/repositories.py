from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.api.serializers.repositories import NewRepository, PullRequestSerializer, RepositorySerializer
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ById, ByName
from adoptui.repositories.filters import PullRequestFilter
from adoptui.repositories.models import Repository, opened
from adoptui.repositories.services import add_repository, check_repository


class Repositories(ByName):
    """The Git repositories in which adoptui opens pull requests."""

    queryset = Repository.objects.all()
    serializer_class = RepositorySerializer

    @extend_schema(request=NewRepository, responses={201: RepositorySerializer})
    def create(self, request: Request) -> Response:
        """Try the token and the branch, and register the repository."""
        return self.reply(add_repository(actor=self.actor, **NewRepository.read(request)), HTTPStatus.CREATED)

    @extend_schema(request=None, responses={200: RepositorySerializer, 400: Errors})
    @action(methods=["post"], detail=True)
    def check(self, request: Request, name: str) -> Response:
        """Try the token and the branch again. If they work, its pull requests are looked at right away."""
        check_repository(repository := self.get_object())
        return self.reply(repository)


class PullRequests(ById):
    """The pull requests that adoptui has opened, newest first."""

    queryset = opened()
    serializer_class = PullRequestSerializer
    filterset_class = PullRequestFilter
