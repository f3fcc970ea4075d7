"""The site's own settings, with routes that show and block what the server's front does."""

from mastermind_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.support.probes.urls"
