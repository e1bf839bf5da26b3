import pytest

from adoptui.sandbox.cluster import install_crds
from adoptui.sandbox.control_plane import ControlPlane
from adoptui.sandbox.kube import KubeClient
from adoptui.sandbox.moto_server import MotoServer
from tests.kinds.account import SampleAccount
from tests.upstream import real_crds


@pytest.fixture(scope="package")
def samples(tmp_path_factory):
    with MotoServer(tmp_path_factory.mktemp("moto")) as server:
        server.wait_until_ready()
        yield SampleAccount(server)


@pytest.fixture(scope="package")
def api_server(request, upstream, tmp_path_factory):
    """A client, and the served versions by CRD name. It has the CRDs of the selected tests' types."""
    types = [
        item.callspec.params["rtype"] for item in request.session.items if "api_server" in item.fixturenames
    ]
    crds = real_crds({rtype.name: rtype for rtype in types}.values())
    with ControlPlane(tmp_path_factory.mktemp("kinds")) as plane, KubeClient(plane.kubeconfig) as kube:
        install_crds(kube, crds)
        yield (
            kube,
            {
                crd["metadata"]["name"]: [v["name"] for v in crd["spec"]["versions"] if v["served"]]
                for crd in crds
            },
        )
