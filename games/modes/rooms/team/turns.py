"""Who chooses the team's next row. The caller holds the room's lock, and saves the room."""

from games.modes.rooms.models import Room, Seat, TeamRound, Way


def team_in(room: Room) -> TeamRound | None:
    """That of the round that is on."""
    if room.way != Way.TEAM or room.unfinished_round is None:
        return None
    return TeamRound.objects.get(round=room.unfinished_round)


def keep_a_chooser(room: Room) -> None:
    """For when someone has come, gone or become the host."""
    if team := team_in(room):
        seats = _may_choose(room, team)
        if team.chooser_id not in [seat.pk for seat in seats]:
            _give_the_turn(room, team, seats, after=team.chooser or _last_chooser(room))


def pass_on(room: Room, team: TeamRound) -> None:
    _give_the_turn(room, team, _may_choose(room, team), after=team.chooser)


def _may_choose(room: Room, team: TeamRound) -> list[Seat]:
    """Those who play, in the order of their seats. A class waits for its host, even if away."""
    playing = team.round.entries.filter(end="").values("seat")
    seats = list(room.seats.people().filter(pk__in=playing))
    if room.host_chooses:
        return [seat for seat in seats if seat.pk == room.host_id]
    return [seat for seat in seats if seat.is_present and not seat.is_away] or seats


def _last_chooser(room: Room) -> Seat | None:
    """The turns go on from round to round, so that everyone gets one."""
    earlier = TeamRound.objects.filter(round__room=room).exclude(result="")
    last = earlier.select_related("chooser").order_by("round").last()
    return last.chooser if last else None


def _give_the_turn(room: Room, team: TeamRound, seats: list[Seat], *, after: Seat | None) -> None:
    later = [s for s in seats if after and (s.seated_at, s.pk) > (after.seated_at, after.pk)]
    team.chooser = next(iter(later or seats), None)
    team.turn += 1
    team.save()
    room.layout += 1
