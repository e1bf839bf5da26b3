"""The variables that keep a process away from the user's AWS account, cluster and data."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from adoptui.sandbox.server import LOOPBACK

DEFAULT_REGION = "us-east-1"
FAKE_KEY = "sandbox"
USER_PREFIXES = ("AWS_", "KUBERNETES_")
USER_VARIABLES = {"KUBECONFIG", "DATABASE_URL", "CELERY_BROKER_URL", "ADOPTUI_DATA_DIR"}


def sandbox_variables(folder: Path, aws_endpoint: str, kubeconfig: Path) -> dict[str, str]:
    """Also writes the empty AWS files that the variables name."""
    config, credentials = folder / "aws-config", folder / "aws-credentials"
    config.write_text("")
    credentials.write_text("")
    exempt = (os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or "").split(",")
    no_proxy = (
        "*" if "*" in exempt else ",".join(filter(None, dict.fromkeys([LOOPBACK, "localhost", *exempt])))
    )
    return {
        "AWS_ACCESS_KEY_ID": FAKE_KEY,
        "AWS_SECRET_ACCESS_KEY": FAKE_KEY,
        "AWS_ENDPOINT_URL": aws_endpoint,
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(config),
        "AWS_SHARED_CREDENTIALS_FILE": str(credentials),
        "AWS_REGION": DEFAULT_REGION,
        "AWS_DEFAULT_REGION": DEFAULT_REGION,
        "KUBECONFIG": str(kubeconfig),
        "NO_PROXY": no_proxy,
        "no_proxy": no_proxy,
    }


def is_user_setting(name: str) -> bool:
    return name.startswith(USER_PREFIXES) or name in USER_VARIABLES


def isolated_environment(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not is_user_setting(name)} | dict(variables)


@contextmanager
def exported(variables: Mapping[str, str]) -> Iterator[None]:
    """Put the variables in this process's environment, in place of the user's AWS and cluster settings."""
    hidden = {name for name in os.environ if name.startswith(USER_PREFIXES)} - variables.keys()
    before = {name: os.environ.get(name) for name in hidden | variables.keys()}
    os.environ.update(variables)
    for name in hidden:
        del os.environ[name]
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
