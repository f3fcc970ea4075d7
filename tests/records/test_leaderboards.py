import pytest

from games import moves
from games.models import Player
from games.rules import Rules
from records import leaderboards, strikes
from records.models import LeaderboardEntry
from tests.support.games import MINI, PASSWORD, SOLO, deal, hide, play_rows, start_match, win, words


@pytest.fixture
def regular(django_user_model):
    def play(name, *rows):
        user = django_user_model.objects.create_user(name, password=PASSWORD)
        for row in rows:
            win(user, row)
        return user

    return play


def table():
    return [entry[:3] for entry in leaderboards.top(MINI, Player())]


def standing(user):
    return (
        LeaderboardEntry.objects.filter(player__user=user).values_list("average", "games").first()
    )


def test_the_average_ranks_once_there_are_ten_games_and_equals_share_a_place(regular):
    regular("lucky", *[1] * 9)
    regular("uneven", 1, *[4] * 9)
    regular("steady", *[2] * 10)
    regular("level", *[1, 3] * 5)
    assert table() == [(1, "steady", 2.0), (1, "level", 2.0), (3, "uneven", 3.7)]
    assert leaderboards.top(Rules(4, 6, 12), Player()) == []


def test_only_the_last_twenty_games_count(regular):
    assert standing(regular("ann", 9, 4, *[2] * 19)) == (2.1, 20)


def leave(game):
    moves.start_game(player=game.player, kind=SOLO, rules=MINI, abandon=game.pk)


BAD_GAMES = {
    "lost": lambda game: play_rows(game, *["5555"] * 10),
    "given up": lambda game: moves.give_up(game=game),
    "abandoned": lambda game: leave(play_rows(game, "5555")),
    "helped": lambda game: play_rows(moves.open_shield(game=game), "1234"),
    "looked at and left": lambda game: leave(moves.open_shield(game=game)),
}


@pytest.mark.parametrize("spoil", BAD_GAMES.values(), ids=BAD_GAMES)
def test_no_bad_game_can_be_made_to_vanish(ann, spoil):
    spoil(deal(ann))
    assert standing(ann) == (11, 1)


def test_a_game_set_aside_counts_as_lost_until_it_is_finished(guest, ann):
    own = play_rows(deal(ann), "5555")
    play_rows(guest.deal(), "5555")
    guest.sign_in()
    assert standing(ann) == (11, 1)
    play_rows(own, "1234")
    assert standing(ann) == (2, 1)


def test_games_begun_as_a_guest_games_for_two_and_unplayed_ones_do_not_count(guest, ann):
    win(guest.token, 1)
    play_rows(guest.deal(), "5555")
    guest.sign_in()
    guest.confirm("1234", row=2)
    leave(play_rows(hide(start_match(ann, auto_score=True)), "1234"))
    leave(deal(ann))
    assert standing(ann) is None


def test_a_player_sees_their_place_also_below_those_shown(guest, regular, monkeypatch):
    monkeypatch.setattr(leaderboards, "PLACES_SHOWN", 1)
    regular("<b>best", *[1] * 10)
    regular("ann", *[2] * 10)
    guest.sign_in()
    page = guest.get("/leaderboards/", {"type": "mini", "level": "normal", "repeats": "on"}).text
    assert "<bdi>&lt;b&gt;best</bdi>" in page
    assert "You are number 2, with 2.00 rows." in page


def test_a_player_with_too_few_games_sees_how_far_they_are(guest, regular):
    regular("ann", 1, 2)
    guest.sign_in()
    assert "played 2 of the 10 games" in guest.get("/leaderboards/", {"type": "junk"}).text


def test_a_player_can_opt_out_and_in_again(guest, regular):
    regular("ann", *[1] * 10)
    guest.sign_in()
    guest.post("/accounts/leaderboards/")
    assert table() == []
    guest.post("/accounts/leaderboards/", {"on_leaderboards": "on"})
    assert table() == [(1, "ann", 1.0)]


def test_struck_results_never_come_back_and_others_stay(admin_client, regular):
    cheat = regular("cheat", *[1] * 10)
    regular("honest", *[2] * 10)
    unfinished = deal(cheat)
    selected = LeaderboardEntry.objects.get(player__user=cheat).pk
    admin_client.post(
        "/admin/records/leaderboardentry/",
        {"action": "strike", "_selected_action": selected, "post": "yes"},
    )
    play_rows(unfinished, "1234")
    assert (table(), standing(cheat)) == ([(1, "honest", 2.0)], None)
    win(cheat, 4)
    assert standing(cheat) == (4, 1)


def test_a_struck_player_is_told_why_the_count_starts_again(admin_client, client, regular):
    cheat, honest = regular("cheat", 1, 1), regular("honest", 2)
    selected = LeaderboardEntry.objects.get(player__user=cheat).pk
    admin_client.post(
        "/admin/records/leaderboardentry/",
        {"action": "strike", "_selected_action": selected, "post": "yes"},
    )
    win(cheat, 4)
    client.force_login(cheat)
    assert (
        "An admin struck your earlier games from this leaderboard, so the count has started again. "
        "Since then you have played 1 of the 10 games"
    ) in words(client.get("/leaderboards/"))
    assert not strikes.latest_on(Rules(3, 5), cheat.player)
    client.force_login(honest)
    assert "struck" not in words(client.get("/leaderboards/"))
