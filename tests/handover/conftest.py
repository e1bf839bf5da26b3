import json
from zipfile import ZipFile

import pytest

from adoptui.clusters import recent
from tests.adoptions.conftest import adopter  # noqa: F401
from tests.handover import generate_marks
from tests.handover.driver import PromotionDriver


@pytest.fixture
def promoter(adopter, aws, cluster, sandbox):  # noqa: F811
    recent.forget()
    made = PromotionDriver(adopter, aws, cluster, sandbox)
    yield made
    made.clean_up()


@pytest.fixture(scope="session")
def paths_of(upstream):
    ack = {row["type"]: row["crd"] for row in json.loads((upstream / "ack" / "kinds.json").read_text())}
    rows = json.loads((upstream / "crossplane" / "kinds.json").read_text())
    scopes = [(row["kind"], row.get("namespaced") or row["cluster"]) for row in rows]
    crossplane = {f"{scope['group'].partition('.')[0]}.{kind}": scope["crd"] for kind, scope in scopes}

    def read(key):
        controller, _, name = key.partition(":")
        if controller == "ack":
            schema = generate_marks.spec_of((upstream / "ack" / "crds" / ack[name]).read_bytes())
        else:
            schema = generate_marks.spec_of(archive.read(crossplane[name]))["properties"]["forProvider"]
        return dict(generate_marks.fields(schema)).keys()

    with ZipFile(upstream / "crossplane" / "crds.zip") as archive:
        yield read
