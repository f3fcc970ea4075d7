"""All that the site holds about a player, as JSON that is written a few games at a time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.forms import model_to_dict
from django.http import StreamingHttpResponse

from games import registry, slow
from games.models import Device, Game, Guess, Player
from games.models.preferences import PREFERENCE_NAMES
from games.moves.notes import marks_of
from games.rules.state import Phase
from records import strikes
from records.models import LeaderboardEntry, Record

GAMES_AT_A_TIME = 200
_FACTS = (
    *("id", "rules_key", "phase", "outcome", "helped", "coached", "ranked"),
    *("head_start", "started_at", "ended_at"),
)
_HINT = ("black", "white", "pins", "by_person")

_json = DjangoJSONEncoder(ensure_ascii=False).encode


def response(player: Player) -> StreamingHttpResponse:
    slow.wait_for_turn(slow.BULK)
    return StreamingHttpResponse(
        json_pieces(player),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="mastermind.json"'},
    )


def json_pieces(player: Player) -> Iterator[str]:
    """Each game is on a line of its own."""
    own = {"player_id": player.pk}
    account = player.user and {
        **model_to_dict(player.user, ["username", "email", "date_joined", "last_login"]),
        "on_leaderboards": player.on_leaderboards,
    }
    described = {
        **model_to_dict(player, ["face", "animal", "on_leaderboards", "last_seen_on"]),
        "name": player.own_name,
        "devices": list(
            Device.objects.filter(**own).order_by("pk").values("label", "last_seen_on")
        ),
    }
    yield f'{{\n"account": {_json(account)},\n"player": {_json(described)},\n'
    yield f'"preferences": {_json(model_to_dict(player, PREFERENCE_NAMES))},\n"games": ['

    # The ids are read first, so that no cursor stays open for as long as the reader takes.
    ids = list(Game.objects.filter(**own).order_by("started_at").values_list("pk", flat=True))
    separator = "\n"
    for start in range(0, len(ids), GAMES_AT_A_TIME):
        for game in _games(ids[start : start + GAMES_AT_A_TIME]):
            yield separator + _json(game)
            separator = ",\n"

    record_fields = ("rules_key", "players", "rows", "codebreaker", "game", "set_at")
    records = Record.objects.filter(**own).values(*record_fields)
    entry_fields = ("rules_key", "average", "games", "missing", "last_played_at")
    standings = LeaderboardEntry.objects.filter(**own).order_by("rules_key").values(*entry_fields)
    yield f'\n],\n"records": {_json(list(records))},\n"standings": {_json(list(standings))}'
    yield f',\n"strikes": {_json(strikes.listed(player))}'
    for mode in registry.modes:
        for key, data in mode.player_as_data(player).items():
            yield f",\n{_json(key)}: {_json(data)}"
    yield "\n}\n"


def _games(ids: list[UUID]) -> list[dict[str, Any]]:
    related = (path for mode in registry.modes for path in mode.related)
    games = Game.objects.filter(pk__in=ids).select_related(*related)
    # The games before their rows, so that a game that is over has all of them.
    in_order = list(games.order_by("started_at"))
    rows = _rows(ids)
    return [{**_game(game), "rows": rows[game.pk]} for game in in_order]


def _game(game: Game) -> dict[str, Any]:
    return {
        **{name: getattr(game, name) for name in _FACTS},
        "kind": game.kind_name,
        # A download is no way round the shield.
        "secret": game.secret if game.secret_is_out else None,
        "row_in_hand": game.draft_pegs if game.phase == Phase.GUESSING else None,
        "pinned": game.draft_locked,
        "notes": marks_of(game.notes),
        **{key: value for mode in registry.modes for key, value in mode.game_as_data(game).items()},
    }


def _rows(ids: list[UUID]) -> dict[UUID, list[dict[str, Any]]]:
    guesses = Guess.objects.filter(game__in=ids).order_by("row")
    columns = ("game", "row", "pegs", "made_at", *(f"hint__{name}" for name in _HINT))
    rows = defaultdict(list)
    for game_id, row, pegs, made_at, *values in guesses.values_list(*columns):
        hint = None if values[0] is None else dict(zip(_HINT, values, strict=True))
        rows[game_id].append({"row": row, "pegs": pegs, "made_at": made_at, "hint": hint})
    return rows
