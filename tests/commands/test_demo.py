import os
import re
from pathlib import Path

from adoptui.adoptions.states import State
from tests.support.served import Api, Served


def test_the_demo_shows_each_state_and_touches_nothing_of_the_users(tmp_path):
    unusable = {
        "AWS_PROFILE": "production",
        "AWS_ENDPOINT_URL": "http://127.0.0.1:1",
        "KUBECONFIG": "/dev/null/kubeconfig",
        "DATABASE_URL": "postgres://127.0.0.1:1/production",
        "CELERY_BROKER_URL": "redis://127.0.0.1:1",
    }
    with Served(tmp_path, {**os.environ, **unusable}, command=["demo"]) as demo:
        output = demo.log.read_text()
        api = Api(demo.url, re.search(r"API token: (\S+)", output)[1])
        kubeconfig = Path(re.search(r"KUBECONFIG=(\S+)", output)[1])
        assert kubeconfig.exists()
        states = {adoption["state"] for adoption in api.get("adoptions/")["results"]}
        assert states == set(State.values)
        (managed,) = api.get("adoptions/", mode="manage")["results"]
        assert api.get(f"adoptions/{managed['id']}/evidence/")["verdict"] == "unchanged"
        drift = {row["name"]: row["will_revert"] for row in api.get("drift/")["results"]}
        assert drift == {"emails": True, "shop-web-task": False}
        assert api.get("resources/")["count"] > 80
    assert demo.process.returncode == 0
    assert "Traceback" not in demo.log.read_text()
    assert not (tmp_path / "data").exists()
    assert not kubeconfig.exists()
