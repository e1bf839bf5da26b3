"""A database of the first release opens whole."""

import json

from tests.operations.installation import Installation

FINGERPRINT = "47404a7d12328e813dab5bf530925a90baa6b4a8cf027921e2cefbc62e7d97f8"
AS_FIRST_RELEASED = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

first = [(app, "0001_initial") for app in ("access", "adoptions", "audit", "clusters")]
first.append(("inventory", "0002_scan_schedule_and_changes"))
executor = MigrationExecutor(connection)
executor.migrate(first)
apps = executor.loader.project_state(first).apps


def make(model, **fields):
    return apps.get_model(model).objects.create(**fields)


regions = ["us-east-1"]
account = make("inventory.Account", name="shop", account_id="123456789012", partition="aws", regions=regions)
cluster = make("clusters.Cluster", name="prod")
bucket = {"type": "s3.Bucket", "region": "us-east-1", "name": "assets", "arn": "arn:aws:s3:::assets"}
resource = make(
    "inventory.Resource", account=account, **bucket, identity={"name": "assets"}, tags={"team": "web"},
    fingerprint=FINGERPRINT, state="adopted", search_text="assets",
)
place = {"cluster": cluster, "namespace": "shop", "name": "assets"}
adoption = make(
    "adoptions.Adoption", resource=resource, fingerprint=FINGERPRINT, **place, mechanism="ack",
    scope="namespaced", manifest={"kind": "Bucket"}, state="adopted",
)
synced = {"type": "ACK.ResourceSynced", "status": "True", "reason": "", "message": ""}
synced["lastTransitionTime"] = "2026-01-01T00:00:00Z"
observed = {
    "conditions": [synced], "deleting": False, "finalizers": [], "guarded": True, "marked_adopted": True,
    "arn": bucket["arn"], "account_id": "123456789012", "region": "us-east-1", "ids": {},
}
kind = {"kind": "Bucket", "plural": "buckets"}
make("adoptions.CustomResource", adoption=adoption, **place, **kind, observed=observed)
make("inventory.Scan", account=account, regions=["us-east-1"], types=[], state="done", found=1)
make("audit.Event", actor="automation", action="adoption.adopted", adoption_id=adoption.pk)
"""
READ = """
import json
from django.test import Client
from adoptui.adoptions.status.evaluate import verdict_on
from adoptui.adoptions.models import Adoption
from tests.inventory.index_checks import check_columns, listed

client = Client(SERVER_NAME="localhost", headers={"Authorization": "Bearer " + TOKEN})
paths = ("resources", "adoptions", "scans", "audit")
read = {path: client.get(f"/api/v1/{path}/").json()["results"][-1] for path in paths}
adoption = Adoption.objects.get()
check_columns()
assert listed({"q": ["sset ts"], "owner": ["cluster"]}) == [adoption.resource_id]
print(json.dumps([read, verdict_on(adoption).outcome.name, adoption.resource.as_aws().fingerprint]))
"""


def test_rows_of_the_first_release_are_read_and_judged_as_before(tmp_path):
    installation = Installation(tmp_path)
    installation.ok("shell", "--no-imports", "-c", f"FINGERPRINT = {FINGERPRINT!r}{AS_FIRST_RELEASED}")
    token = installation.ok("token", "automation").strip()  # which migrates
    read, outcome, fingerprint = json.loads(
        installation.ok("shell", "--no-imports", "-c", f"TOKEN = {token!r}{READ}")
    )

    assert (outcome, fingerprint) == ("CONFIRMED", FINGERPRINT)
    assert (read["resources"]["tags"], read["resources"]["owners"]) == ({"team": "web"}, [])
    assert [read["adoptions"][name] for name in ("state", "mode", "delivery")] == [
        "adopted",
        "observe",
        "apply",
    ]
    assert (read["scans"]["found"], read["scans"]["skipped"]) == (1, [])
    assert read["audit"]["action"] == "adoption.adopted"
