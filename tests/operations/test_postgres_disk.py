from tests.operations.installation import Installation
from tests.support.servers import sql

FULL = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
CREATE TRIGGER full_disk BEFORE INSERT ON audit_event EXECUTE FUNCTION full_disk();
"""
TRIAL = "from adoptui.core.disks import try_writing; try_writing()"


def test_postgresqls_error_for_a_full_disk_is_named(on_postgres, migrated, tmp_path):
    variables = on_postgres(migrated)
    sql(variables["DATABASE_URL"], FULL)

    assert "a disk is full" in Installation(tmp_path, **variables).refusal("token", "ci")


def test_the_probe_writes_to_the_servers_disk(on_postgres, migrated, tmp_path):
    variables = on_postgres(migrated) | {"PGOPTIONS": "-c temp_file_limit=64kB"}

    assert "temp_file_limit" in Installation(tmp_path, **variables).run("shell", "-c", TRIAL).stderr
