import json
from functools import cache

import pytest

from games.rules import Rules, score
from games.rules.presets import PRESETS, SIZES, Type
from games.solver import book, suggest
from games.solver.book import BOOKS, Book
from games.solver.book_search import Search
from tests.support.published import PUBLISHED
from tests.support.self_play import all_secrets, rows_for_each, rules_of

NANO_BOOKS = [one for one in BOOKS if one.pegs == 3]
TOO_LONG_FOR_HARD = ("3x7-strict", "4x8-strict")  # by a row, for a few secrets


@cache
def rows_by_the_book(rules):
    return rows_for_each(rules, all_secrets(rules))


def total_rows(rules):
    return sum(rows_by_the_book(rules))


@pytest.mark.parametrize(
    ("rules", "fewest"),
    [
        (Rules(4, 6), PUBLISHED["optimal"]["total"]),
        (Rules(4, 6, strict=True), PUBLISHED["more_optimal_totals"]["4x6_strict"]),
        (Rules(4, 7), PUBLISHED["more_optimal_totals"]["4x7"]),
        (Rules(4, 6, empty=True), PUBLISHED["more_optimal_totals"]["4x7"]),
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_the_coach_needs_the_proven_fewest_rows(rules, fewest):
    assert total_rows(rules) == fewest


def test_every_nano_and_mini_board_has_a_book_and_no_file_is_left_over():
    small = (rules for rules, preset in PRESETS.items() if preset.type in (Type.NANO, Type.MINI))
    wanted = {Book(rules.pegs, len(rules.palette), rules.repeats, rules.strict) for rules in small}
    assert {one.file for one in wanted} == set(BOOKS[0].file.parent.iterdir())
    assert wanted == set(BOOKS)


@pytest.mark.parametrize(
    "one", [one for one in BOOKS if one.name not in TOO_LONG_FOR_HARD], ids=lambda one: one.name
)
def test_a_book_wins_within_the_rows_of_the_hard_level(one):
    rules = rules_of(one)
    hard_rows = next(size.hard_rows for size in SIZES.values() if size.pegs == one.pegs)
    assert max(rows_by_the_book(rules)) <= hard_rows


@pytest.mark.parametrize("one", [one for one in BOOKS if one.strict], ids=lambda one: one.name)
def test_a_strict_books_guesses_fit_all_earlier_hints(one):
    rules = rules_of(one)
    for secret in all_secrets(rules)[::37]:
        history = []
        while (guess := suggest(rules, history)) != secret:
            assert [(before, score(guess, before)) for before, _hint in history] == history
            history.append((guess, score(secret, guess)))


@pytest.mark.parametrize("one", NANO_BOOKS, ids=lambda one: one.name)
def test_a_book_is_no_worse_than_playing_without_it(one, monkeypatch):
    rules = rules_of(one)
    with_it = total_rows(rules)
    monkeypatch.setattr(book, "BOOKS", [])
    assert with_it <= sum(rows_for_each(rules, all_secrets(rules)))


@pytest.mark.parametrize("one", NANO_BOOKS[:4], ids=lambda one: one.name)
def test_the_search_gives_the_stored_book_and_the_total_that_it_plays(one):
    total, tree = Search(one).run()
    assert tree == json.loads(one.file.read_text())
    assert total == total_rows(rules_of(one))
