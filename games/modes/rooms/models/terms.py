"""The limits of a room, its times, and what can be chosen in it."""

from datetime import timedelta
from enum import StrEnum

from django.db import models
from django.utils.translation import gettext_lazy as _

# The names of the kinds of game, whose classes are built on the rest of this mode.
SEATS_GAME, CODEMAKERS_GAME, TEAMS_GAME = "room", "room_draft", "room_team"

MOST_ROOMS = 30  # of one host
MOST_SEATS = 40
MOST_SEATS_KEPT = 100  # with those who have left or were removed
MOST_CLAIMS = 60
MOST_TAKING_TURNS = 8
MILLISECOND = timedelta(milliseconds=1)
COUNTDOWN = timedelta(seconds=3)
LAST_CALL = timedelta(seconds=90)
PRESENCE_EVERY = timedelta(seconds=25)
AWAY_AFTER = timedelta(seconds=60)
# While a team takes turns at choosing. Everyone waits for a chooser who has gone.
TEAM_PRESENCE_EVERY = timedelta(seconds=10)
TEAM_AWAY_AFTER = timedelta(seconds=20)
# With no move for so long, a round ends, and only those who have a seat get in.
QUIET_AFTER = timedelta(days=1)
CLAIM_WAITS_FOR = timedelta(minutes=30)
# After its last game, until `prune` deletes it.
KEPT_FOR = timedelta(days=366)
SOLO_KEPT_FOR = timedelta(days=30)


class Way(models.TextChoices):
    RACE = "race", _("Race")
    TURNS = "turns", _("Take turns")
    CLASS = "class", _("The host sets the code")
    TEAM = "team", _("All together")


class Clock(models.TextChoices):
    LAST_CALL = "last_call", _("Last call")
    TWO_MINUTES = "2", _("2 minutes")
    FIVE_MINUTES = "5", _("5 minutes")
    NONE = "none", _("No clock")


class Strength(models.TextChoices):
    CARELESS = "careless", _("Careless")
    CAREFUL = "careful", _("Careful")
    EXPERT = "expert", _("Expert")


class SeatStatus(models.TextChoices):
    SEATED = "seated"
    LEFT = "left"
    REMOVED = "removed"  # and stays out until the host lets it back


class Stage(StrEnum):
    LOBBY = "lobby"
    PLACING = "placing"
    COUNTDOWN = "countdown"
    OPEN = "open"
    REVEAL = "reveal"
    PODIUM = "podium"
