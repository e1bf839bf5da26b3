"""Answers AdmissionReview v1 requests."""

import base64
import json
import re
from collections.abc import Callable
from typing import Any

import jsonpatch

from adoptui.admission import Finding, apply_defaults, validate_delete, validate_new, validate_update
from adoptui.admission.tree import text_at

Json = dict[str, Any]

API_VERSION = "admission.k8s.io/v1"
# The service accounts of ACK's charts, of Crossplane, and of its AWS providers.
CONTROLLER_USERS = (
    r"^system:serviceaccount:[^:]+:(ack-.+-controller|crossplane|(.+-)?provider-(family-|jet-)?aws.*)$"
)


class NotAReview(Exception):
    pass


def mutate(request: Json) -> Json:
    if request.get("operation") != "CREATE":
        return {"allowed": True}
    defaulted, warnings = apply_defaults(request.get("object"))
    response = _verdict(warnings)
    if patch := jsonpatch.make_patch(request.get("object"), defaulted).patch:
        response |= {"patchType": "JSONPatch", "patch": base64.b64encode(json.dumps(patch).encode()).decode()}
    return response


def judge(request: Json) -> Json:
    match request.get("operation"):
        case "CREATE":
            return _verdict(validate_new(request.get("object")))
        case "UPDATE":
            return _verdict(validate_update(request.get("oldObject"), request.get("object")))
        case "DELETE":
            return _verdict(validate_delete(request.get("oldObject")))
    return {"allowed": True}


def answer(review: Any, decide: Callable[[Json], Json], controller_users: re.Pattern[str]) -> Json:
    request = review.get("request") if isinstance(review, dict) else None
    if not isinstance(request, dict) or review.get("apiVersion") != API_VERSION or "uid" not in request:
        raise NotAReview(f"Send an AdmissionReview of {API_VERSION}, with request.uid.")
    is_controller = controller_users.search(text_at(request, ("userInfo", "username")))
    response = {"allowed": True} if is_controller or request.get("subResource") else decide(request)
    return {
        "apiVersion": API_VERSION,
        "kind": "AdmissionReview",
        "response": {"uid": request["uid"], **response},
    }


def _verdict(findings: list[Finding]) -> Json:
    errors = [str(finding) for finding in findings if finding.blocks]
    response: Json = {"allowed": not errors}
    if errors:
        response["status"] = {"code": 400, "reason": "BadRequest", "message": "\n- ".join(["", *errors])}
    if warnings := [str(finding) for finding in findings if not finding.blocks]:
        response["warnings"] = warnings
    return response
