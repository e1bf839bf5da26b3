"""Reads the settings of a resource that has just been found."""

import re
from typing import Any

from adoptui.aws.connection import Connection
from adoptui.aws.errors import AwsError, is_not_offered
from adoptui.aws.lookups import find_again
from adoptui.aws.normalising import normalised, normalised_tags
from adoptui.aws.reader import Reader, as_aws_error
from adoptui.aws.search import Described
from adoptui.aws.sessions import INTERACTIVE
from adoptui.catalog import AwsResource, ResourceType, get_type
from adoptui.catalog.configuration import TAGS, WHOLE, Configuration, Settings, Unread
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.reading import Context
from adoptui.catalog.schema import Call
from adoptui.catalog.settings_schema import Read, settings_of

TAG_FIELD = re.compile(r"tag(s|list|set)", re.IGNORECASE)
NOT_DECRYPTED = AwsError(
    "access_denied",
    "AWS could not decrypt a setting. Allow kms:Decrypt on its key for the role that adoptui uses.",
    "kms:Decrypt",
)


def read_configuration(connection: Connection, resource: AwsResource, key: bytes) -> Configuration | None:
    """None if the resource is gone. Raises AwsError if it cannot even be found. `key` is for the digests."""
    found = find_again(connection, resource)
    return configuration_of(found, reader_for(connection, found), key) if found else None


def reader_for(connection: Connection, found: Described) -> Reader:
    return Reader(connection, connection.known_caller(), found.region, INTERACTIVE)


def configuration_of(found: Described, reader: Reader, key: bytes) -> Configuration | None:
    """None if the resource has vanished since. A read that fails is in `unread`, and is never raised."""
    rtype, tags, unread = get_type(found.resource.type), found.resource.tags, list[Unread]()
    try:
        if (replies := _replies(rtype, reader, found.context, unread)) is None:
            return None
        settings = normalised(rtype, replies, key)
    except Exception as error:
        call = settings_of(rtype).describing_call(rtype) or rtype.list
        settings, unread = {}, [_unread(WHOLE, as_aws_error(error, rtype, call, reader.region))]
    if found.tag_error:
        unread.append(_unread(TAGS, found.tag_error))
    return Configuration(settings | normalised_tags(tags or {}, key), tuple(unread))


def _replies(rtype: ResourceType, reader: Reader, context: Context, unread: list[Unread]) -> Settings | None:
    entry = settings_of(rtype)
    if call := entry.describing_call(rtype):
        context = {**context, "item": reader.first(rtype, call, context)}
        if context["item"] is None:
            return None
    unread += [
        _unread(name, NOT_DECRYPTED) for name, sign in entry.encrypted.items() if evaluate(sign, context)
    ]
    own = evaluate(entry.own, context) or {}
    replies = {name: own[name] for name in own.keys() - entry.reads.keys() if not TAG_FIELD.fullmatch(name)}
    for name, read in entry.reads.items():
        try:
            replies[name] = None if evaluate(read.unless, context) else _reply(rtype, reader, read, context)
        except AwsError as error:
            if not is_not_offered(error):  # what a region does not offer cannot be set there
                unread.append(_unread(name, error))
    return replies


def _reply(rtype: ResourceType, reader: Reader, read: Read, context: Context) -> Any:
    if read.each is None:
        result = reader.whole(rtype, read, context)
        return None if result == {} else result
    each = read.each
    names = reader.whole(rtype, each, context) if isinstance(each, Call) else evaluate(each, context)
    return {name: reader.whole(rtype, read, {**context, "each": name}) for name in names or ()}


def _unread(field: str, error: AwsError) -> Unread:
    return Unread(field, error.action, error.code, error.message)
