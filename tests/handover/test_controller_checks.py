from contextlib import contextmanager

import pytest

from adoptui.clusters import recent
from adoptui.kube.transport import Transport
from adoptui.mechanisms.reach import RUNS_ELSEWHERE, selects
from adoptui.sandbox import deployments, provider
from adoptui.sandbox.cluster import install_crds
from adoptui.sandbox.real_controllers import common_crds

ACK = f"{deployments.DEPLOYMENTS}/ack-s3-controller"
PROVIDER = f"{provider.DEPLOYMENTS}/{provider.NAME}"
OWN, OTHER = "123456789012", "210987654321"


@pytest.fixture(autouse=True)
def forgotten():
    recent.forget()
    yield
    recent.forget()


def found(adopter, **fields):
    recent.forget()
    plan = adopter.preview(**fields)
    return [(p.code, p.field) for p in plan.errors], [p.code for p in plan.warnings]


def role(account):
    return f"arn:aws:iam::{account}:role/controller"


@contextmanager
def patched(kube, path, patch):
    before = kube.get(path)
    kube.patch(path, patch)
    try:
        yield
    finally:
        kube.patch(
            path, {"metadata": {"annotations": before["metadata"].get("annotations")}, "spec": before["spec"]}
        )


@contextmanager
def created(kube, path, body):
    kube.create(path, body)
    try:
        yield
    finally:
        kube.delete(f"{path}/{body['metadata']['name']}")


def with_flag(kube, flag, value):
    """By way of a variable, as the Helm chart passes it."""
    (container,) = kube.get(ACK)["spec"]["template"]["spec"]["containers"]
    container["args"] += [flag, "$(VALUE)"]
    container["env"] += [{"name": "VALUE", "value": value}]
    return patched(kube, ACK, {"spec": {"template": {"spec": {"containers": [container]}}}})


@pytest.mark.parametrize(
    ("flag", "fitting", "other", "field"),
    [
        ("--watch-namespace", "web,{namespace}", "web,data", "namespace"),
        ("--reconcile-resources", "bucket", "AccessPoint", "type"),
        ("--watch-selectors", "team in (web, pay)", "team=web", "labels"),
    ],
)
def test_a_controller_that_would_ignore_the_cr_is_an_error(adopter, flag, fitting, other, field):
    for value, errors in (
        (fitting.format(namespace=adopter.namespace), []),
        ("", []),
        (other, [("not_watched", field)]),
    ):
        with with_flag(adopter.kube, flag, value):
            assert found(adopter, labels={"team": "pay"}) == (errors, [])


@pytest.mark.parametrize(
    ("selector", "holds"),
    [
        *((text, True) for text in ("", "a", "a==1", "b!=1", "!b", "a in (1,2),b notin (1)")),
        *((text, False) for text in ("b", "!a", "a=2", "a!=1", "a notin (1, 2)", "a=1,b=")),
        ("a>0", None),
    ],
)
def test_label_selectors(selector, holds):
    assert selects(selector, {"a": "1"}) is holds


@pytest.mark.parametrize(("path", "mechanism"), [(ACK, "ack"), (PROVIDER, "crossplane")])
def test_a_controller_without_a_pod_is_an_error(adopter, path, mechanism):
    stopped = ([("controller_not_running", "cluster")], [])
    assert found(adopter, mechanism=mechanism) == ([], [])
    with patched(
        adopter.kube, path, {"metadata": {"annotations": {RUNS_ELSEWHERE: None}}, "spec": {"replicas": 0}}
    ):
        assert found(adopter, mechanism=mechanism) == stopped
        adopter.kube.patch(path, {"spec": {"replicas": 1}})
        adopter.kube.patch(f"{path}/status", {"status": {"observedGeneration": 1, "replicas": 1}})
        assert found(adopter, mechanism=mechanism) == stopped
        adopter.kube.patch(f"{path}/status", {"status": {"readyReplicas": 1, "availableReplicas": 1}})
        assert found(adopter, mechanism=mechanism) == ([], [])


def test_what_cannot_be_seen_is_only_a_warning(adopter, monkeypatch):
    monkeypatch.setattr("adoptui.adoptions.preflight.offer.ack_controllers", lambda *_: [])
    monkeypatch.setattr(recent, "deployments", lambda _: None)
    assert found(adopter) == ([], ["gates_unconfirmed", "controller_unseen"])
    assert found(adopter, mechanism="crossplane", provider_config="typo") == (
        [],
        ["controller_unseen", "provider_config_unseen"],
    )


def test_the_namespace_outranks_the_controllers_own_role(adopter):
    wrong = ([("wrong_account", "namespace")], [])
    account = {"metadata": {"name": "default", "annotations": {"eks.amazonaws.com/role-arn": role(OTHER)}}}
    with created(adopter.kube, f"/api/v1/namespaces/{deployments.NAMESPACE}/serviceaccounts", account):
        assert found(adopter) == wrong
        for owner, expected in ((OWN, ([], [])), (OTHER, wrong)):
            annotations = {"services.k8s.aws/owner-account-id": owner}
            adopter.kube.patch(
                f"/api/v1/namespaces/{adopter.namespace}", {"metadata": {"annotations": annotations}}
            )
            assert found(adopter) == expected
    with with_flag(adopter.kube, "--enable-carm", "false"):
        assert found(adopter) == ([], [])


def test_a_role_selector_decides_where_its_gate_is_on(adopter):
    install_crds(adopter.kube, common_crds())
    spec = {
        "arn": role(OTHER),
        "namespaceSelector": {"names": [adopter.namespace]},
        "resourceLabelSelector": {"matchLabels": {"team": "pay"}},
    }
    selector = {
        "apiVersion": "services.k8s.aws/v1alpha1",
        "kind": "IAMRoleSelector",
        "metadata": {"name": "pay"},
        "spec": spec,
    }
    gates = "IAMRoleSelector=true,ResourceAdoption=true,ReadOnlyResources=true"
    with created(adopter.kube, "/apis/services.k8s.aws/v1alpha1/iamroleselectors", selector):
        assert found(adopter, labels={"team": "pay"}) == ([], [])
        with with_flag(adopter.kube, "--feature-gates", gates):
            assert found(adopter, labels={"team": "pay"}) == ([("wrong_account", "namespace")], [])
            assert found(adopter, labels={"team": "web"}) == ([], [])


@pytest.mark.parametrize(
    ("chain", "errors"), [([OTHER, OWN], []), ([OWN, OTHER], [("wrong_account", "provider_config")])]
)
def test_the_last_role_of_a_provider_config_decides(adopter, chain, errors):
    (kind,) = [kind for kind in provider.CONFIG_KINDS if kind.namespaced]
    spec = {"assumeRoleChain": [{"roleARN": role(account)} for account in chain]}
    config = {"apiVersion": kind.api_version, "kind": kind.name, "metadata": {"name": "own"}, "spec": spec}
    adopter.kube.create(kind.path(adopter.namespace), config)
    assert found(adopter, mechanism="crossplane", provider_config="ProviderConfig/own") == (errors, [])


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
def test_a_kind_that_copies_secrets_is_warned_of_once(adopter, aws, mechanism):
    function = aws("lambda").list_functions()["Functions"][0]["FunctionArn"]
    (warning,) = adopter.preview(function, mechanism=mechanism).warnings
    assert "environment" in warning.message


def test_further_previews_ask_the_cluster_nothing_more_about_its_controllers(adopter, monkeypatch):
    monkeypatch.setattr(recent, "KEPT_SECONDS", 600)
    request, paths = Transport.request, []

    def noted(transport, method, path, *more):
        paths.append(path.removesuffix("/default"))
        return request(transport, method, path, *more)

    monkeypatch.setattr(Transport, "request", noted)
    for _ in range(3):
        assert adopter.preview(mechanism="crossplane").errors == []
    plurals = [path.rpartition("/")[2] for path in paths]
    assert (plurals.count("deployments"), plurals.count("clusterproviderconfigs")) == (1, 1)
