"""What the collections have in common."""

from http import HTTPStatus
from typing import Any, NoReturn

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet, ReadOnlyModelViewSet

from adoptui.api.errors import not_found
from adoptui.audit.actors import Actor
from adoptui.audit.registration import NAME


class Lookup(GenericViewSet[Any]):
    @property
    def actor(self) -> Actor:
        return Actor.of(self.request)

    def get_object(self) -> Any:
        try:
            return super().get_object()
        except Http404 as error:
            noun, key = self.get_queryset().model._meta.verbose_name, self.lookup_field
            message = f'No {noun} has the {key} "{self.kwargs[key]}". Pick one from the list.'
            raise not_found(message, key) from error


class Collection(Lookup, ReadOnlyModelViewSet[Any]):
    def reply(self, row: Any, status: HTTPStatus = HTTPStatus.OK) -> Response:
        return Response(self.get_serializer(row).data, status)


class ById(Collection):
    lookup_field = "id"


class ByName(Collection):
    lookup_field = "name"
    lookup_value_regex = NAME.pattern

    def destroy(self, request: Request, name: str) -> Response:
        """Forget it, with its ended adoptions. Refused while it has others."""
        self.get_object().unregister(self.actor)
        return Response(status=HTTPStatus.NO_CONTENT)


@extend_schema(exclude=True)
class NoSuchRoute(APIView):
    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> NoReturn:
        fix = "" if request.path.endswith("/") else ' Every route ends with "/".'
        raise not_found(f"There is no such route.{fix} /api/v1/docs/ lists them all.")

    options = http_method_not_allowed
