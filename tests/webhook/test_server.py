import base64
import json
import shutil

import jsonpatch
import pytest
import requests
import yaml

from adoptui.admission import apply_defaults
from adoptui.sandbox.certificates import write_certificate
from tests.admission.manifests import ack
from tests.support.tools import adoptui
from tests.webhook.running import RunningWebhook

FAULTY = ack(fields={"Name": 1, "other": "x"}, deletion_policy=None)


def review(webhook, path, operation="CREATE", user="someone"):
    request = {
        "uid": "1",
        "operation": operation,
        "object": FAULTY,
        "oldObject": ack(),
        "userInfo": {"username": user},
    }
    reply = webhook.request(
        "POST", path, json={"apiVersion": "admission.k8s.io/v1", "request": request}
    ).json()
    assert (reply["kind"], reply["response"]["uid"]) == ("AdmissionReview", "1")
    return reply["response"]


def test_the_patch_is_the_defaulting_and_only_for_a_new_object(webhook):
    patch = json.loads(base64.b64decode(review(webhook, "mutate")["patch"]))
    assert jsonpatch.apply_patch(FAULTY, patch) == apply_defaults(FAULTY)[0]
    assert review(webhook, "mutate", "UPDATE") == {"uid": "1", "allowed": True}
    assert not (webhook.folder / "data").exists()


@pytest.mark.parametrize(
    ("account", "allowed"),
    [
        ("ack-system:ack-s3-controller", True),
        ("crossplane-system:crossplane", True),
        ("crossplane-system:upbound-provider-aws-s3-8691ce5b9d4b", True),
        ("flux-system:kustomize-controller", False),
        ("argocd:argocd-application-controller", False),
    ],
)
def test_controllers_are_exempt_and_gitops_tools_are_not(webhook, account, allowed):
    assert review(webhook, "validate", user=f"system:serviceaccount:{account}")["allowed"] is allowed


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "validate", b"{", 400),
        ("POST", "validate", b"\xff\xfe\xfd", 400),
        ("POST", "mutate", b'{"request": []}', 400),
        ("POST", "mutate", b"[" * 100_000, 400),
        ("POST", "mutate", b" " * (8 * 2**20 + 1), 413),
        ("GET", "mutate", b"", 405),
        ("POST", "other", b"{}", 404),
    ],
    ids=lambda value: value[:8] if isinstance(value, bytes) else None,
)
def test_a_bad_request_gets_a_plain_answer(webhook, method, path, body, status):
    reply = webhook.request(method, path, data=body)
    assert (reply.status_code, list(reply.json())) == (status, ["message"])


def test_a_rotated_certificate_is_served_and_a_half_rotated_one_is_not(tmp_path):
    old, new = tmp_path / "old.crt", tmp_path / "new.crt"
    write_certificate(new, tmp_path / "new.key")
    with RunningWebhook(tmp_path) as webhook:
        shutil.copy(webhook.certificate, old)
        shutil.copy(new, webhook.certificate)
        assert webhook.request("GET", "healthz", trusting=old).ok
        shutil.copy(tmp_path / "new.key", webhook.key)
        assert webhook.request("GET", "healthz", trusting=new).ok
        with pytest.raises(requests.exceptions.SSLError):
            webhook.request("GET", "healthz", trusting=old)
    assert webhook.process.returncode == 0


def test_the_configuration_for_a_service_prints_no_key(webhook, tmp_path):
    (tmp_path / "both.pem").write_text(webhook.key.read_text() + webhook.certificate.read_text())
    printed = adoptui("webhook-config", "--service", "ops/guard", "--ca-file", tmp_path / "both.pem").stdout
    hooks = [hook for document in yaml.safe_load_all(printed) for hook in document["webhooks"]]
    assert [
        (h["clientConfig"]["service"]["path"], *h["rules"][0]["operations"], h["failurePolicy"])
        for h in hooks
    ] == [
        ("/mutate", "CREATE", "Fail"),
        ("/validate", "CREATE", "Fail"),
        ("/validate", "UPDATE", "Fail"),
        ("/validate", "DELETE", "Ignore"),
    ]
    assert base64.b64decode(hooks[0]["clientConfig"]["caBundle"]) == webhook.certificate.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("webhook --tls-cert CERT --tls-key CERT", "--tls-key"),
        ("webhook --tls-cert absent --tls-key KEY", "absent"),
        ("webhook-config --url http://a --ca-file CERT", "--url"),
        ("webhook-config --service a --ca-file CERT", "--service"),
        ("webhook-config --service a/b --ca-file KEY", "--ca-file"),
        ("webhook-config --service a/b --ca-file CERT --controller-users .*", "--controller-users"),
    ],
)
def test_a_bad_option_is_named(webhook, arguments, named):
    files = {"CERT": webhook.certificate, "KEY": webhook.key}
    result = adoptui(*(files.get(argument, argument) for argument in arguments.split()))
    assert result.returncode != 0
    assert named in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
