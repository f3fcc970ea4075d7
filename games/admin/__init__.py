"""The admin pages of games, and what they share with those of records and accounts."""

from games.admin import games

__all__ = ["games"]
