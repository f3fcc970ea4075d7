import pytest

from games import moves
from games.models import Hint
from games.signals import game_ended
from tests.support.games import (
    MEGA,
    MINI,
    SOLO,
    deal,
    everything_stored,
    fresh,
    placement,
    play_rows,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def listen():
    receivers = []

    def connect(receiver):
        receivers.append(receiver)
        game_ended.connect(receiver)

    yield connect
    for receiver in receivers:
        game_ended.disconnect(receiver)


def test_a_game_reads_back_as_it_was_saved():
    game = play_rows(deal(secret="10-345", rules=MEGA), "0-1345", "111111")
    wanted = placement("0.-...", row=3, pinned="0.....", stamp=5, rules=MEGA)
    game = moves.place_pegs(game=game, placement=wanted)
    assert fresh(game).state == game.state


def test_a_hint_holds_the_counts_and_the_places():
    play_rows(deal(), "1122")
    hint = Hint.objects.get()
    assert (hint.black, hint.white, sorted(hint.pins), hint.by_person) == (1, 1, [*"..bw"], False)


def test_a_move_is_made_on_the_stored_game_and_not_on_a_stale_copy():
    stale = deal()
    assert stale.state.row == 1
    play_rows(fresh(stale), "1122")
    assert moves.confirm_row(game=stale, placement=placement("5555", row=2)).state.row == 3


def test_the_end_of_a_game_is_signalled_once(listen):
    game, ended = deal(), []
    listen(lambda game, **kwargs: ended.append(game.outcome))
    play_rows(game, "1234")
    moves.confirm_row(game=game, placement=placement("1234"))
    moves.next_game(game=game)
    assert ended == ["won"]


def test_a_receiver_that_fails_takes_the_move_with_it(listen):
    game = deal()
    before = everything_stored()
    listen(lambda **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play_rows(game, "1234")
    assert everything_stored() == before


def test_the_next_game_has_the_same_rules_and_is_started_once():
    finished = moves.give_up(game=deal(secret="123456", rules=MEGA))
    first, second = moves.next_game(game=finished), moves.next_game(game=finished)
    assert (first, first.rules, first.state.over) == (second, MEGA, False)


def test_there_is_no_next_game_before_the_end():
    game = play_rows(deal(), "1122")
    assert moves.next_game(game=game) == game


def test_agreeing_to_leave_one_game_does_not_give_up_another():
    first = play_rows(deal(), "1122")
    second = moves.start_game(player=first.player, kind=SOLO, rules=MINI, abandon=first.pk)
    second.secret = "1234"
    second.save()
    play_rows(fresh(second), "5555")
    with pytest.raises(moves.GameInProgress):
        moves.start_game(player=first.player, kind=SOLO, rules=MINI, abandon=first.pk)
