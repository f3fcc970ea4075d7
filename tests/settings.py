"""The site's settings, with a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["MASTERMIND_DATA_DIR"] = tempfile.mkdtemp(prefix="mastermind-tests-")
atexit.register(shutil.rmtree, os.environ["MASTERMIND_DATA_DIR"], ignore_errors=True)

from mastermind_site.settings import *  # noqa: F403
from mastermind_site.settings import DATA_DIR, DATABASES, STORAGES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory: the real servers that the tests start share it.
    DATABASES["default"]["NAME"] = DATA_DIR / "db.sqlite3"
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "db.sqlite3"}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_mastermind_{os.getpid()}"}
# Quick, for the tests in this process. The real servers that they start use the real one.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EXTRA_HOSTS = ["testserver"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
# Empty, and not the real servers' one: each new test client would look at every file in it.
STATIC_ROOT = DATA_DIR / "no-static"
STATIC_ROOT.mkdir()
