import gc
import os
from contextlib import nullcontext
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.utils import translation
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from mastermind_site.serving import network
from tests.support import chromium, sorting
from tests.support.games import PASSWORD, Guest
from tests.support.postgres import Cluster
from tests.support.server import Server, shared_database

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# Playwright keeps an event loop running, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# `scripts/test --postgres` runs these, with the PostgreSQL and nginx that they need.
collect_ignore = ["hosted"]
if connection.vendor == "postgresql":
    collect_ignore = ["test_query_plans.py"]  # It reads SQLite's.


def pytest_addoption(parser):
    parser.addoption(
        "--slow",
        action="store_true",
        help="also tests/engines, and tests/installing with the oldest and the newest Python",
    )


def pytest_ignore_collect(collection_path, config):
    """pytest does not ask this about a path that it was given."""
    if collection_path.name in ("engines", "installing") and not config.getoption("--slow"):
        return True
    return None


def pytest_itemcollected(item):
    for marker in sorting.markers_for(item):
        item.add_marker(marker)


def pytest_collection_finish():
    """Else the collector walks all of Django again and again. Its longer pauses do no harm here."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """A few named files are done sooner than workers can start."""
    return None if any(Path(argument).is_dir() for argument in config.args) else 0


@pytest.fixture(scope="session")
def django_db_modify_db_settings_parallel_suffix():
    """Each process has a database of its own already, under a name that `serve` can find."""


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium.launch(playwright, prefer_shell=True)


@pytest.fixture(scope="session")
def cluster():
    """For sites with a database of their own: a PostgreSQL under --postgres, else None."""
    with Cluster() if connection.vendor == "postgresql" else nullcontext() as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def language_ends_with_the_test():
    """A request leaves its language active in the thread that made it."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def outside_any_container(monkeypatch):
    """The pages that give an address say the same wherever the tests run."""
    monkeypatch.setattr(network, "is_in_a_container", lambda: False)


@pytest.fixture(scope="module")
def module_db(django_db_setup, django_db_blocker):
    """For fixtures that store something once for a whole file, as `setUpTestData` does.

    Each test still asks for `db`, which undoes its own changes. No server can see these rows.
    """
    with django_db_blocker.unblock(), transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def guest(db):
    return Guest()


@pytest.fixture
def ann(django_user_model):
    return django_user_model.objects.create_user("ann", password=PASSWORD)


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    with Server(settings.DATA_DIR, "--workers", "2", **shared_database()) as server:
        yield server


@pytest.fixture
def server(shared_server, transactional_db):
    """A real server on the test database. An error in its log fails the test."""
    already = len(shared_server.output)
    yield shared_server
    assert "Traceback" not in shared_server.output[already:]
