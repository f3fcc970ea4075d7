import pytest
from django.db import transaction
from playwright.sync_api import expect

pytestmark = pytest.mark.forward_only


def test_the_board_says_that_the_database_is_locked_and_saves_once_it_is_free(desk):
    desk.deal()
    with transaction.atomic():  # It holds SQLite's write lock from its start.
        desk.type("1")
        expect(desk.status).to_contain_text("The database cannot be used just now", timeout=15_000)
    desk.expect_saved("1...")
