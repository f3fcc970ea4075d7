import pytest

from games import moves
from games.models import Game, Player
from games.moves import batches, guest_merge
from games.rules import Rules
from records import keeping
from records.models import LeaderboardEntry, Record
from tests.support.games import (
    Guest,
    deal,
    fresh,
    guesses,
    hide,
    placement,
    play_rows,
    start_match,
    status_of,
    win,
)

NANO = Rules(3, 5)


def records():
    return sorted(Record.objects.values_list("rules_key", "rows"))


def test_signing_up_carries_everything_over_and_the_game_goes_on(guest):
    win(guest.token, 3)
    game = play_rows(guest.deal(marks="numbers"), "1122")
    guest.place("12..", row=2)
    guest.sign_up()
    player = Player.objects.get()
    assert (player.user.username, player.token_hash, player.marks) == ("ann", None, "numbers")
    assert (guest.game_on_board, fresh(game).draft_pegs) == (game, "12..")
    guest.confirm("1234", row=2)
    assert records() == [("4x6x10", 2)]


def test_another_phone_gets_the_same_records_statistics_and_game(guest, ann):
    win(ann, 3)
    game = play_rows(deal(ann), "1122")
    guest.deal()  # looked at, never played
    guest.sign_in()
    assert guest.game_on_board == game
    assert "3 rows" in guest.get("/records/").text
    assert "<dd>3.0</dd>" in guest.get("/you/").text


def test_the_better_of_two_records_stays_and_no_game_is_lost(guest, ann):
    for who, mini, nano in [(ann, 2, 5), (guest.token, 4, 3)]:
        win(who, mini)
        win(who, nano, NANO)
    guest.sign_in()
    assert records() == [("3x5x10", 3), ("4x6x10", 2)]
    assert Game.objects.filter(player__user=ann, outcome="won").count() == 4


def test_what_the_guest_chose_joins_what_the_account_chose(guest, ann):
    deal(ann, theme="dark", marks="letters")
    guest.deal(marks="numbers")
    guest.sign_in()
    assert Player.objects.values_list("theme", "marks").get() == ("dark", "numbers")


def test_of_two_started_games_the_guests_goes_on_and_the_accounts_comes_back(guest, ann):
    own = play_rows(deal(ann), "5555")
    brought = play_rows(guest.deal(), "1122")
    guest.sign_in()
    assert guest.game_on_board == brought
    guest.confirm("1234", row=2)
    guest.move("next")
    assert (guest.game_on_board, guesses(own), fresh(own).outcome) == (own, ["5555"], "")


def test_a_match_between_two_games_is_set_aside_with_its_score(guest, ann):
    match = moves.give_up(game=hide(start_match(ann))).in_match.match
    play_rows(guest.deal(), "1122")
    guest.sign_in()
    guest.move("give-up")
    guest.move("next")
    assert (guest.game_on_board.in_match.match, guest.game_on_board.in_match.number) == (match, 2)


def test_a_guests_deleted_record_stays_deleted_and_spares_the_accounts(guest, ann):
    account = win(ann, 5).player
    win(guest.token, 2)
    keeping.delete_record(game=guest.deal())
    guest.sign_in()
    keeping.rebuild(player=account)
    assert records() == [("4x6x10", 5)]


def test_the_old_guest_cookie_opens_nothing(guest):
    game, thief = guest.deal(), Guest()
    thief.cookies = type(guest.cookies)(guest.cookies.output(header="", sep=";"))
    guest.sign_up()
    assert thief.move("give-up", game_id=game.pk).status_code == 404


def test_chosen_rules_are_not_replaced_by_a_newcomers_default(guest, ann):
    chosen = deal(ann, "123", NANO)
    guest.deal(theme="dark")
    guest.sign_in()
    assert guest.game_on_board == chosen


@pytest.mark.parametrize("played", ["guest", "account"])
def test_a_game_with_a_guess_goes_before_one_with_only_pegs(guest, ann, played):
    games = [guest.deal(), deal(ann)]
    with_guess, with_pegs = games if played == "guest" else reversed(games)
    play_rows(with_guess, "1122")
    moves.place_pegs(game=with_pegs, placement=placement("1..."))
    guest.sign_in()
    assert guest.game_on_board == with_guess
    assert (fresh(with_pegs).ended_at, fresh(with_pegs).draft_pegs) == (None, "1...")
    assert not LeaderboardEntry.objects.exists()


def test_a_match_with_a_score_goes_before_a_game_with_only_pegs(guest, ann):
    match = moves.give_up(game=hide(start_match(ann))).in_match.match
    guest.deal()
    guest.place("1...")
    guest.sign_in()
    assert guest.game_on_board.in_match.match == match


def test_a_large_guest_goes_over_in_batches_and_a_crash_loses_nothing(guest, ann, monkeypatch):
    def crash(**players):
        raise SystemError

    monkeypatch.setattr(batches, "GAMES_PER_BATCH", 2)
    match = moves.give_up(game=hide(guest.start_match())).in_match.match
    moves.give_up(game=hide(moves.next_game(game=match.games.get())))
    wins = [win(guest.token, rows) for rows in (2, 3, 3, 3, 3, 3)]
    with monkeypatch.context() as patch:
        patch.setattr(guest_merge, "merge_games", crash)
        with pytest.raises(SystemError):
            guest.sign_in()
    left = Player.objects.get(user=None)
    assert Game.objects.filter(player__user=ann, outcome="won").exists()
    assert {wins[0], wins[-1], *match.games.all()} <= set(left.games.all())
    assert (guest.is_signed_in, guest.game_on_board) == (False, wins[-1])

    guest.sign_in()
    assert {*wins, *match.games.all()} <= set(Player.objects.get(user=ann).games.all())
    assert (Player.objects.count(), records()) == (1, [("4x6x10", 2)])


@pytest.mark.parametrize("further", ["guest", "account"])
def test_the_game_that_has_come_further_goes_on(guest, ann, further):
    guest.add_player("Otter")
    games = [guest.deal(), deal(ann)]
    longer, shorter = games if further == "guest" else reversed(games)
    play_rows(longer, "1122", "3344", "5566"), play_rows(shorter, "1122")
    guest.sign_in()
    assert "counts as lost on the leaderboards until you finish it" in status_of(guest.get("/"))
    assert (guest.game_on_board, LeaderboardEntry.objects.get().average) == (longer, 13)


def test_a_game_that_is_on_no_leaderboard_is_not_said_to_count_as_lost(guest, ann):
    play_rows(guest.deal(), "1122"), play_rows(deal(ann), "1122", "3344")
    guest.sign_in()
    assert "Your other game waits until you finish this one." in status_of(guest.get("/"))
    assert not LeaderboardEntry.objects.exists()
