"""What becomes of two sets of games and preferences when a guest signs in."""

from games import moves
from games.models import SEALED, Game, Player
from games.preferences import PREFERENCE_NAMES
from games.rules import play
from games.rules.presets import NEWCOMER
from games.storing import lock_game_in_hand, save, update


def take_over(*, guest: Player, account: Player) -> Game | None:
    """Give an account a guest's games and preferences. The caller holds both locks.

    If both have a started game, the guest's goes on. The account's is set aside, and returned.
    """
    own, brought = (_playable(lock_game_in_hand(player)) for player in (account, guest))
    goes_on, other = (own, brought) if _claim(own) > _claim(brought) else (brought, own)
    set_aside = other if _is_started(other) else None
    if not set_aside:
        save(other, play.leave(other.state))
    update(other, {"in_hand": False})
    if not (goes_on.state.over or _is_started(goes_on)):
        update(goes_on, {"ranked": True})  # It will be played signed in, from its first peg.

    _settle_double_tries(guest, account)
    guest.games.update(player=account)
    guest.matches.update(player=account)
    chosen = {name: getattr(guest, name) for name in PREFERENCE_NAMES}
    defaults = Player()
    update(account, {name: v for name, v in chosen.items() if v != getattr(defaults, name)})
    return set_aside


def _settle_double_tries(guest: Player, account: Player) -> None:
    """Of two tries at one secret, the first to end counts: after that the secret was known.

    The other is kept only if it is finished too, or giving it up would show the secret.
    """
    for game in guest.games.filter(kind__in=SEALED, second_try=False):
        twins = account.games.filter(kind=game.kind, second_try=False)
        twin = twins.filter(daily=game.daily_id, challenge=game.challenge_id).first()
        if twin and (game.daily_id or game.challenge_id):
            spare = max(game, twin, key=_lateness)
            if spare.ended_at:
                update(spare, {"second_try": True})
            else:
                spare.delete()


def _lateness(game: Game) -> tuple[bool, float]:
    """Of two that are unfinished, the one that has used more rows goes on."""
    return (False, game.ended_at.timestamp()) if game.ended_at else (True, -game.rows_used)


def _claim(game: Game) -> int:
    """Of two games that nobody has started, one whose rules were chosen goes before the default."""
    return 2 if _is_started(game) else int(game.rules != NEWCOMER.rules)


def _is_started(game: Game) -> bool:
    """Whether the player would miss this game if it were taken off the board."""
    state = game.state
    if state.over:
        return False
    return bool(game.match or state.guesses or state.hand.stamp or state.helped)


def _playable(game: Game) -> Game:
    """A match that is between two games can be set aside only once its next game is there."""
    return moves.next_game(game=game) if game.state.over and game.match_goes_on else game
