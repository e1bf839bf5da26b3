from rest_framework.fields import CharField, IntegerField

from adoptui.api.serializers import batches as replies
from adoptui.api.serializers.batch_request import BatchDestination
from adoptui.api.serializers.requests import OPTIONAL, Switch, Text
from adoptui.api.serializers.responses import Problem, Reply
from adoptui.api.uploads import File


class NewImport(BatchDestination):
    """A file and a destination. `labels` and `annotations` are JSON objects."""

    file = File(help_text="CSV, xlsx, JSON or YAML, of at most 100,000 rows and 50 MB.")
    account = Text(**OPTIONAL, help_text="For rows that name none.")
    dry_run = Switch(**OPTIONAL, help_text="Only say what each row would do.")
    digest = Text(**OPTIONAL, help_text="Of the dry run. With it, only exactly that plan is started.")


class ImportedRow(Reply):
    row = IntegerField(help_text="As a spreadsheet numbers it; in JSON and YAML, the position from 1.")
    resource = IntegerField(allow_null=True, help_text="Its id in the inventory.")
    identifier = CharField(source="stated")
    errors = Problem(many=True, help_text="With any, the row is skipped.")  # type: ignore[assignment]
    warnings = Problem(many=True)


class DryRun(replies.WithDependencies):
    rows = ImportedRow(many=True)
    related = replies.Related(many=True, help_text="Not in the file, and offered.")
    digest = CharField()
