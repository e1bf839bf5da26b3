"""The settings of single sign-on. It imports no model, as the settings read it."""

import json
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from adoptui.core import environment
from adoptui.core.loopback import is_loopback

EVERYONE = "*"
ROLES_FROM_THE_TOP = ("admin", "operator", "viewer")


@dataclass(frozen=True)
class Provider:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    name: str
    scopes: list[str]
    groups_claim: str
    role_groups: dict[str, list[str]]  # role -> the provider's groups, highest role first
    group_map: list[tuple[str, str]]  # the provider's group, and adoptui's
    session_seconds: float

    @classmethod
    def from_environment(cls) -> "Provider | None":
        if not (issuer := environment.text("ADOPTUI_OIDC_ISSUER")):
            return None
        if not _is_issuer(issuer):
            raise ImproperlyConfigured("ADOPTUI_OIDC_ISSUER must be a URL like https://id.example.com.")
        if not (client_id := environment.text("ADOPTUI_OIDC_CLIENT_ID")):
            raise ImproperlyConfigured("Set ADOPTUI_OIDC_CLIENT_ID to the ID that the provider gave adoptui.")
        role_groups = {role: _names(f"ADOPTUI_OIDC_{role.upper()}_GROUPS") for role in ROLES_FROM_THE_TOP}
        if not any(role_groups.values()):
            raise ImproperlyConfigured(
                "Nobody could use single sign-on. Set ADOPTUI_OIDC_ADMIN_GROUPS, "
                "ADOPTUI_OIDC_OPERATOR_GROUPS or ADOPTUI_OIDC_VIEWER_GROUPS."
            )
        scopes = environment.words("ADOPTUI_OIDC_SCOPES") or ["profile", "email"]
        return cls(
            issuer=issuer,
            client_id=client_id,
            client_secret=environment.text("ADOPTUI_OIDC_CLIENT_SECRET"),
            name=environment.text("ADOPTUI_OIDC_NAME", "single sign-on"),
            scopes=list(dict.fromkeys(["openid", *scopes])),
            groups_claim=environment.text("ADOPTUI_OIDC_GROUPS_CLAIM", "groups"),
            role_groups=role_groups,
            group_map=_pairs("ADOPTUI_OIDC_GROUP_MAP"),
            session_seconds=environment.seconds("ADOPTUI_OIDC_SESSION_SECONDS", 12 * 3600),
        )

    def groups_in(self, claims: dict[str, Any]) -> set[str] | None:
        """None if the claim is absent. Its name may be a path, such as realm_access.roles."""
        value: Any = claims.get(self.groups_claim)
        if value is None:
            value = claims
            for step in self.groups_claim.split("."):
                value = value.get(step) if isinstance(value, dict) else None
        if isinstance(value, list):
            return {group for group in value if isinstance(group, str)}
        return {value} if isinstance(value, str) else None

    def withholds_groups(self, claims: dict[str, Any]) -> bool:
        """Whether it says that there are groups, but does not list them. Entra ID does, above 200."""
        elsewhere = claims.get("_claim_names")
        is_elsewhere = isinstance(elsewhere, dict) and self.groups_claim in elsewhere
        has_some = self.groups_claim == "groups" and claims.get("hasgroups") in (True, "true")
        return (is_elsewhere or has_some) and self.groups_in(claims) is None

    @property
    def needs_groups(self) -> bool:
        """False if everybody gets the same role and groups here."""
        highest = next(named for named in self.role_groups.values() if named)
        return EVERYONE not in highest or any(theirs != EVERYONE for theirs, _ in self.group_map)

    def role_for(self, groups: set[str]) -> str | None:
        held = {*groups, EVERYONE}
        return next((role for role, named in self.role_groups.items() if held.intersection(named)), None)

    def own_groups_for(self, groups: set[str]) -> set[str]:
        return {ours for theirs, ours in self.group_map if theirs in groups or theirs == EVERYONE}


def _is_issuer(text: str) -> bool:
    try:
        url = urlsplit(text)
    except ValueError:
        return False
    is_private = url.scheme == "https" or (url.scheme == "http" and is_loopback(url.hostname or ""))
    return is_private and bool(url.hostname) and not (url.query or url.fragment or url.username)


def _names(variable: str) -> list[str]:
    """Separated by commas, or a JSON list for names that hold a comma."""
    text = environment.text(variable)
    if not text.startswith("["):
        return [name.strip() for name in text.split(",") if name.strip()]
    try:
        names = json.loads(text)
    except ValueError:
        names = [None]
    if not all(isinstance(name, str) for name in names):
        raise ImproperlyConfigured(f'{variable} is not a list of names. Write it like a,b or ["a", "b"].')
    return list(names)


def _pairs(variable: str) -> list[tuple[str, str]]:
    pairs = []
    for entry in _names(variable):
        theirs, _, ours = (part.strip() for part in entry.rpartition("="))
        if not (theirs and ours):
            raise ImproperlyConfigured(f'{variable} has "{entry}". Write it as PROVIDER_GROUP=ADOPTUI_GROUP.')
        pairs.append((theirs, ours))
    return pairs
