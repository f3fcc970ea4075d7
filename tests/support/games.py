"""Games with a known secret, and a player who sends what the board's form sends."""

import hashlib
import re
import secrets
from html import unescape
from typing import NamedTuple

from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils.html import strip_tags

from games import moves
from games.middleware.visitors import COOKIE
from games.models import Game, Player, RateLimitCount, SentForm
from games.modes.computer.mode import ComputersGame
from games.modes.match.mode import MatchGame
from games.modes.match.moves import hand_over
from games.modes.puzzles.models import DailyPuzzle
from games.modes.solo.mode import SoloGame
from games.rules import Rules, read_row
from games.rules.play import Placement

MINI = Rules(pegs=4, colours=6)
MEGA = Rules(pegs=6, colours=10, rows=12, empty=True)  # the largest board
PASSWORD = "four pegs in a row"
SOLO, MATCH, COMPUTER = SoloGame(), MatchGame(), ComputersGame()


class Lineup(NamedTuple):
    first_name: str
    second_name: str
    length: int


ANN_AND_BOB = Lineup("Ann", "Bob", length=2)


def token_hash(token):
    return hashlib.sha256(token.encode()).hexdigest()


def new_token():
    return secrets.token_urlsafe(32)


def player_for(who):
    """The player for a guest's token, for a user, or for a new guest."""
    if isinstance(who, Player):
        return who
    if who is None or isinstance(who, str):
        return Player(token_hash=token_hash(who or new_token()))
    return Player(user=who)


def deal(who=None, secret="1234", rules=MINI, **preferences):
    game = moves.start_game(player=player_for(who), kind=SOLO, rules=rules, preferences=preferences)
    Game.objects.filter(pk=game.pk).update(secret=secret)
    return fresh(game)


def start_match(who=None, rules=MINI, lineup=ANN_AND_BOB, **preferences):
    """A game for two, whose secret is still to be placed."""
    player = player_for(who)
    return fresh(
        moves.start_game(
            player=player, kind=MATCH, rules=rules, setup=lineup._asdict(), preferences=preferences
        )
    )


def confirm_code(*, game, pegs):
    return game.kind.confirm_code(game, pegs)


def confirm_hints(*, game, answer):
    return game.kind.confirm_hints(game, answer)


def hide(game, secret="1234"):
    """The codemaker places the secret and hands the device over."""
    confirm_code(game=game, pegs=read_row(secret, game.rules))
    return hand_over(game=game)


def win(who, rows, rules=MINI, **preferences):
    """Play a solo game that is won on this row."""
    game = deal(who, "1" * rules.pegs, rules, **preferences)
    misses = ("23"[row % 2] * rules.pegs for row in range(rows - 1))
    return play_rows(game, *misses, "1" * rules.pegs)


def fresh(game):
    return Game.objects.get(pk=game.pk)


def placement(pegs, row=1, pinned=None, stamp=None, rules=MINI):
    pinned = pinned or "." * rules.pegs
    return Placement(row, read_row(pegs, rules), read_row(pinned, rules), stamp)


def play_rows(game, *guesses):
    for guess in guesses:
        wanted = placement(guess, row=game.state.row, rules=game.rules)
        game = moves.confirm_row(game=game, placement=wanted)
    return game


def guesses(game):
    return list(game.guesses.order_by("row").values_list("pegs", flat=True))


def rows_of(model):
    with connection.cursor() as cursor:  # The ORM would take longer than the request under test.
        cursor.execute(f'SELECT * FROM {model._meta.db_table} ORDER BY "{model._meta.pk.column}"')
        return cursor.fetchall()


def everything_stored():
    """Every row of every table, for tests that nothing has changed."""
    # These note a request, or what the solver made for it, even if it changes nothing.
    left_out = (RateLimitCount, SentForm, DailyPuzzle)
    return {
        model._meta.label: rows_of(model) for model in apps.get_models() if model not in left_out
    }


def words(response):
    return " ".join(strip_tags(response.text.partition("<main")[2].replace("<", " <")).split())


def status_of(response):
    html = response.content.decode()
    match = re.search(r'(?:id="message"|innerHTML:#message")>(.*?)\n</span>', html, re.DOTALL)
    return " ".join(unescape(strip_tags(match[1])).split())


class Guest(Client):
    """A browser. It may go on to sign in."""

    def __init__(self, **defaults):
        super().__init__(**defaults)
        self.token = new_token()
        self.token_hash = token_hash(self.token)
        self.cookies[COOKIE] = self.token

    def deal(self, secret="1234", rules=MINI, **preferences):
        self.game = deal(self.token, secret, rules, **preferences)
        return self.game

    def start_match(self, **options):
        self.game = start_match(self.token, **options)
        return self.game

    def sign_up(self, username="ann", password=PASSWORD, **fields):
        fields |= {"username": username, "password1": password, "password2": password}
        return self.post("/accounts/signup/", fields)

    def sign_in(self, username="ann", password=PASSWORD, headers=None, **fields):
        fields |= {"login": username, "password": password}
        return self.post("/accounts/login/", fields, headers=headers)

    def add_player(self, name, **fields):
        fields |= {"name": name, "owns_the_games": "no"}
        assert self.post("/players/add/", fields).status_code == 302
        return Player.objects.latest("pk")

    def switch_to(self, player, **fields):
        return self.post(f"/players/{player.pk}/switch/", fields)

    @property
    def playing(self):
        """The name at the top of every page."""
        page = self.get("/together/").text
        return unescape(re.search(r"(?s)Now playing:.*?<bdi>(.*?)</bdi>", page)[1])

    @property
    def is_signed_in(self):
        return self.get("/accounts/").status_code == 200

    @property
    def game_on_board(self):
        return Game.objects.get(pk=re.search(r'data-game="(.+?)"', self.get("/").text)[1])

    def move(self, name, *, htmx=True, game_id=None, **fields):
        url = f"/games/{game_id or self.game.pk}/{name}/"
        return self.post(url, fields, headers={"HX-Request": "true"} if htmx else {})

    def send_row(self, name, pegs, *, row=1, **fields):
        fields.setdefault("pinned", "." * self.game.rules.pegs)
        return self.move(name, row=row, pegs=pegs, **fields)

    def place(self, pegs, **fields):
        return self.send_row("place", pegs, **fields)

    def confirm(self, pegs, **fields):
        return self.send_row("confirm", pegs, **fields)


def without_tokens(response):
    """Its markup, less the random text in which a short word could turn up by chance."""
    return re.sub(r'name="(csrfmiddlewaretoken|showing)" value="[\w-]+"', "", response.text)
