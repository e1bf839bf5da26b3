from dataclasses import replace

import pytest
import yaml

from adoptui.kube import KubeClient, KubeError, SignInFailed, Unreachable, available_contexts
from adoptui.mechanisms import ApiKind
from adoptui.sandbox import UNATTENDED_LABEL

BUCKETS = ApiKind("s3.services.k8s.aws", "Bucket", "buckets", version="v1alpha1")


def bucket(namespace, name):
    metadata = {"namespace": namespace, "name": name, "labels": {UNATTENDED_LABEL: namespace}}
    return {"apiVersion": BUCKETS.api_version, "kind": "Bucket", "metadata": metadata}


def test_a_list_goes_through_every_page(client_with, namespace, monkeypatch):
    monkeypatch.setattr("adoptui.kube.client.PAGE_SIZE", "2")
    client = client_with()
    for name in "abcde":
        client.create(BUCKETS, bucket(namespace, name))
    objects, _ = client.list_all(BUCKETS, f"{UNATTENDED_LABEL}={namespace}")
    assert [obj["metadata"]["name"] for obj in objects] == list("abcde")


def test_a_version_that_is_no_longer_served_is_no_deletion(client_with, namespace):
    client = client_with()
    created = client.create(BUCKETS, bucket(namespace, "a")).body
    retired = ApiKind(BUCKETS.group, "Bucket", "buckets", version="v1alpha0")
    assert client.get(retired, namespace, "a") == created
    assert client.get(retired, namespace, "b") is None


def test_a_list_follows_the_served_version(client_with, namespace, monkeypatch):
    client, kind = client_with(), replace(BUCKETS, version="")
    created = client.create(BUCKETS, bucket(namespace, "a")).body
    with monkeypatch.context() as earlier:
        earlier.setattr(client, "served", lambda _: replace(BUCKETS, version="v1alpha0"))
        with pytest.raises(KubeError):
            client.list_served(kind)
    assert created in client.list_served(kind)
    assert client.list_served(replace(kind, plural="baskets")) == []


def test_a_rotated_token_file_is_read_again(client_with, sandbox, tmp_path):
    token_file = tmp_path / "token"
    token_file.write_text("expired")
    client = client_with({"tokenFile": str(token_file)})
    with pytest.raises(SignInFailed):
        client.namespaces()
    token_file.write_text(yaml.safe_load(sandbox.kubeconfig.read_text())["users"][0]["user"]["token"])
    assert "default" in client.namespaces()


def test_a_failing_credential_plugin_is_a_sign_in_failure_and_not_missing_rbac(client_with):
    plugin = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "false"}
    with pytest.raises(SignInFailed, match="credential plugin"):
        client_with({"exec": plugin}).namespaces()


def test_a_closed_port_is_a_transient_error_that_names_the_server(client_with):
    with pytest.raises(Unreachable, match=r"https://127\.0\.0\.1:1 cannot be reached") as raised:
        client_with(server="https://127.0.0.1:1").version()
    assert raised.value.is_transient


def test_loopback_goes_past_a_proxy(client_with, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:1")
    monkeypatch.delenv("NO_PROXY")
    monkeypatch.delenv("no_proxy")
    assert client_with().version().startswith("v1.")


@pytest.mark.parametrize("text", ["", "just text", "token: secret-token: [", "contexts: [1]", "\x00"])
def test_a_malformed_kubeconfig_is_explained_without_quoting_it(tmp_path, monkeypatch, text):
    (tmp_path / "kubeconfig").write_text(text)
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))
    for attempt in (available_contexts, KubeClient("any").version):
        with pytest.raises(SignInFailed, match="The kubeconfig cannot be used") as raised:
            attempt()
        assert "secret-token" not in raised.value.message
