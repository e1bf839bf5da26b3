"""What was accepted is done, through the loss of adoptui, its messages or the API server."""

import shutil

from adoptui.catalog import get_type
from adoptui.sandbox import Sandbox
from tests.e2e.user import User, set_up
from tests.support.served import Api, Served


def test_work_goes_on_after_an_outage_and_after_a_kill(tmp_path):
    # A sandbox of its own, since its API server is stopped.
    with Sandbox(tmp_path / "sandbox", seeded=True, types=[get_type("s3.Bucket")]) as sandbox:
        with Served(tmp_path, sandbox.child_environment()) as first:
            user = User(set_up(first.api(), "s3.Bucket"), sandbox, "default")
            buckets = ("shop-assets", "shop-invoices", "shop-data-lake")
            released, deleted, interrupted = (user.adopt(type="s3.Bucket", identifier=b) for b in buckets)

            sandbox.control_plane.stop_api_server()
            assert (
                user.refusal(type="s3.Bucket", identifier="shop-old-exports")["code"] == "cluster_unreachable"
            )
            user.act(released, "release")
            user.wait_for(released, "releasing", "cluster_unreachable")
            sandbox.control_plane.start_api_server()
            user.wait_for(released, "released")
            sandbox.kube.delete(user.paths(deleted)[0])
            user.wait_for(deleted, "degraded", "deleted_outside")

            user.act(interrupted, "release")
            first.process.kill()
        shutil.rmtree(tmp_path / "data" / "broker")

        with Served(tmp_path, sandbox.child_environment()) as second:
            assert second.password is None
            token = user.api.session.headers["Authorization"].removeprefix("Bearer ")
            user.api = Api(second.url, token)
            user.wait_for(interrupted, "released")
            assert user.history(interrupted).count("released") == 1
