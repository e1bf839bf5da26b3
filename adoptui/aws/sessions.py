"""Where credentials come from, and how clients are made from them."""

import os
import re
import threading
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies

import boto3
import botocore.session
from botocore.config import Config
from botocore.credentials import CredentialProvider, CredentialResolver, DeferredRefreshableCredentials
from botocore.exceptions import BotoCoreError, ClientError
from botocore.model import ServiceModel

from adoptui.aws.errors import INVALID_PARAMETER, AwsError, explain, has_no_host
from adoptui.aws.models import shared_loader
from adoptui.aws.pacing import PACES, Pace
from adoptui.core.loopback import is_loopback

_REGION = re.compile(r"[a-z]{2,4}(-[a-z]+)+-\d{1,2}", re.ASCII)
_ROLE_ARN = re.compile(r"arn:aws[a-z-]*:iam::\d{12}:role/\S+")

# Sessions and the loader that they share are not thread-safe. Finished clients are.
_creating = threading.RLock()


@dataclass(frozen=True)
class Credentials:
    profile: str = ""
    role_arn: str = ""
    external_id: str = ""


@dataclass(frozen=True)
class Patience:
    attempts: int
    connect_seconds: float
    read_seconds: float


INTERACTIVE = Patience(attempts=2, connect_seconds=2, read_seconds=5)
BACKGROUND = Patience(attempts=8, connect_seconds=5, read_seconds=30)


def available_profiles() -> list[str]:
    try:
        return sorted(botocore.session.Session().available_profiles)
    except (BotoCoreError, OSError) as error:
        raise explain(error, "Reading the AWS configuration", "the home folder") from error


def default_region(profile: str = "") -> str | None:
    """A named profile's own region, else the environment's, else the default profile's."""
    from_environment = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
    try:
        from_file = botocore.session.Session(profile=profile or None).get_scoped_config().get("region")
    except (BotoCoreError, OSError):
        from_file = None  # connecting explains what is wrong with the profile
    return (profile and from_file) or from_environment or from_file or None


def known_regions(partition: str | None = None) -> list[str]:
    with _creating:
        partitions = shared_loader().load_data("partitions")["partitions"]
    chosen = [entry for entry in partitions if partition in (None, entry["id"])]
    return sorted(region for entry in chosen for region in entry["regions"] if is_region(region))


def is_known_to_lack(service: str, region: str) -> bool:
    """Whether botocore's table has the region, and the service elsewhere but not there."""
    with _creating:
        partitions = shared_loader().load_data("endpoints")["partitions"]
        prefix = shared_loader().load_service_model(service, "service-2")["metadata"]["endpointPrefix"]
    home = next((entry for entry in partitions if region in entry["regions"]), None)
    if home is None or not any(prefix in entry["services"] for entry in partitions):
        return False
    listed = home["services"].get(prefix, {})
    return "partitionEndpoint" not in listed and region not in listed.get("endpoints", {})


@cache
def service_model(service: str) -> ServiceModel:
    with _creating:
        return ServiceModel(shared_loader().load_service_model(service, "service-2"), service)


def is_region(text: str) -> bool:
    """Judged by shape, so that a region newer than botocore still works."""
    return _REGION.fullmatch(text) is not None


def open_session(credentials: Credentials, region: str) -> boto3.Session:
    with _creating:
        source = boto3.Session(botocore_session=_botocore_session(credentials.profile))
        if not credentials.role_arn:
            return source
        if not _ROLE_ARN.fullmatch(credentials.role_arn):
            example = "arn:aws:iam::123456789012:role/name"
            raise AwsError(
                "credentials", f'"{credentials.role_arn}" is not a role\'s ARN, such as {example}.'
            )
        assumed = _botocore_session(credentials.profile)
        provider = _AssumedRole(source, credentials, region)
        assumed.register_component("credential_provider", CredentialResolver([provider]))
        return boto3.Session(botocore_session=assumed)


def make_client(session: boto3.Session, service: str, region: str, patience: Patience) -> Any:
    if not is_region(region):
        raise AwsError("aws_error", f'"{region}" is not an AWS region. Use a name such as us-east-1.')
    # Finding credentials can run a program or wait on the network, so it stays outside the shared lock.
    session.get_credentials()
    with _creating:
        config = _config(session._session, patience)
        client = session.client(service, region_name=region, config=config)
        if getproxies().keys() - {"no"} and _is_local_endpoint(client.meta.endpoint_url):
            client = session.client(service, region_name=region, config=config.merge(Config(proxies={})))
    if _is_local_endpoint(client.meta.endpoint_url):
        keep_to_endpoint(client)
    client.meta.events.register_first("needs-retry", _give_up_without_host)
    if patience == BACKGROUND and service in PACES:
        client.meta.events.register("before-send", Pace(*PACES[service]).wait)
    return client


def keep_to_endpoint(client: Any) -> None:
    """Some services put a label before the host, and `123456789012.127.0.0.1` is no address."""
    address = urlsplit(client.meta.endpoint_url)
    if not address.hostname or not address.hostname[0].isdigit():
        return

    def drop_label(request: Any, **_: object) -> None:
        request.url = urlsplit(request.url)._replace(netloc=address.netloc).geturl()

    client.meta.events.register_first("before-sign", drop_label)


def _give_up_without_host(caught_exception: Exception | None, **_: object) -> None:
    if caught_exception and has_no_host(caught_exception):
        raise caught_exception


class _AssumedRole(CredentialProvider):  # type: ignore[misc]
    """Assumes the role at the first call, and again before its credentials expire."""

    METHOD = "assume-role"

    def __init__(self, source: boto3.Session, credentials: Credentials, region: str) -> None:
        self._source = source
        self._credentials = credentials
        self._region = region

    def load(self) -> DeferredRefreshableCredentials:
        return DeferredRefreshableCredentials(self._assume, self.METHOD)

    def _assume(self) -> dict[str, str]:
        role_arn, external_id = self._credentials.role_arn, self._credentials.external_id
        optional = {"ExternalId": external_id} if external_id else {}
        try:
            sts = make_client(self._source, "sts", self._region, INTERACTIVE)
            granted = sts.assume_role(RoleArn=role_arn, RoleSessionName="adoptui", **optional)["Credentials"]
        except (BotoCoreError, ClientError) as error:
            failure = explain(error, "sts:AssumeRole", self._region)
            if failure.reason not in ("AccessDenied", "ValidationError", INVALID_PARAMETER):
                raise failure from error
            message = (
                f"The role {role_arn} could not be assumed. "
                "Allow sts:AssumeRole on it, and check its trust policy and the external ID."
            )
            raise AwsError("credentials", message, "sts:AssumeRole") from error
        return {
            "access_key": granted["AccessKeyId"],
            "secret_key": granted["SecretAccessKey"],
            "token": granted["SessionToken"],
            "expiry_time": granted["Expiration"].isoformat(),
        }


def _botocore_session(profile: str) -> botocore.session.Session:
    session = botocore.session.Session(profile=profile or None)
    session.register_component("data_loader", shared_loader())
    # For the clients that botocore makes by itself, to sign a profile in.
    session.set_default_client_config(_config(session, INTERACTIVE))
    return session


def _config(session: botocore.session.Session, patience: Patience) -> Config:
    ceiling = session.get_config_variable("max_attempts") or patience.attempts
    return Config(
        retries={"mode": "adaptive", "total_max_attempts": min(patience.attempts, ceiling)},
        connect_timeout=patience.connect_seconds,
        read_timeout=patience.read_seconds,
        max_pool_connections=32,
        user_agent_extra="adoptui",
    )


def _is_local_endpoint(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return is_loopback(host) or host.endswith(".localhost")
