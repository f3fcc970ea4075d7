import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games import coach, limits, moves, slow
from games.models import Game, Player, RateLimitCount
from games.rules import Rules
from records import filling_in, leaderboards, progress, strikes
from records.models import LeaderboardEntry, RowsWithoutLuck
from tests.support.games import MINI, PASSWORD, SOLO, deal, hide, play_rows, start_match, win, words

EASY, HARD, CUSTOM = Rules(4, 6, 12), Rules(4, 6, 7), Rules(4, 6, 4)


@pytest.fixture
def regular(django_user_model):
    def play(name, *rows):
        user = django_user_model.objects.create_user(name, password=PASSWORD)
        for row in rows:
            win(user, row)
        return user

    return play


def table():
    return [(one.place, str(one.player), one.average) for one in leaderboards.top(MINI, Player())]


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
    assert leaderboards.top(CUSTOM, Player()) == []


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
    spoil(game := deal(ann))
    assert (standing(ann), filling_in.waiting_entries().count()) == ((13, 1), 0)
    progress.work_out_some(game.player, MINI)
    assert standing(ann) == (13, 1)


@pytest.mark.parametrize("rules", [EASY, HARD, CUSTOM], ids=lambda rules: rules.key)
def test_a_loss_counts_the_same_however_many_rows_there_are(ann, rules):
    play_rows(deal(ann, rules=rules), *["5555"] * rules.rows)
    assert standing(ann) == (13, 1)


def test_no_win_counts_for_more_than_giving_up(ann):
    progress.work_out_some(win(ann, 12, EASY).player, EASY)
    assert RowsWithoutLuck.objects.get().rows > standing(ann)[0] == 13


def test_the_levels_share_a_leaderboard_and_other_rules_have_their_own(ann):
    for rows, rules in enumerate([EASY, MINI, HARD, CUSTOM, Rules(4, 6, 7, strict=True)]):
        win(ann, rows % 4 + 1, rules)
    assert set(LeaderboardEntry.objects.values_list("rules_key", "average", "games")) == {
        ("4x6x10", 2, 3),
        ("4x6x4", 4, 1),
        ("4x6x10-strict", 1, 1),
    }


def test_ending_a_game_costs_the_leaderboard_two_queries_and_no_solver(ann, monkeypatch):
    monkeypatch.delattr(coach, "_ask")
    game = win(ann, 2)
    with CaptureQueriesContext(connection) as made:
        leaderboards.note_result(game=game)
    assert (len(made), standing(ann)) == (2, (2, 1))


def test_a_strangers_visits_take_the_luck_out_and_turn_the_order_round(guest, regular, monkeypatch):
    regular("lucky", *[1] * 10)
    careful = regular("careful")
    for _game in range(10):
        game = play_rows(deal(careful, "3632"), "1122", "1344", "3526", "1462", "3632")
    figure = round(coach.rows_without_luck(MINI, game.state.turns), 2)
    assert table() == [(1, "lucky", 1), (2, "careful", 5)]
    monkeypatch.setattr(filling_in, "SECONDS_PER_VISIT", 0)
    page = guest.get("/leaderboards/")
    assert RowsWithoutLuck.objects.get().game.rows_used == 1
    assert re.search(r"(?s)hx-get.*Some games still count by their rows", page.text)
    monkeypatch.setattr(filling_in, "SECONDS_PER_VISIT", 60)
    assert "Some games" not in guest.get("/leaderboards/", headers={"HX-Request": "true"}).text
    assert [table()[0], table()[1][:2]] == [(1, "careful", figure), (2, "lucky")]


def test_the_page_opens_without_the_solver_and_does_not_keep_asking(guest, regular, monkeypatch):
    def is_full(queue):
        raise slow.QueueIsFull(queue.name)

    regular("ann", 1)
    guest.get("/leaderboards/")
    regular("bob", *[2] * 10)
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    pages = [guest.get("/leaderboards/").text]
    RateLimitCount.objects.all().delete()
    monkeypatch.setattr(slow, "wait_for_turn", is_full)
    pages.append(guest.get("/leaderboards/").text)
    for page in pages:
        assert ("2.00" in page, "Work out more" in page, "hx-get" in page) == (True, True, False)


def test_a_strike_while_the_solver_thinks_holds(guest, regular, monkeypatch):
    cheat, figure_of = regular("cheat", 1), filling_in.figure_of

    def struck_meanwhile(game):
        strikes.strike(player=cheat.player, reason="")
        return figure_of(game)

    monkeypatch.setattr(filling_in, "figure_of", struck_meanwhile)
    guest.get("/leaderboards/")
    assert standing(cheat) is None
    strikes.undo(player=cheat.player, struck_at=strikes.latest_on(HARD, cheat.player).struck_at)
    assert standing(cheat) == (round(RowsWithoutLuck.objects.get().rows, 2), 1)


def test_you_shows_the_leaderboards_figure_beside_the_coachs(guest, ann):
    win(ann, 2, EASY), moves.give_up(game=deal(ann)), win(ann, 3, HARD)
    guest.sign_in()
    assert "You … Coach 4.34" in words(guest.get("/you/"))
    while "Work out" in guest.get("/you/").text:
        guest.post("/you/progress/", {"rules": HARD.key})
    figures = RowsWithoutLuck.objects.values_list("rows", flat=True)
    assert standing(ann) == (round((sum(figures) + 13) / 3, 2), 3)
    assert f"You {standing(ann)[0]:.2f} Coach 4.34" in words(guest.get("/you/"))


def test_thirty_days_without_a_game_take_a_player_off_until_their_next(guest, regular):
    ann = regular("ann", *[1] * 10)
    guest.sign_in()

    def after(days):
        back = timedelta(days=days)
        Game.objects.update(started_at=F("started_at") - back, ended_at=F("ended_at") - back)
        leaderboards.update_entries(Player.objects.get(user=ann))
        return len(table()), leaderboards.boards()

    assert [after(29), after(1)] == [(1, [MINI]), (0, [])]
    assert "You have not played here for 30 days" in words(guest.get("/leaderboards/"))
    win(ann, 1, HARD)
    assert "You are number 1" in words(guest.get("/leaderboards/"))


def test_the_page_lists_the_leaderboards_with_someone_on_them_mini_first(guest, regular):
    player = regular("ann", 1).player
    keys = ["3x2x4", "4x6x10-empty", "5x9x10", "6x9x10", "3x5x10", "4x6x10"]
    LeaderboardEntry.objects.all().delete()
    for key, games in [*((key, 10) for key in keys), ("5x8x10", 9)]:
        LeaderboardEntry.objects.create(player=player, rules_key=key, average=5, games=games)
    page = guest.get("/leaderboards/").text
    assert re.findall(r'href="/leaderboards/\?rules=(.+?)"', page) == [
        *("4x6x10", "3x5x10", "6x9x10", "4x6x10-empty", "5x9x10", "3x2x4")
    ]


def test_an_address_with_a_level_leads_to_the_boards_leaderboard(guest, regular):
    ann = regular("ann")
    for _game in range(10):
        play_rows(deal(ann, rules=Rules(4, 6, 12, repeats=False)), "1234")
    for query in ("type=mini&level=hard", "rules=+4X6x7-distinct"):
        page = words(guest.get(f"/leaderboards/?{query}"))
        assert re.search("mini 4 · no repeats All levels .* 1 A ann", page)
    assert "Nobody is here yet" in words(guest.get("/leaderboards/?type=mini&repeats=on"))
    assert guest.get("/leaderboards/?rules=4x6x99").status_code == 404


def test_a_game_set_aside_counts_as_lost_until_it_is_finished(guest, ann):
    own = play_rows(deal(ann), "5555")
    play_rows(guest.deal(), "5555")
    guest.sign_in()
    assert standing(ann) == (13, 1)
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
    LeaderboardEntry.objects.update(missing=0)
    guest.sign_in()
    page = guest.get("/leaderboards/", {"type": "mini", "level": "normal", "repeats": "on"}).text
    assert "<bdi>&lt;b&gt;best</bdi>" in page
    assert "You are number 2, with 2.00 rows without luck." in page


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
