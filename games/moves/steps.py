"""The coach's steps in a game: which the notes already show, and marking the result of one."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from games.models import Explanation, Game
from games.moves.locks import lock_game
from games.moves.notes import Note, Notes, mark_in, with_notes
from games.moves.saving import save_changes
from games.rules import Rules
from games.rules.state import Turn
from games.rules.steps import Explained, Fact


def facts_in(notes: Notes, rules: Rules, turns: Sequence[Turn]) -> list[Fact]:
    """What the player's marks claim, rightly or not."""
    crossed_out = (
        (Note(colour=colour, hole=hole, mark="out"), Fact(colour, hole, holds=False))
        for colour in rules.palette
        for hole in range(1, rules.pegs + 1)
    )
    possible = (*_possible_notes(rules, turns), *crossed_out)
    return [fact for note, fact in possible if mark_in(notes, note) == note.mark]


@transaction.atomic
def take_step(*, game: Game, explained: Explained) -> Game:
    """A step that is told a second time changes nothing."""
    game = lock_game(game)
    if game.ended_at or explained.told.steps != game.told.steps + 1:
        return game
    Explanation.objects.update_or_create(game=game, defaults={"told": explained.told})
    possible = _possible_notes(game.rules, game.state.turns)
    marks = [note for note, fact in possible if _is_worth_a_mark(fact, explained)]
    changed = [note for note in marks if mark_in(game.notes, note) != note.mark]
    save_changes(game, {"notes": with_notes(game.notes, *changed)})
    return game


def _possible_notes(rules: Rules, turns: Sequence[Turn]) -> Iterator[tuple[Note, Fact]]:
    for colour in rules.palette:
        yield Note(colour=colour, mark="in"), Fact(colour)
        yield Note(colour=colour, mark="out"), Fact(colour, holds=False)
    for row, turn in enumerate(turns, start=1):
        for hole, peg in enumerate(turn.guess, start=1):
            yield Note(row=row, hole=hole, mark="right"), Fact(peg, hole)
            yield Note(row=row, hole=hole, mark="wrong"), Fact(peg, hole, holds=False)


def _is_worth_a_mark(fact: Fact, explained: Explained) -> bool:
    """A peg whose colour is out is struck through already."""
    fewest, most = explained.counts[fact.colour]
    if not fact.hole:
        return bool(fewest if fact.holds else not most)
    possible = explained.holes[fact.hole - 1]
    return possible == {fact.colour} if fact.holds else bool(most) and fact.colour not in possible
