"""The site's settings, with a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["MASTERMIND_DATA_DIR"] = tempfile.mkdtemp(prefix="mastermind-tests-")
atexit.register(shutil.rmtree, os.environ["MASTERMIND_DATA_DIR"], ignore_errors=True)

from mastermind_site.settings import *  # noqa: F403
from mastermind_site.settings import DATABASES, STATIC_ROOT, STORAGES

# A file, not memory: the real servers that the tests start share it.
DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
EXTRA_HOSTS = ["testserver"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
