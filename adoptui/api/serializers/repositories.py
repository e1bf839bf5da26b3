from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    IntegerField,
    ListField,
    UUIDField,
)

from adoptui.adoptions.delivery.commits import Commit
from adoptui.api.serializers.requests import OPTIONAL, Body, Switch, Text, TextList
from adoptui.api.serializers.responses import Reply, TextOrNull, texts
from adoptui.repositories.models import PullRequestState


class NewRepository(Body):
    name = Text(help_text="Its token is in the server's variable `ADOPTUI_GIT_TOKEN_<NAME>`.")
    url = Text(help_text="For cloning, over HTTPS.")
    branch = Text(**OPTIONAL, help_text="The base of every pull request. `main` by default.")
    forge = Text(help_text="`github`, `gitlab` or `gitea`.")
    api_url = Text(**OPTIONAL, help_text="Only where it does not follow from `url`.")


class RepositorySerializer(Reply):
    name = CharField()
    url = CharField()
    branch = CharField()
    forge = CharField()
    api_url = TextOrNull()
    token_variable = CharField()
    created_at = DateTimeField()


class PullRequestLink(Reply):
    number = IntegerField()
    url = CharField()
    state = ChoiceField(PullRequestState.choices)
    stale = BooleanField(help_text="It is not known to be safe to merge.")


class PullRequestSerializer(PullRequestLink):
    id = IntegerField()
    title = CharField()
    step = ChoiceField(Commit.choices)
    repository = CharField()
    cluster = CharField()
    branch = CharField()
    head = CharField()
    merge_commit = TextOrNull()
    merged_by = TextOrNull()
    adoptions = ListField(child=UUIDField(), source="adoption_ids")
    created_at = DateTimeField()
    ended_at = DateTimeField(allow_null=True)


class Files(Reply):
    files = ListField(child=DictField(), help_text="For the client of the same version.")


class Redactions(Reply):
    redacted = texts(help_text="The names of the values that an export leaves out.")
    plain = texts(help_text="The names that were marked plain.")


class PlainNames(Body):
    names = TextList(help_text="Each is a redacted value's whole name, or its end, such as `LOG_LEVEL`.")
    plain = Switch(**OPTIONAL, help_text="False takes the marks back.")


class MarkedPlain(Reply):
    adoptions = IntegerField(help_text="How many were changed.")
