import pytest

from adoptui.mechanisms.gates import find_controllers

BOTH_ON = {"ResourceAdoption": True, "ReadOnlyResources": True}


def deployment(image="registry.example/s3-controller:1", name="controller", labels=None, **container):
    containers = [{"name": "proxy", "image": "mesh:1"}, {"name": "controller", "image": image, **container}]
    return {
        "metadata": {"namespace": "ack", "name": name, "labels": labels},
        "spec": {"template": {"spec": {"containers": containers}}},
    }


@pytest.mark.parametrize(
    ("container", "gates"),
    [
        ({"args": ["--feature-gates", "ResourceAdoption=true,ReadOnlyResources=True"]}, BOTH_ON),
        ({"command": ["controller", "--feature-gates=ResourceAdoption = 0"]}, {"ResourceAdoption": False}),
        (
            {
                "args": ["--feature-gates", "$(GATES)"],
                "env": [{"name": "GATES", "value": "ReadOnlyResources=true,ResourceAdoption=true"}],
            },
            BOTH_ON,
        ),
        ({"args": ["--feature-gates=A=true", "--feature-gates=A=false"]}, {"A": False}),
        ({"args": ["--feature-gates", "$(GATES)"], "env": [{"name": "GATES", "valueFrom": {}}]}, {}),
        ({"env": [{"name": "FEATURE_GATES", "value": "ResourceAdoption=true"}]}, {}),
        ({"args": ["--feature-gates"]}, {}),
    ],
)
def test_only_the_gates_that_reach_the_flag_count(container, gates):
    assert [controller.gates for controller in find_controllers("s3", [deployment(**container)])] == [gates]


@pytest.mark.parametrize(
    ("candidate", "is_found"),
    [
        (deployment("registry.example/s3-controller@sha256:0"), True),
        (deployment("mirror.example/ack:1", labels={"app.kubernetes.io/name": "s3-chart"}), True),
        (deployment("mirror.example/ack:1", name="ack-s3-controller"), True),
        (deployment("registry.example/s3control-controller:1"), False),
        (deployment("registry.example/my-s3-controller:1"), False),
    ],
)
def test_a_controller_is_known_by_image_label_or_name(candidate, is_found):
    assert bool(find_controllers("s3", [candidate])) is is_found
