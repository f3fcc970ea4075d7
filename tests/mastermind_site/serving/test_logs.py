import logging

import pytest
from django.db import OperationalError, connection


@pytest.mark.urls("tests.support.urls_with_mail")
def test_a_reset_link_that_fails_is_logged_without_its_key(client, caplog, db):
    def fail(*query):
        raise OperationalError("down")

    with connection.execute_wrapper(fail):
        assert client.get("/accounts/password/reset/key/1-abc123-0f0f/").status_code == 503
    (ours,) = (handler for handler in logging.root.handlers if handler.name == "stdout")
    logged = " ".join(map(ours.format, caplog.records))
    assert ("/accounts/password/reset/key/" in logged, "abc123" in logged) == (True, False)
