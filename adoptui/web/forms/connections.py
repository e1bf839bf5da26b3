from typing import Any

from django import forms

from adoptui import aws
from adoptui.git.forges import FORGES
from adoptui.inventory.models import DEFAULT_SCAN_INTERVAL_HOURS, Account
from adoptui.manifests import layout
from adoptui.repositories.models import Repository
from adoptui.web.forms.base import CodeInput, ServiceForm, Text, Words
from adoptui.web.presenters import offers

FALLBACK_REGION = "us-east-1"
SCAN_INTERVALS = {
    "0": "Only on request",
    "1": "Every hour",
    "6": "Every 6 hours",
    "12": "Every 12 hours",
    "24": "Every day",
    "168": "Every week",
}


def home_region(profile: str) -> str:
    return aws.default_region(profile) or FALLBACK_REGION


def scan_interval() -> forms.IntegerField:
    return forms.IntegerField(
        label="Scan",
        required=False,
        initial=DEFAULT_SCAN_INTERVAL_HOURS,
        help_text="Counted from the end of the last full scan. The schedule waits for somebody to run "
        "the first.",
    )


class ConnectionForm(ServiceForm):
    name = Text(
        "Name", "What it is called in adoptui and its API. It cannot be changed later.", required=True
    )

    def __init__(self, *args: Any, is_new: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not is_new:
            del self.fields["name"]


class AccountForm(ConnectionForm):
    profile = Text(
        "Profile", "From the AWS configuration of the machine that runs adoptui. No key is stored."
    )
    regions = Words(
        "Regions",
        "The regions to scan, separated by commas. Leave it empty for the profile's own region.",
        widget=CodeInput("us-east-1, eu-west-1"),
    )
    role_arn = Text(
        "Role to assume",
        "Optional. Assumed with the profile's credentials, to reach another account.",
        widget=CodeInput("arn:aws:iam::123456789012:role/adoptui"),
    )
    external_id = Text("External ID", "Only if the role's trust policy asks for one.")
    scan_interval_hours = scan_interval()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("profile", offers.found_profiles().titles)
        hours = self.stated("scan_interval_hours")  # the API can set any number
        unlisted = {hours: f"Every {hours} hours"} if hours and hours not in SCAN_INTERVALS else {}
        self.offer("scan_interval_hours", SCAN_INTERVALS | unlisted)

    def clean(self) -> dict[str, Any]:
        """An interval that was not sent, as by the one-click form, is left to the service."""
        return {name: value for name, value in self.cleaned_data.items() if value is not None}

    def clean_regions(self) -> list[str]:
        return self.cleaned_data["regions"] or [home_region(self.stated("profile"))]


class OrganizationForm(ServiceForm):
    account = Text(
        "Account that lists the organization", "The management account, or a delegated administrator."
    )
    role_name = Text(
        "Role in each member",
        "Its name, after its path if it has one. It is assumed with the profile of the account above, "
        "not through that account's own role.",
        required=True,
        widget=CodeInput("adoptui"),
    )
    external_id = Text("External ID", "Only if the role's trust policy asks for one.")
    regions = Words(
        "Regions",
        "The regions to scan, separated by commas. Leave it empty for those of the account above.",
        widget=CodeInput("us-east-1, eu-west-1"),
    )
    scan_interval_hours = scan_interval()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The oldest comes first: it is more likely to list the organization than the members it added.
        accounts = Account.objects.order_by("pk")
        self.offer("account", {row.name: f"{row.name} ({row.account_id})" for row in accounts})
        self.offer("scan_interval_hours", SCAN_INTERVALS)


class ClusterForm(ConnectionForm):
    context = Text(
        "Context", "From the kubeconfig of the machine that runs adoptui. No credential is stored."
    )
    ack_gates_confirmed = forms.BooleanField(
        label="The ACK controllers have ResourceAdoption and ReadOnlyResources turned on",
        required=False,
        help_text="With these feature gates off, a controller creates or changes a resource instead of "
        "observing it. adoptui reads the gates from each controller's Deployment. Where it cannot, as with "
        "AWS-managed ACK, it refuses the risky kinds until you have checked the gates and ticked this. "
        "Messages and the API call it ack_gates_confirmed.",
    )
    adoption_needs_approval = forms.BooleanField(
        label="A second person must approve each adoption", required=False
    )
    promotion_needs_approval = forms.BooleanField(
        label="A second person must approve each promotion",
        required=False,
        help_text="Any other operator who may act in the namespace can approve.",
    )
    repository = Text("Repository", "Where the delivery through Git opens its pull requests.")
    path = Text("Folder", "The cluster's own, within that repository. Changing it moves no file.")
    file_template = Text(
        "File names",
        f"For new adoptions, within the folder. It may use {{{'}, {'.join(layout.PLACEHOLDERS)}}}. "
        "The last is the Terraform address.",
        widget=CodeInput(layout.DEFAULT_TEMPLATE),
    )

    def __init__(self, *args: Any, is_new: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, is_new=is_new, **kwargs)
        self.offer("context", offers.found_contexts().titles or {"": "No context was found"})
        names = list(Repository.objects.values_list("name", flat=True))
        self.offer("repository", {"": "None"} | {name: name for name in names})
        if is_new or not names:
            del self.fields["repository"], self.fields["path"]
        if is_new:
            del self.fields["file_template"]


class RepositoryForm(ConnectionForm):
    forge = Text("Forge", required=True)
    url = Text(
        "Clone URL",
        "Over HTTPS. The token is read from the server's variable ADOPTUI_GIT_TOKEN_<NAME>, with the name "
        "above in capitals, and is never stored.",
        required=True,
        widget=CodeInput("https://github.com/OWNER/NAME.git"),
    )
    branch = Text("Branch", "The one that Flux or Argo CD follows.", widget=CodeInput("main"))
    api_url = Text("API URL", "Only if the forge's API is not at its usual place.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("forge", {name: forge.title for name, forge in FORGES.items()})
