"""Plain words for what a controller reports. docs/diagnoses.md lists the codes."""

import re

from adoptui.catalog import AwsResource, get_type
from adoptui.catalog.identify import parse_arn
from adoptui.catalog.left_out import how_to_restore
from adoptui.mechanisms.verdict import Diagnosis, Outcome, Verdict, failed

CONTROLLER_ERROR = "controller_error"
CREATED_INSTEAD = "created_instead"
WRONG_RESOURCE = "wrong_resource"
RECREATED = "recreated"
NOT_FOUND_IN_AWS = "not_found_in_aws"

DENIED = re.compile(
    r"AccessDenied|UnauthorizedOperation|AuthorizationError|not authorized to perform|StatusCode: 403"
    r"|ExpiredToken|InvalidClientTokenId|UnrecognizedClient"
)
DENIED_ACTION = re.compile(r"not authorized to perform:? ([\w-]+:\w+)")
MISSING_KEY = re.compile(
    r"required field missing: (\w+)|missing required field, \w+\.(\w+)|expected name identifier"
)
NOT_FOUND = re.compile(
    r"^resource not found|external resource does not exist"
    r"|(NotFound(Exception|Fault)?|NoSuch(Bucket|Entity)):"
)
PASSING = re.compile(
    r"Throttl|Rate exceeded|RequestLimitExceeded|TooManyRequests|StatusCode: 5\d\d|i/o timeout"
    r"|connection reset|the object has been modified"
)

NO_ANSWER_YET = Verdict(
    Outcome.SILENT,
    Diagnosis(
        "awaiting_controller",
        "The custom resource exists, and its controller has not answered yet.",
        "Nothing to do yet. If the silence lasts, adoptui looks in AWS and says why.",
    ),
)

UNVERIFIABLE = Verdict(
    Outcome.PENDING,
    Diagnosis(
        "identity_unreported",
        "The controller reports success, but its status does not say which AWS resource it bound.",
        "Wait for its next sync. If the status stays empty, upgrade the controller.",
    ),
)


def not_found_in_aws(resource: AwsResource, *, who: str) -> Diagnosis:
    return Diagnosis(
        NOT_FOUND_IN_AWS,
        f"{who} cannot find {resource.name} in account {resource.account_id}, {resource.region}.",
        "If it was deleted, release this adoption. If it exists, check that the controller uses "
        "the same account and region, then retry.",
    )


def gone_from_aws(resource: AwsResource) -> Diagnosis:
    undo = how_to_restore(get_type(resource.type)) or "Otherwise create it again, and scan."
    return Diagnosis(
        NOT_FOUND_IN_AWS,
        f"AWS no longer lists {resource.name} in account {resource.account_id}, {resource.region}.",
        f"If the deletion was meant, release this adoption. {undo}",
    )


def replaced_in_aws(resource: AwsResource, bound: str) -> Diagnosis:
    return Diagnosis(
        "replaced_in_aws",
        f"{resource.name} was deleted in AWS and created again. The controller still reports the old one, "
        f"{bound}.",
        "Retry, so that the controller binds the new one. That does not change AWS.",
    )


def wrong_resource(resource: AwsResource, bound: str) -> Diagnosis:
    arn = parse_arn(bound)
    if arn and arn.account_id == resource.account_id and arn.region in ("", resource.region):
        first = "If the resource was created again in AWS, adoptui notices that by itself."
    else:
        first = f"Check that the namespace or provider configuration leads to account {resource.account_id}."
    return Diagnosis(
        WRONG_RESOURCE,
        f"The controller bound {bound}, not {resource.arn} in {resource.region}.",
        f"{first} Check that nothing edited the custom resource, then retry. Neither AWS resource is touched "
        "by that.",
    )


def recreated(resource: AwsResource, bound: str) -> Diagnosis:
    return Diagnosis(
        RECREATED,
        f"Crossplane now manages {bound}, not {resource.arn or resource.name}. It creates a resource "
        "again when that is deleted in AWS.",
        f"Release this adoption. Then adopt {bound}, or delete it in AWS if the deletion was meant.",
    )


def created_instead(resource: AwsResource, bound: str) -> Diagnosis:
    return Diagnosis(
        CREATED_INSTEAD,
        f"The controller ignored the request to adopt {resource.arn} and created {bound}.",
        "Turn on the controller's ResourceAdoption and ReadOnlyResources feature gates. Release this "
        f"adoption, delete {bound} in AWS if nothing uses it, and adopt again.",
    )


def not_ready(outcome: Outcome, words: str) -> Verdict:
    return Verdict(
        outcome,
        Diagnosis(
            "not_ready",
            f"The controller does not report the resource as ready yet: {words}",
            "It checks again by itself. If this lasts, look at the resource's state in AWS.",
        ),
    )


def explain_error(words: str, resource: AwsResource, *, final: bool = False) -> Verdict:
    """The verdict on an error in any controller's words. `final` errors are never tried again."""
    if DENIED.search(words):
        action = DENIED_ACTION.search(words)
        needed = f"the permission {action[1]}" if action else "working credentials and read access"
        fix = f"Give the controller's IAM role {needed}. The controller tries again by itself."
        return failed(Diagnosis("access_denied", f"AWS refused the controller: {words}", fix))
    if missing := MISSING_KEY.search(words):
        key = missing[1] or missing[2] or "name"
        fix = "Retry, which creates the custom resource again with every key. Editing it wakes nothing."
        return failed(Diagnosis("missing_key", f"The controller needs the key {key}: {words}", fix))
    if NOT_FOUND.search(words):
        return failed(not_found_in_aws(resource, who="The controller"))
    if PASSING.search(words) and not final:
        return not_ready(Outcome.PENDING, words)
    if "IAM Role is not available" in words:
        fix = "Give the controller a role for the account that the namespace names, or use another namespace."
    else:
        fix = "Correct the cause that it names, then retry. The controller's log may say more."
    return failed(Diagnosis(CONTROLLER_ERROR, f"The controller reports: {words}", fix))
