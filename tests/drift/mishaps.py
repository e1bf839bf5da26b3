"""Faults for adoptui to notice."""

from botocore.exceptions import ClientError

from adoptui.aws.connection import Connection
from adoptui.aws.errors import explain
from adoptui.mechanisms.control.ack import AckControl


def failing(monkeypatch, operation, code):
    """For adoptui alone: the simulated controllers have a connection of another class."""
    pages = Connection.pages

    def fail(connection, request, *patience):
        if request.operation == operation and type(connection) is Connection:
            raise explain(ClientError({"Error": {"Code": code}}, operation), request.action, request.region)
        return pages(connection, request, *patience)

    monkeypatch.setattr(Connection, "pages", fail)


def spoiling_the_spec(monkeypatch, **values):
    """As a controller would that misreads a setting, in a way that no check before the handover sees."""
    patch = AckControl.patch

    def spoil(control, obj, state, **options):
        return patch(control, obj, state and state | values, **options)

    monkeypatch.setattr(AckControl, "patch", spoil)
