from dataclasses import fields, replace

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from games import moves
from games.models.preferences import Preferences
from games.rules import Rules
from games.rules.presets import NEWCOMER, Level, Preset, Type
from records import keeping
from records.models import Record
from tests.support.games import (
    MINI,
    Guest,
    deal,
    everything_stored,
    hide,
    new_token,
    play_rows,
    start_match,
    status_of,
    win,
)

pytestmark = pytest.mark.django_db

OTHER_RULES = {
    "aligned": True,
    "strict": True,
    "type": Type.SUPER,
    "level": Level.HARD,
    "repeats": False,
    "extra_colour": True,
    "empty": True,
}


@pytest.fixture
def token():
    return new_token()


def record_rows():
    return sorted(Record.objects.values_list("rows", flat=True))


def test_only_a_better_result_replaces_the_record(token):
    first = win(token, 5)
    win(token, 5)
    win(token, 6)
    assert Record.objects.get().game == first
    best = win(token, 3)
    assert Record.objects.values_list("game", "rows", "previous_rows").get() == (best.pk, 3, 5)


def test_a_loss_sets_no_record(token):
    play_rows(deal(token), *["5555"] * 10)
    moves.give_up(game=deal(token))
    assert record_rows() == []


def test_a_game_whose_shield_was_opened_sets_no_record(token):
    for game in (deal(token), hide(start_match(auto_score=True))):
        game = play_rows(moves.close_shield(game=moves.open_shield(game=game)), "1234")
        assert game.outcome == "won"
    assert record_rows() == []


@pytest.mark.parametrize("rule", [field.name for field in fields(Preset)])
def test_changing_any_rule_gives_another_record(token, rule):
    win(token, 2)
    win(token, 3, replace(NEWCOMER, **{rule: OTHER_RULES[rule]}).rules)
    assert record_rows() == [2, 3]


@pytest.mark.parametrize("preference", Preferences._meta.fields, ids=lambda field: field.name)
def test_changing_any_preference_keeps_the_one_record(token, preference):
    values = [value for value, _label in preference.choices or [(True, ""), (False, "")]]
    win(token, 3)
    win(token, 2, **{preference.name: next(v for v in values if v != preference.default)})
    assert record_rows() == [2]


def test_two_players_have_a_record_of_their_own_with_the_codebreakers_name(token):
    win(token, 1)
    first = play_rows(hide(start_match(token, auto_score=True)), "1111", "1111", "1234")
    assert Record.objects.get(players=2).codebreaker == "Bob"
    play_rows(hide(moves.next_game(game=first)), "1111", "1234")
    assert (record_rows(), Record.objects.get(players=2).codebreaker) == ([1, 2], "Ann")


def test_each_player_has_their_own(token):
    win(token, 2)
    win(new_token(), 3)
    assert record_rows() == [2, 3]


def test_the_database_refuses_a_second_record_in_a_category(token):
    win(token, 2)
    twin = Record.objects.get()
    twin.pk, twin.game = None, win(token, 3)
    with pytest.raises(IntegrityError):
        twin.save()


def test_a_win_and_its_record_are_stored_together_or_not_at_all(token, monkeypatch):
    game = deal(token)
    before = everything_stored()
    monkeypatch.setattr(Record, "save", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play_rows(game, "1234")
    assert everything_stored() == before


def test_deleting_a_record_erases_no_history_and_no_other_record(guest):
    won = win(guest.token, 2)
    win(guest.token, 3, Rules(3, 5))
    guest.deal()
    guest.place("12..")
    assert status_of(guest.move("delete-record")) == "The record is deleted."
    assert record_rows() == [3]
    assert guest.get(f"/history/{won.pk}/").status_code == 200


@pytest.mark.parametrize("players", [1, 2])
def test_a_late_deletion_is_refused(guest, players):
    if players == 1:
        win(guest.token, 2)
        play_rows(guest.deal(), "1111")
    else:
        won = moves.give_up(game=play_rows(hide(guest.start_match()), "1234"))
        guest.game = play_rows(hide(moves.next_game(game=won)), "1111")  # not yet scored
    before = everything_stored()
    assert "only until the first row is confirmed" in status_of(guest.move("delete-record"))
    assert (everything_stored(), len(record_rows())) == (before, 1)


def test_a_deletion_through_an_earlier_game_is_refused(guest):
    earlier = guest.deal()
    win(guest.token, 2)
    assert "already over" in status_of(guest.move("delete-record", game_id=earlier.pk))
    assert record_rows() == [2]


def test_a_foreign_deletion_is_a_404(guest):
    win(guest.token, 2)
    assert Guest().move("delete-record", game_id=guest.deal().pk).status_code == 404
    assert record_rows() == [2]


def test_a_rebuild_finds_what_play_found(token):
    for rows, rules in [(5, MINI), (3, MINI), (3, MINI), (4, Rules(3, 5))]:
        player = win(token, rows, rules).player
    play_rows(moves.open_shield(game=deal(token)), "1234")
    columns = Record.objects.order_by("rows").values_list("rows", "previous_rows", "game", "set_at")
    played = list(columns.all())
    Record.objects.update(rows=1)
    keeping.rebuild(player=player)
    assert list(columns.all()) == played


def test_a_record_that_the_player_deleted_stays_deleted_in_a_rebuild(token):
    player = win(token, 2).player
    keeping.delete_record(game=deal(token))
    keeping.rebuild(player=player)
    assert record_rows() == []
    win(token, 7)
    keeping.rebuild(player=player)
    assert record_rows() == [7]


def test_a_rebuild_makes_no_query_for_a_win_that_set_no_record(ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            keeping.rebuild(player=player)
        return len(made)

    player = win(ann, 2).player
    with_one_win = queries()
    win(ann, 2), win(ann, 3)
    assert queries() == with_one_win
