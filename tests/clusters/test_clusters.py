import pytest
import yaml

from adoptui.audit.models import Event
from adoptui.clusters.services import add_cluster, check_cluster, update_cluster
from adoptui.clusters.survey import ack_controllers, read_namespace
from adoptui.core.problems import Conflict, Refused


def test_a_cluster_keeps_the_name_of_the_context_that_was_current(cluster):
    assert cluster.context == "sandbox"
    assert cluster.mechanisms == ["ack", "ack-adopted-resource", "crossplane"]
    assert "default" in cluster.namespaces


def test_a_check_finds_a_new_namespace(cluster, sandbox):
    sandbox.create_namespace("added-later")
    check_cluster(cluster)
    cluster.refresh_from_db()
    assert "added-later" in cluster.namespaces


def test_a_failed_check_keeps_what_was_known(cluster):
    cluster.context = "renamed"
    check_cluster(cluster)
    cluster.refresh_from_db()
    assert cluster.error == 'The kubeconfig has no context "renamed".'
    assert cluster.mechanisms


def test_bad_registrations_are_refused(cluster, actor):
    with pytest.raises(Conflict, match="Another cluster is named"):
        add_cluster(actor=actor, name=cluster.name)
    with pytest.raises(Refused, match="Did you mean sandbox"):
        add_cluster(actor=actor, name="other", context="sandbx")
    with pytest.raises(Refused, match="letters, digits"):
        add_cluster(actor=actor, name="a/b")


def test_only_a_real_change_is_audited(cluster, actor):
    for _ in range(2):
        update_cluster(actor=actor, cluster=cluster, ack_gates_confirmed=True)
    assert Event.objects.get(action="cluster.changed").changes == {"ack_gates_confirmed": [False, True]}


def test_a_user_who_may_see_neither_namespaces_nor_deployments(db, sandbox, actor, tmp_path, monkeypatch):
    path = sandbox.control_plane.write_unprivileged_kubeconfig(tmp_path / "kubeconfig")
    config = yaml.safe_load(path.read_text())
    config["contexts"][0]["name"] = config["current-context"] = "unprivileged"
    path.write_text(yaml.safe_dump(config))
    monkeypatch.setenv("KUBECONFIG", str(path))
    cluster = add_cluster(actor=actor, name="locked-down")
    assert (cluster.namespaces, cluster.mechanisms[0]) == ([], "ack")
    assert ack_controllers(cluster.client, "s3") == []
    assert read_namespace(cluster.client, "absent") == {}
