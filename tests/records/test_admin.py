import csv
import io
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import moves
from games.models import Game, Guess, Hint, Player
from games.rules import Rules
from records.models import LeaderboardEntry, Record
from tests.support.games import (
    Lineup,
    deal,
    hide,
    new_token,
    placement,
    play_rows,
    start_match,
    win,
)
from tests.support.others import send_challenge, set_clock, solve, start_daily, take_up

RECORDS = "/admin/records/record/"
LISTS = [
    RECORDS,
    "/admin/records/leaderboardentry/",
    *(f"/admin/games/{model}/" for model in ("game", "guess", "hint", "player")),
]


def staff(django_user_model, *groups):
    user = django_user_model.objects.create_user("keeper", is_staff=True)
    user.groups.set(groups)
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def keeper(django_user_model):
    return staff(django_user_model, Group.objects.get(name="Record keepers"))


def record_for_two(name, rows=1):
    game = hide(start_match(lineup=Lineup("Ann", name, 2), auto_score=True))
    return play_rows(game, *["5555"] * (rows - 1), "1234")


@pytest.fixture
def four_records(django_user_model):
    """Told apart by their rows."""
    win(new_token(), 1, Rules(3, 5, 6))
    win(new_token(), 2, Rules(6, 10, 12, repeats=False))
    record_for_two("Zoë", rows=3)
    signed_in = win(new_token(), 4, Rules(4, 6, empty=True)).player
    user = django_user_model.objects.create_user("margit")
    Player.objects.filter(pk=signed_in.pk).update(user=user, token_hash=None)
    Record.objects.filter(rows=1).update(set_at=timezone.now() - timedelta(days=40))


def listed(client, **query):
    return sorted(record.rows for record in client.get(RECORDS, query).context["cl"].result_list)


def act(client, action, objects, url=RECORDS, **fields):
    selected = [thing.pk for thing in objects]
    return client.post(url, {"action": action, "_selected_action": selected, **fields})


def test_search_finds_accounts_codebreakers_and_guests(keeper, four_records):
    guest = Record.objects.get(rows=2).player
    assert listed(keeper, q="MARG") == [4]
    assert listed(keeper, q="Zoë") == [3]
    assert listed(keeper, q=str(guest)) == listed(keeper, q=guest.pk) == [2]
    assert listed(keeper, q="9" * 40) == listed(keeper, q="%") == []


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ({"type": "mini"}, [3, 4]),
        ({"level": "hard"}, [1]),
        ({"repeats": "no"}, [2]),
        ({"extra_colour": "yes"}, [2]),
        ({"empty": "yes"}, [4]),
        ({"players__exact": 2}, [3]),
        ({"type": "mini", "empty": "no"}, [3]),
        ({"type": "giga"}, []),
    ],
)
def test_filters(keeper, four_records, query, rows):
    assert listed(keeper, **query) == rows


def test_the_date_filter(keeper, four_records):
    assert listed(keeper, set_at__gte=timezone.now() - timedelta(days=7)) == [2, 3, 4]


def test_a_records_game_is_drawn_as_a_board(keeper):
    page = keeper.get(f"{RECORDS}{win(new_token(), 2).record.pk}/change/").text
    assert "Row 1: blue, blue, blue, blue. 0 black, 0 white" in page
    assert "Secret code: red, red, red, red" in page


def test_a_keeper_deletes_a_record_and_a_rebuild_brings_it_back(keeper):
    player = win(new_token(), 2).player
    act(keeper, "delete_selected", Record.objects.all(), post="yes")
    assert not Record.objects.exists()
    act(keeper, "rebuild", [player], url="/admin/games/player/")
    assert Record.objects.get().rows == 2


def test_a_rebuild_mends_the_chosen_players_and_no_others(keeper, four_records):
    chosen = Record.objects.get(rows=2)
    Record.objects.update(rows=9)
    act(keeper, "rebuild", [chosen])
    assert listed(keeper) == [2, 9, 9, 9]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1+1")),
        *((name, name) for name in ('a,"b";=1', "李小龍")),
    ],
)
def test_the_csv_export_keeps_names_as_text(keeper, name, cell):
    game = record_for_two(name, rows=2)
    response = act(keeper, "export_csv", Record.objects.all())
    (row,) = csv.DictReader(io.StringIO(b"".join(response.streaming_content).decode("utf-8-sig")))
    assert row == {
        "player": f"Guest {game.player_id}",
        "codebreaker": cell,
        "type": "mini",
        "level": "normal",
        "repeats": "yes",
        "extra_colour": "no",
        "empty": "no",
        "players": "2",
        "rows": "2",
        "set_at": game.ended_at.isoformat(timespec="seconds"),
        "game": str(game.pk),
        **{"board_pegs": "4", "board_colours": "6", "board_rows": "10"},
        **{"aligned": "no", "strict": "no"},
    }


def test_the_group_has_just_its_rights(keeper):
    rights = Group.objects.get(name="Record keepers").permissions
    assert set(rights.values_list("codename", flat=True)) == {
        *("view_player", "view_game", "view_guess", "view_hint"),
        *(
            "view_record",
            "delete_record",
            "rebuild_record",
            "view_leaderboardentry",
            "strike_leaderboardentry",
        ),
    }
    assert {keeper.get(url).status_code for url in LISTS} == {200}
    for url in ("/admin/accounts/user/", "/admin/auth/group/", f"{RECORDS}add/"):
        assert keeper.get(url).status_code == 403


def test_staff_outside_the_group_and_guests_get_nothing(django_user_model, client):
    outsider = staff(django_user_model)
    assert {outsider.get(url).status_code for url in LISTS} == {403}
    assert {client.get(url).status_code for url in LISTS} == {302}
    assert client.get("/admin/login/").url.startswith("/accounts/login/")


def test_there_is_no_user_until_one_is_made(django_user_model):
    assert not django_user_model.objects.exists()


@pytest.mark.parametrize("model", [Game, Guess, Hint, Player])
def test_not_even_a_superuser_changes_or_deletes_what_was_played(admin_client, model):
    win(new_token(), 1)
    url = f"/admin/games/{model._meta.model_name}/{model.objects.first().pk}"
    assert admin_client.get(f"{url}/change/").status_code == 200
    assert admin_client.post(f"{url}/change/").status_code == 403
    # A player can be deleted, but only by typing their name.
    refusal = 400 if model is Player else 403
    assert admin_client.post(f"{url}/delete/", {"post": "yes"}).status_code == refusal


def test_no_secret_that_can_still_be_played_is_shown(admin_client):
    placing = moves.place_pegs(game=start_match(), placement=placement("6543", row=0))
    for game in (deal(secret="6543"), moves.open_shield(game=deal(secret="6543")), placing):
        page = admin_client.get(f"/admin/games/game/{game.pk}/change/").text
        assert "Secret code: hidden" in page
        assert ">6543<" not in page
        assert 'data-peg="6"' not in page


@pytest.mark.parametrize(
    "url",
    [
        "/admin/games/game/?secret__startswith=1",
        "/admin/games/game/?draft_pegs=1234",
        "/admin/games/guess/?game__secret=1234",
        "/admin/games/player/?token_hash__startswith=a",
    ],
)
def test_a_secret_cannot_be_found_by_filtering(admin_client, url):
    assert admin_client.get(url).status_code == 400


@pytest.mark.parametrize("url", LISTS)
def test_lists_take_a_constant_number_of_queries(keeper, url, request):
    def queries():
        with CaptureQueriesContext(connection) as made:
            keeper.get(url)
        return len(made)

    record_for_two("Bob")
    queries()  # A day's first visit renews the session.
    few = queries()
    request.getfixturevalue("four_records")
    assert queries() == few


@pytest.mark.parametrize(
    ("url", "status"),
    [
        (f"{RECORDS}?set_at__gte=0001-01-01T00:00:00%2B14:00", (200, 302)),
        (f"{RECORDS}?q={'a+' * 1200}", (400,)),
        ("/admin/games/game/?outcome__exact=%00", (400,)),
        (f"/admin/games/hint/{'9' * 30}/change/", (302,)),
    ],
    ids=["date", "search", "nul", "id"],
)
def test_odd_input_is_no_server_error(keeper, url, status):
    assert keeper.get(url).status_code in status


def test_custom_boards_and_the_further_rules_have_filters_and_columns(keeper):
    win(None, 1, Rules(3, 2, 4, aligned=True))
    win(None, 2, Rules(4, 6, strict=True))
    choices = [("type", "custom"), ("type", "mini"), ("aligned", "yes"), ("strict", "yes")]
    choices.append(("repeats", "yes"))
    found = [listed(keeper, **{name: choice}) for name, choice in choices]
    assert found == [[1], [2], [1], [2], [1, 2]]
    lines = b"".join(act(keeper, "export_csv", Record.objects.filter(rows=1)).streaming_content)
    assert b'"custom","","yes","no","no"' in lines
    assert lines.endswith(b'"3","2","4","yes","no"\r\n')


def shows_pegs(keeper, game):
    board = keeper.get(f"/admin/games/game/{game.pk}/change/").text
    rows = [
        keeper.get(f"/admin/games/{rows}/").context["cl"].result_list for rows in ("guess", "hint")
    ]
    guess = game.guesses.first()
    listed = guess is not None and (guess in rows[0] or guess.hint in rows[1])
    return "data-peg" in board or listed


def test_a_daily_game_stays_withheld_since_anyone_can_play_it_late(keeper, guest, monkeypatch):
    set_clock(monkeypatch, "2023-05-01T12:00+00:00")
    game = start_daily(guest)
    solve(guest)
    set_clock(monkeypatch, "2023-05-09T12:00+00:00")
    assert not shows_pegs(keeper, game)


def test_a_challenge_is_withheld_and_so_is_the_game_that_it_was_taken_from(keeper, guest):
    source = guest.game = win(guest.token, 1)
    assert shows_pegs(keeper, source)
    friend = take_up(guest.move("send", htmx=False).url)
    solve(friend)
    send_challenge(guest)
    assert not any(shows_pegs(keeper, game) for game in (source, friend.game, guest.game))
    assert "data-peg" not in keeper.get(f"{RECORDS}{source.record.pk}/change/").text


def test_games_are_found_by_account_guest_number_or_name_in_a_match(keeper, ann):
    unnamed = win(None, 1)
    ann.username = "Åse"
    ann.save()
    games = {"åSE": win(ann, 1), "zoë": record_for_two("Zoë"), str(unnamed.player): unnamed}
    for term, game in games.items():
        found = keeper.get("/admin/games/game/", {"q": term}).context["cl"].result_list
        assert game in found
        assert (unnamed in found) == (game is unnamed)


@pytest.mark.parametrize("term", ["ærø", "ÆRØ", "rø (", "ø (a\u030a"])
def test_a_search_folds_the_case_of_any_letter(admin_client, django_user_model, term):
    game = record_for_two("Ærø (Å)", rows=2)
    record_for_two("Aero")
    user = django_user_model.objects.create_user("Ærø (Å)")
    lists = {RECORDS: game.record, "/admin/games/game/": game, "/admin/accounts/user/": user}
    for url, row in lists.items():
        assert list(admin_client.get(url, {"q": term}).context["cl"].result_list) == [row]


def test_a_guest_is_english_in_the_csv_and_is_found_by_that_name(keeper, settings):
    guest = f"Guest {win(None, 1).player_id}"
    keeper.cookies[settings.LANGUAGE_COOKIE_NAME] = "da"
    assert f'"{guest}"' in act(keeper, "export_csv", Record.objects.all()).getvalue().decode()
    assert listed(keeper, q=guest) == [1]


def test_an_average_has_two_decimals(keeper, ann):
    for rows in (1, 1, 2):
        win(ann, rows)
    for page in ("", f"{LeaderboardEntry.objects.get().pk}/change/"):
        assert set(
            re.findall(r"1\.33+", keeper.get(f"/admin/records/leaderboardentry/{page}").text)
        ) == {"1.33"}


@pytest.mark.parametrize("rights", ["a keeper's", "view_record", "view_hint"])
def test_every_link_that_staff_are_offered_opens(keeper, ann, django_user_model, rights):
    win(ann, 1)
    record_for_two("Bob")
    if rights != "a keeper's":
        user = django_user_model.objects.get(username="keeper")
        user.groups.clear()
        user.user_permissions.add(Permission.objects.get(codename=rights))
    seen, waiting = set(), {"/admin/"}
    while waiting:
        seen.add(address := waiting.pop())
        page = keeper.get(address)
        assert (page.status_code, "View on site" in page.text) == (200, False), address
        waiting |= set(re.findall(r'<a href="(/admin/[^"?]*)', page.text)) - seen
    assert any(address.endswith("/change/") for address in seen)
