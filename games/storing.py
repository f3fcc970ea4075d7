"""The two ends of every write: taking the player's lock, and saving what has changed."""

from collections.abc import Mapping

from django.db import connection
from django.utils import timezone

from games.models import ON_THE_BOARD, Game, Guess, Hint, Player
from games.rules import write_row
from games.rules.play import Placement
from games.rules.state import Phase, State
from games.signals import game_ended


def hold_player(player: Player) -> Player:
    """Hold a stored player's row to the end of the transaction, for a write that is not theirs."""
    return Player.objects.select_for_update().get(pk=player.pk)


def lock_player(player: Player) -> Player:
    """The same for a player's own write, which counts as a move. A newcomer is stored here."""
    if player.pk is not None:
        player = hold_player(player)
    else:
        players = Player.objects.select_for_update()
        player, created = players.get_or_create(token_hash=player.token_hash, user=player.user)
        if created:
            player.first_game().save(force_insert=True)
    update(player, {"last_move_on": timezone.localdate()})
    return player


def lock_game(game: Game) -> Game:
    """Take the player's lock for a move, and read the game again: it may have moved on."""
    player = game.player
    if not _has_moved_today(player):
        player = lock_player(player)
    elif connection.features.has_select_for_update:  # SQLite locks all as a transaction begins.
        Player.objects.select_for_update().values("pk").get(pk=player.pk)
    game = Game.objects.select_for_update().get(pk=game.pk, player=player.pk)
    game.player = player
    return game


def lock_game_in_hand(player: Player) -> Game:
    """The caller holds the player's lock. That alone would not keep `save_at_once` out."""
    return player.games.select_for_update().get(in_hand=True, kind__in=ON_THE_BOARD)


def save_at_once(game: Game, placement: Placement) -> bool:
    """Store the usual placement, a newer one of the row being guessed, in one statement.

    Most moves are such. For any other it stores nothing, and the rules have to be asked.
    """
    if not (placement.stamp and _has_moved_today(game.player)):
        return False
    turn = {"phase": Phase.GUESSING.value, "rows_used": placement.row - 1}
    hand = {
        "hand_pegs": write_row(placement.pegs),
        "hand_pinned": write_row(placement.pinned),
        "hand_stamp": placement.stamp,
    }
    own = {"pk": game.pk, "player": game.player_id}
    if not Game.objects.filter(hand_stamp__lt=placement.stamp, **own, **turn).update(**hand):
        return False
    vars(game).update(turn, hand_pins="", **hand)
    vars(game).pop("state", None)
    return True


def save(game: Game, state: State) -> None:
    """Store what a move has changed. It adds at most one guess and one hint."""
    before, game.state = game.state, state
    row, guess = len(state.guesses), None
    if row > len(before.guesses):
        guess = Guess.objects.create(game=game, row=row, pegs=write_row(state.guesses[-1]))
    if len(state.turns) > len(before.turns):
        turn = state.turns[-1]
        Hint.objects.create(
            guess=guess if guess and row == len(state.turns) else game.guesses.get(row=before.row),
            pins="".join(turn.pins),
            by_person=turn.by_person,
            **turn.score._asdict(),
        )
    elif len(state.turns) < len(before.turns):  # An answer to the computer is taken back.
        game.guesses.filter(row__gt=row).delete()
        Hint.objects.filter(guess__game=game, guess__row=row).delete()

    if state.over and not before.over:
        update(game, {**Game.columns(state), "ended_at": timezone.now()})
        game_ended.send(sender=Game, game=game)
    elif before.over and not state.over:  # The answer that ended the computer's game, likewise.
        update(game, {**Game.columns(state), "ended_at": None})
    else:
        update(game, Game.columns(state))


def update(row: Player | Game, values: Mapping[str, object]) -> None:
    """Save the values that differ, and make no query if none does."""
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    row.save(update_fields=changed)


def _has_moved_today(player: Player) -> bool:
    return player.pk is not None and player.last_move_on == timezone.localdate()
