"""What the table of kinds says holds for every kind in it."""

import ast
import dataclasses
import json
import re
from random import Random

import pytest
from django.utils.module_loading import import_string

from games import kinds, moves
from games.models import Game, Guess, Hint
from games.rules import scoring
from records.models import Record, Standing
from tests.support.games import Guest, fresh, play_rows, status_of, words
from tests.support.kinds import EVERY_KIND, game_of
from tests.support.routes import ROUTES
from tests.support.secrecy import anonymous
from tests.support.server import ROOT

SECRET, OTHER_SECRET, GUESS = "654321", "456123", "779988"
# Ids, times, and a link's QR code with the length that it adds.
RANDOM = r"[0-9a-f-]{36}|shown_at=\d+|(?s:<svg.*?</svg>)|'Content-Length': '\d+'"
ENDS_OR_OPENS = ("give-up", "open-shield", "next")
MOVES = [route.split("/")[3] for route in ROUTES if route.startswith("/games/")]

every_kind = pytest.mark.parametrize("kind", EVERY_KIND.values(), ids=EVERY_KIND)
pytestmark = pytest.mark.django_db


def win(game):
    """A kind in which the player cannot guess is left as it is."""
    if game.phase == "guessing":
        moves.set_preferences(player=game.player, preferences={"auto_score": True})
        game = play_rows(fresh(game), GUESS, SECRET)
    return fresh(game)


def test_a_kind_has_no_defaults():
    fields = dataclasses.fields(kinds.Kind)
    assert [field.name for field in fields if field.default is not dataclasses.MISSING] == []


@pytest.mark.parametrize(
    "slip", [{"shield_can_open": True}, {"can_be_sent": True}, {"hidden_from_admin": None}]
)
def test_a_kind_cannot_give_a_shared_secret_away(slip):
    with pytest.raises(ValueError, match="must be kept"):
        dataclasses.replace(kinds.DAILY, **slip)


@every_kind
def test_every_dotted_path_leads_somewhere(kind):
    paths = [value.path for value in vars(kind).values() if isinstance(value, kinds.Dotted)]
    assert paths
    assert all(callable(import_string(path)) for path in paths)


def test_only_the_table_and_the_modes_name_a_kind():
    constants = "|".join(name for name, value in vars(kinds).items() if value in kinds.TABLE)
    in_python = re.compile(rf"kinds\.(?!DEFAULT)({constants})\b|Kind\.[A-Z]|\bkind(\.name)? [!=]=")
    stored = {kind.name for kind in kinds.TABLE}
    in_a_template = re.compile(rf"[!=]= [\"']({'|'.join(stored)})[\"']|games/modes/")
    found = []
    for folder in ("games", "records", "mastermind_site", "templates"):
        for path in (ROOT / folder).rglob("*"):
            if {"modes", "migrations", "kinds.py"} & set(path.relative_to(ROOT).parts):
                continue
            if path.suffix == ".py":
                text = path.read_text(encoding="utf-8")
                compared = (
                    node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Compare)
                )
                values = {
                    getattr(side, "value", None) for node in compared for side in node.comparators
                }
                found += [path] if in_python.search(text) or values & stored else []
            elif path.suffix == ".html" and in_a_template.search(path.read_text(encoding="utf-8")):
                found.append(path)
    assert found == []


def transcript(kind, secret):
    guest = Guest()
    game = guest.game = game_of(kind, guest.token, secret)
    pages = [f"/board/{game.pk}/", "/", "/new/", "/history/", f"/history/{game.pk}/"]
    fields = {"row": 1, "pegs": GUESS, "pinned": "......", "stamp": 1}
    responses = [guest.get(page, headers={"HX-Request": "true"}) for page in pages]
    # The coach's answers follow from the hints, and this guess earns none from either secret.
    responses += [guest.move(move, **fields) for move in MOVES if move not in ENDS_OR_OPENS]
    responses += [guest.get(game.get_absolute_url()), *map(guest.get, pages)]
    return [re.sub(RANDOM, "", anonymous(r, guest)) for r in responses]


@every_kind
def test_nothing_that_the_browser_receives_depends_on_the_secret(kind, monkeypatch):
    monkeypatch.setattr(scoring, "SystemRandom", lambda: Random(1))
    assert transcript(kind, SECRET) == transcript(kind, OTHER_SECRET)


@every_kind
def test_the_shield_opens_and_the_coach_answers_only_if_the_kind_allows_it(kind, guest):
    guest.game = game_of(kind, guest.token, SECRET)
    assert ("Secret code: orange" in guest.move("open-shield").text) == kind.shield_can_open
    assert ("codes left" in status_of(guest.move("codes-left"))) == kind.allows_coach


@every_kind
def test_a_win_counts_for_just_what_the_kind_says(kind, guest, ann):
    guest.force_login(ann)
    guest.game = win(game_of(kind, ann, SECRET))
    assert Record.objects.exists() == kind.sets_records
    assert Standing.objects.exists() == kind.is_ranked
    assert ("Wins 1" in words(guest.get("/statistics/"))) == kind.counts_in_statistics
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
    if kind.shared_by:
        assert (Guess.objects.count(), Hint.objects.count(), shown) == (2, 2, [False, 0, 0])
    else:
        assert shown[0] == (kind.hidden_from_admin is None)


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


@pytest.fixture
def strict_kind(monkeypatch):
    """No kind of today holds its secret back, locks anything first, or has a board but no coach."""
    locked = []
    kind = dataclasses.replace(
        kinds.SOLO,
        shows_secret_at_end=lambda game: False,
        lock_first=locked.append,
        allows_coach=False,
    )
    monkeypatch.setattr(kinds, "TABLE", (kind,))
    return kind, locked


def test_a_kind_may_hold_its_secret_back_after_the_end(strict_kind, guest, ann, admin_client):
    guest.force_login(ann)
    game = guest.game = game_of(strict_kind[0], ann, SECRET)
    pages = [
        guest.move("give-up"),
        *map(guest.get, ["/", f"/history/{game.pk}/", "/accounts/data/"]),
        admin_client.get(f"/admin/games/game/{game.pk}/change/"),
    ]
    assert Game.objects.get().outcome == "gave_up"
    texts = [page.getvalue().decode() for page in pages]
    assert [SECRET in text or "Secret code: orange" in text for text in texts] == [False] * 5
    assert guest.move("send").status_code == 200


def test_a_kind_may_lock_something_first_and_do_without_the_coach(strict_kind, guest):
    kind, locked = strict_kind
    guest.game = game_of(kind, guest.token, SECRET)
    assert 'id="coach"' not in guest.get("/").text
    assert "cannot be asked" in status_of(guest.move("suggest"))
    assert locked == [guest.game]
