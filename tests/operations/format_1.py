"""A database that commit 3750fc5 wrote, by taking an adoption to each state and step on the sandbox.

format_1.json has its migrations, its rows, and what its API said of the adoptions.
The functions run in an installation's shell.
"""

import json
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

RECORD = json.loads(Path(__file__).with_suffix(".json").read_text())


def restore():
    leaves = [tuple(leaf) for leaf in RECORD["migrations"]]
    executor = MigrationExecutor(connection)
    executor.migrate(leaves)
    models = {label: executor.loader.project_state(leaves).apps.get_model(label) for label in RECORD["rows"]}
    with transaction.atomic(), connection.cursor() as cursor:
        for label, rows in RECORD["rows"].items():
            for row in rows:
                models[label](**row).save_base(raw=True, force_insert=True)  # raw keeps the dates
        for statement in connection.ops.sequence_reset_sql(no_style(), models.values()):
            cursor.execute(statement)


def report(token):
    """Prints the rows as they are now, the API's adoptions, and how each page answers."""
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})
    rows = {label: list(apps.get_model(label).objects.order_by("pk").values()) for label in RECORD["rows"]}
    adoptions = client.get("/api/v1/adoptions/", {"page_size": 100}).json()["results"]
    found = client.get("/api/v1/resources/", {"q": "hand-over"}).json()["results"]
    client.force_login(apps.get_model("access.User").objects.get())
    pages = {client.get(f"/adoptions/{adoption['id']}/").status_code for adoption in adoptions}
    said = {"rows": rows, "api": adoptions, "found": [r["name"] for r in found], "pages": list(pages)}
    print(json.dumps(said, default=str))
