"""What a kind says of itself holds, for every kind."""

import json
import operator
import re
from contextlib import nullcontext
from functools import partial
from random import Random

import pytest
from django.db import connection, transaction

from games import moves, registry
from games.kind import Kind
from games.mode import Mode
from games.models import Device, Game, Guess, Hint, Player, PlayerLink
from games.modes.daily.mode import DailyGame, DailyGames
from games.modes.match.models import Match
from games.modes.puzzles.models import Attempt
from games.modes.rooms.models import Claim, Seat
from games.rules import scoring
from mastermind_site.accounts.deleting import delete_user
from records.models import LeaderboardEntry, Record
from tests.support.games import Guest, fresh, play_rows, status_of, words
from tests.support.kinds import EVERY_KIND, game_of, only_places_a_secret, setup_for
from tests.support.routes import ROUTES
from tests.support.secrecy import anonymous, unordered_rows

SECRET, OTHER_SECRET, GUESS = "654321", "456123", "779988"
ROOM_KEY = r"(?<=room-|ooms/|Room )[A-Z]{5}|[A-Z]{5}(?= · )"
# Ids, a room's key, times, and a link's QR code with the length that it adds.
RANDOM = rf"[0-9a-f-]{{36}}|{ROOM_KEY}|(?s:<svg.*?</svg>)|'Content-Length': '\d+'"
COVERED = r"(?s:<details>\s*<summary>Show the code</summary>.*?</details>)"
# A room shows its codemaker the code, and has its own key and seat numbers.
WATCHED = (
    r'<span class="sample room-secret".*|(?<=Room |key">)[A-Z]{5}\b'
    r'|(rival-|lane-|seat-|seats/|data-seat=")\d+|data-(seen|rank)=".*?"'
)
ENDS_OR_OPENS = ("give-up", "open-shield", "next", "start-over")
MOVES = [route.split("/")[3] for route in ROUTES if route.startswith("/games/")]

every_kind = pytest.mark.parametrize("kind", EVERY_KIND.values(), ids=EVERY_KIND)
PLAYED = {
    name: kind
    for name, kind in EVERY_KIND.items()
    if kind.player_guesses and not only_places_a_secret(kind)
}
pytestmark = pytest.mark.django_db


def win(game):
    """A kind in which the player cannot guess is left as it is."""
    if game.phase == "guessing":
        moves.set_preferences(player=game.player, preferences={"auto_score": True})
        game = play_rows(fresh(game), GUESS, SECRET)
    return fresh(game)


def test_no_two_kinds_are_offered_alike():
    offered = [kind.players_choice[0] for kind in EVERY_KIND.values() if kind.players_choice]
    assert len(set(offered)) == len(offered) > 1


def test_no_two_kinds_are_stored_alike(monkeypatch):
    monkeypatch.setattr(registry, "modes", [])
    monkeypatch.setattr(registry, "kinds", {})
    with pytest.raises(TypeError, match="Two kinds of game are named 'daily'"):
        registry.install([DailyGames, type("Twin", (Mode,), {"kinds": [DailyGame()]})])


@pytest.mark.parametrize(
    "slip",
    [
        {"shield_can_open": True},
        {"can_be_sent": True},
        {"sets_records": True},
        {"is_ranked": True},
        {"players_choice": (3, "Daily")},
        {"has_own_board": False},
    ],
    ids=str,
)
def test_answers_that_do_not_go_together_are_refused(slip):
    with pytest.raises(TypeError, match="cannot be so"):
        type("Slipped", (DailyGame,), slip)


@every_kind
def test_a_new_game_of_any_kind_leaves_the_player_a_current_one(kind, guest):
    game = guest.deal()
    with pytest.raises(ValueError, match="own") if kind.has_own_board else nullcontext():
        game = moves.start_game(
            player=game.player, kind=kind, rules=game.rules, setup=setup_for(kind)
        )
    assert guest.game_on_board == game


def test_a_query_picks_just_that_kind():
    games = {kind: game_of(kind, None, SECRET).pk for kind in EVERY_KIND.values()}
    for kind, game_id in games.items():
        picked = Game.objects.filter(pk__in=games.values()).of_kinds(partial(operator.is_, kind))
        assert [game.pk for game in picked] == [game_id], kind.name


def test_all_that_points_at_a_player_is_merged_at_sign_in():
    """Anything else would be deleted with the guest. See `Mode.merge`, and `player_as_data`."""
    related = {field.related_model for field in Player._meta.related_objects}
    assert related == {
        Attempt,
        Claim,
        Device,
        PlayerLink,
        Game,
        Match,
        Record,
        Seat,
        LeaderboardEntry,
    }


@transaction.atomic
def transcript(kind, secret):
    guest = Guest()
    game = guest.game = game_of(kind, guest.token, secret)
    pages = [f"/board/{game.pk}/", "/", "/new/", "/history/", f"/history/{game.pk}/"]
    pages += [f"/board/{game.pk}/comment/", "/play/", "/together/", "/learn/", "/you/"]
    fields = {"row": 1, "pegs": GUESS, "pinned": "......", "stamp": 1}
    fields |= {"spot": "6", "mark": "in", "tip": "drag"}
    responses = [guest.get(page, headers={"HX-Request": "true"}) for page in pages]
    # The coach's answers follow from the hints, and this guess earns none from either secret.
    responses += [guest.move(move, **fields) for move in MOVES if move not in ENDS_OR_OPENS]
    responses += [guest.get(game.get_absolute_url()), *map(guest.get, pages)]
    responses.append(guest.post(f"/practice/from/{game.pk}/", {"row": 1}))
    # A code that is sent leads to its sender's own page, which has the code under a cover.
    left_out = f"{RANDOM}|{COVERED}|{WATCHED}" if only_places_a_secret(kind) else RANDOM
    transaction.set_rollback(True)  # or the next one would list this room as open
    return [re.sub(left_out, "", anonymous(r, guest)) for r in responses]


@every_kind
def test_nothing_that_the_browser_receives_depends_on_the_secret(kind, monkeypatch):
    monkeypatch.setattr(scoring, "SystemRandom", lambda: Random(1))
    monkeypatch.setattr("games.modes.rooms.names.made_up", lambda taken: "Otter")
    one = transcript(kind, SECRET)
    with unordered_rows(backwards=True):
        assert transcript(kind, OTHER_SECRET) == one


@every_kind
def test_the_shield_opens_and_the_coach_answers_only_if_the_kind_allows_it(kind, guest):
    guest.game = game_of(kind, guest.token, SECRET)
    assert ("Secret code: orange" in guest.move("open-shield").text) == kind.shield_can_open
    assert ("codes left" in status_of(guest.move("codes-left"))) == kind.allows_coach
    assert ("no row to go by" in status_of(guest.move("explain-step"))) == kind.allows_coach


@every_kind
def test_a_win_counts_for_just_what_the_kind_says(kind, guest, ann):
    guest.force_login(ann)
    guest.game = win(game_of(kind, ann, SECRET))
    assert Record.objects.exists() == kind.sets_records
    assert [standing.average for standing in LeaderboardEntry.objects.all()] == [2] * kind.is_ranked
    assert ("Wins 1" in words(guest.get("/you/"))) == kind.counts_in_statistics
    assert ("Rows without luck" in words(guest.get("/you/"))) == kind.shows_progress
    assert (guest.move("send").status_code == 302) == kind.can_be_sent


@every_kind
def test_the_admin_shows_no_secret_in_play_and_no_row_of_one_that_is_shared(kind, admin_client):
    game = game_of(kind, None, SECRET)
    page = f"/admin/games/game/{game.pk}/change/"
    assert "Secret code: orange" not in admin_client.get(page).text
    win(game)
    shown = [
        "data-peg" in admin_client.get(page).text,
        *(
            admin_client.get(f"/admin/games/{rows}/").context["cl"].result_count
            for rows in ("guess", "hint")
        ),
    ]
    if kind.shares_its_rows:  # Its win ends the round for all.
        assert shown == [True, 4, 4]
    elif kind.shared_by:
        assert (Guess.objects.count(), Hint.objects.count(), shown) == (2, 2, [False, 0, 0])
    else:
        assert shown[0] == (kind.hidden_from_admin() is None)


@every_kind
def test_the_download_has_the_game_and_its_secret_only_once_that_is_out(kind, guest, ann):
    def downloaded():
        data = json.loads(guest.get("/accounts/data/").getvalue())
        return next(entry for entry in data["games"] if entry["id"] == str(game.pk))

    guest.force_login(ann)
    game = game_of(kind, ann, SECRET)
    assert downloaded()["kind"] == kind.name
    assert (SECRET in str(downloaded())) == (game.ended_at is not None)
    is_out = win(game).secret_is_out
    assert downloaded()["secret"] == (SECRET if is_out else None)


def where_the_secret_shows(kind, guest, ann, admin_client):
    """After giving up: the answer, the board, its page, the download, the review, the admin."""
    guest.force_login(ann)
    game = guest.game = game_of(kind, ann, SECRET)
    pages = [
        guest.move("give-up"),
        *map(guest.get, [game.get_absolute_url(), f"/history/{game.pk}/", "/accounts/data/"]),
    ]
    texts = [page.getvalue().decode() for page in pages]
    return [
        *(SECRET in text or "Secret code: orange" in text for text in texts),
        guest.post(f"/games/{game.pk}/review/").status_code == 302,
        "Secret code: orange" in admin_client.get(f"/admin/games/game/{game.pk}/change/").text,
    ]


@pytest.mark.parametrize("kind", PLAYED.values(), ids=PLAYED)
def test_the_end_shows_the_secret_when_the_kind_says_so(kind, guest, ann, admin_client):
    *to_the_player, to_the_admin = where_the_secret_shows(kind, guest, ann, admin_client)
    is_out = kind.shows_secret(fresh(guest.game))
    in_the_history = is_out and kind.is_in_history
    assert to_the_player == [is_out, is_out, in_the_history, is_out, in_the_history]
    keeps_the_default = type(kind).hidden_from_admin is Kind.hidden_from_admin
    assert to_the_admin == (is_out and not kind.shared_by and not keeps_the_default)


def install(monkeypatch, kind, mode=None):
    monkeypatch.setitem(registry.kinds, kind.name, kind)
    monkeypatch.setattr(registry, "modes", [*registry.modes, mode or Mode()])
    return kind


class Bare(Kind):
    name = label = "bare"


def test_a_kind_that_says_nothing_gives_nothing_away(monkeypatch, guest, ann, admin_client):
    guest.force_login(ann)
    guest.game = game_of(install(monkeypatch, Bare()), ann, SECRET)
    assert "Coach" not in guest.get(guest.game.get_absolute_url()).text
    assert "cannot be asked" in status_of(guest.move("suggest"))
    assert "Secret code: orange" not in guest.move("open-shield").text
    assert win(guest.game).outcome == "won"
    assert "cannot be sent" in status_of(guest.move("send"))
    assert not Record.objects.exists()
    assert not LeaderboardEntry.objects.exists()
    assert "Wins 1" not in words(guest.get("/you/"))
    assert admin_client.get("/admin/games/guess/").context["cl"].result_count == 0


def test_a_kind_may_hold_its_secret_back_after_the_end(monkeypatch, guest, ann, admin_client):
    class Silent(Bare):
        can_be_sent = True

        def shows_secret(self, game):
            return False

    kind = install(monkeypatch, Silent())
    assert where_the_secret_shows(kind, guest, ann, admin_client) == [False] * 6
    assert fresh(guest.game).outcome == "gave_up"
    assert "cannot be sent" in status_of(guest.move("send"))


def test_what_is_shared_is_locked_for_a_move_a_merge_and_a_deletion(monkeypatch, guest, ann):
    locked = []

    class Shared(Bare):
        def lock_what_is_shared(self, game):
            locked.append(game)

    class Sharing(Mode):
        def lock_what_they_share(self, players):
            locked.extend(Game.objects.filter(player__in=players, kind_name=Shared.name))

    guest.game = game_of(install(monkeypatch, Shared(), Sharing()), guest.token, SECRET)
    # SQLite locks everything as a write begins, so there a move is spared the query.
    move = [lambda: guest.confirm(GUESS)] if connection.features.has_select_for_update else []
    for write in (*move, guest.sign_in, lambda: delete_user(ann)):
        locked.clear()
        write()
        assert set(locked) == {guest.game}
