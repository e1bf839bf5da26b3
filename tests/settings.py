"""The real settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="adoptui-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [n for n in os.environ if n.startswith("ADOPTUI_") and not n.startswith("ADOPTUI_TEST_")]:
    del os.environ[_name]
os.environ.pop("DATABASE_URL", None)
os.environ.pop("CELERY_BROKER_URL", None)
os.environ.update(ADOPTUI_DATA_DIR=_folder, ADOPTUI_RATE_LIMIT="off")

from adoptui.settings import *  # noqa: E402, F403
from adoptui.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, since threads and locks behave differently on an in-memory database.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
