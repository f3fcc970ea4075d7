"""One address for each kind of page, with something on it."""

from django.utils import timezone

from games import moves
from games.modes.challenges import moves as challenges
from games.modes.daily import moves as daily
from games.modes.lessons import moves as lessons
from games.modes.practice import moves as practice
from games.modes.puzzles import moves as puzzles
from games.modes.puzzles.models import Attempt
from games.moves import devices
from games.moves.reviews import review_rows
from games.rules import Rules
from games.rules.presets import Type
from tests.support import games
from tests.support.games import SOLO

# Of level 5, with as many rows as a puzzle can have. Its code is 81175.
TALLEST_ROWS = "77881.03-63452.01-33563.01-75382.03-13654.02-84717.12"
TALLEST_PUZZLE = f"/puzzles/5/{TALLEST_ROWS}/"
FOR_EVERYONE = [
    *("/", "/new/", "/settings/", "/help/", "/join/", "/daily/", "/challenges/", "/missing/"),
    *("/records/", "/history/", "/leaderboards/", "/challenges/unknown/"),
    *("/play/", "/together/", "/learn/", "/you/", "/players/add/", "/link/", "/link/unknown/"),
    *("/calendar/", "/calendar/?day=2023-04-30"),
    *("/analysis/?rows=1122:1,0+1344:0,1", "/analysis/?rows=682:1,0+614:0,1&step=1"),
    *("/analysis/?rules=6x10x12-empty&rows=112233:6,0+445566:1,0&row=2", "/analysis/rules/"),
    *(TALLEST_PUZZLE, "/puzzles/sheet/?level=5&seed=0"),
]
FOR_GUESTS = ["/accounts/login/", "/accounts/signup/", "/accounts/inactive/"]
FOR_USERS = [
    f"/accounts/{page}" for page in ("", "email/", "password/change/", "delete/", "logout/")
]


def fill(who):
    """Give a player some of everything, and return the addresses that this brings about."""
    custom = Rules(6, 7, 5, empty=True, aligned=True, strict=True)
    won = [games.win(who, 3), games.win(who, 2, custom)]
    player = won[0].player
    for game in won:
        review_rows(game)

    today = daily.start(player=player, game_type=Type.MINI, day=timezone.localdate())
    games.play_rows(today, today.secret)
    daily.start(player=player, game_type=Type.MEGA, day=timezone.localdate())
    sent = challenges.send(game=won[0])
    for name, rows in (("W" * 20, ["1122", "1111"]), ("", ["3456"])):
        friend = games.player_for(None)
        tried = games.play_rows(challenges.accept(player=friend, challenge=sent, name=name), *rows)
    withdrawn = challenges.send(game=won[1])
    challenges.change(challenge=withdrawn, is_withdrawn=True)
    received, invited = (challenges.send(game=games.win(None, 1)) for _ in range(2))
    challenges.accept(player=player, challenge=received, name="")
    lesson = lessons.start(player=player, number=2)
    attempt = Attempt.of(player, level=1, rows="412.00-154.01-155.10")
    puzzles.give_up(attempt=attempt, answer=(3, 3, 5))
    moves.start_game(player=player, kind=SOLO, rules=custom)
    return [
        *(f"/history/{game.pk}/" for game in won),
        practice.try_again(game=won[0], row=3).get_absolute_url(),
        f"/daily/{today.pk}/",
        *(challenge.get_absolute_url() for challenge in (sent, withdrawn, received, invited)),
        f"{sent.get_absolute_url()}?remove={tried.pk}",
        *([] if player.user else _add_a_player(player)),
        *(board.get_absolute_url() for board in (lesson, attempt, today)),
        challenges.start_placing(player=player, rules=games.MEGA).get_absolute_url(),
    ]


def _add_a_player(first):
    details = {"name": "M" * 20, "face": "4"}
    added = devices.add_player(device_hash=first.token_hash, present=first, details=details)
    first.devices.create(token_hash="another", label="iPhone, Safari")
    about_them = ("", "switch/", "remove/", f"devices/{added.devices.get().pk}/")
    return [f"/players/{added.pk}/{page}" for page in about_them]
