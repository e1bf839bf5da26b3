from adoptui.api.serializers.batch_request import BatchDestination
from adoptui.api.serializers.requests import OPTIONAL, Switch, Text
from adoptui.api.uploads import File


class NewImport(BatchDestination):
    """A file and a destination. `labels` and `annotations` are JSON objects."""

    file = File(help_text="CSV, xlsx, JSON or YAML, of at most 100,000 rows and 50 MB.")
    account = Text(**OPTIONAL, help_text="For rows that name none.")
    dry_run = Switch(**OPTIONAL, help_text="Only say what each row would do.")
    digest = Text(**OPTIONAL, help_text="Of the dry run. With it, only exactly that plan is started.")
