import pytest

from tests.support.postgres import Cluster


@pytest.fixture(scope="package")
def cluster():
    """One of their own, because these tests stop it."""
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def new_database(cluster):
    return cluster.new_database
