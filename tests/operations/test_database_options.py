from adoptui.core import environment


def test_postgresql_is_given_up_on_unless_the_url_says_otherwise(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://adoptui@127.0.0.1/adoptui?keepalives_idle=5")

    options = environment.database(tmp_path)["OPTIONS"]

    assert (options["connect_timeout"], options["keepalives_idle"]) == (10, 5)
