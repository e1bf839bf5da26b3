"""How a test or the demo steers the controllers, simulated or real."""

UNATTENDED_LABEL = "sandbox.adoptui/unattended"
ATTENDED_SELECTOR = f"!{UNATTENDED_LABEL}"
RESTRICTED_PREFIX = "restricted"


def is_restricted(namespace: str | None) -> bool:
    """Whether IAM denies the controllers everything on behalf of this namespace."""
    return (namespace or "").startswith(RESTRICTED_PREFIX)
