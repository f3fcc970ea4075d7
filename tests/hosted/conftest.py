import uuid

import psycopg
import pytest

from tests.support.postgres import Cluster


@pytest.fixture(scope="package")
def cluster():
    """One of their own, because these tests stop it."""
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def new_database(cluster):
    def create():
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(cluster.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return cluster.url(name)

    return create
