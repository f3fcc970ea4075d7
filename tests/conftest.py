import pytest
from django.conf import settings
from hypothesis import settings as hypothesis_settings

from tests.support.games import Guest
from tests.support.server import Server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_modify_db_settings_parallel_suffix():
    """Each process has a data folder of its own, so its database keeps the name `serve` uses."""


@pytest.fixture
def guest(db):
    return Guest()


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    with Server(settings.DATA_DIR, "--workers", "2") as server:
        yield server


@pytest.fixture
def server(shared_server, transactional_db):
    """A real server on the test database. An error in its log fails the test."""
    already = len(shared_server.output)
    yield shared_server
    assert "Traceback" not in shared_server.output[already:]
