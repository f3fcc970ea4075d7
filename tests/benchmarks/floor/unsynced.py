"""The floor's settings, on a site that never waits for the disk at a commit."""

from tests.benchmarks.floor.settings import *  # noqa: F403
from tests.benchmarks.floor.settings import DATABASES

_options = DATABASES["default"]["OPTIONS"]
if "init_command" in _options:
    _options["init_command"] += "; PRAGMA synchronous=NORMAL"
else:
    _options["options"] = "-c synchronous_commit=off"
