"""The two objects that register the webhook with an API server."""

import base64
from typing import Any

from adoptui.webhook.conditions import match_conditions

NAME = "adoptui"
DOMAIN = "admission.adoptui.invalid"  # a webhook's name must look like a domain
TIMEOUT_SECONDS = 5
# A rule cannot name groups by suffix. Naming the versions keeps v1 objects, such as pods, out altogether.
API_VERSIONS = ["v1alpha1", "v1alpha2", "v1beta1", "v1beta2", "v1beta3"]


def configurations(
    *, url: str | None, service: tuple[str, str] | None, authority: bytes, controller_users: str
) -> list[dict[str, Any]]:
    def webhook(path: str, operation: str) -> dict[str, Any]:
        address: dict[str, Any] = {"url": f"{url}{path}"}
        if service:
            address = {"service": {"namespace": service[0], "name": service[1], "path": path, "port": 443}}
        return {
            "name": f"{operation.lower()}.{DOMAIN}",
            "admissionReviewVersions": ["v1"],
            "clientConfig": {**address, "caBundle": base64.b64encode(authority).decode()},
            "rules": [
                {
                    "apiGroups": ["*"],
                    "apiVersions": API_VERSIONS,
                    "resources": ["*"],
                    "operations": [operation],
                }
            ],
            "matchPolicy": "Exact",
            "matchConditions": match_conditions(operation, controller_users),
            "failurePolicy": "Ignore" if operation == "DELETE" else "Fail",
            "sideEffects": "None",
            "timeoutSeconds": TIMEOUT_SECONDS,
        }

    return [
        _configuration("Mutating", [webhook("/mutate", "CREATE")]),
        _configuration("Validating", [webhook("/validate", op) for op in ("CREATE", "UPDATE", "DELETE")]),
    ]


def _configuration(manner: str, webhooks: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": f"{manner}WebhookConfiguration",
        "metadata": {"name": NAME},
        "webhooks": webhooks,
    }
