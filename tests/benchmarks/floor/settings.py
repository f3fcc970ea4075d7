"""The site's own settings, with one more route."""

from mastermind_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor.urls"
