"""The moves that all kinds share. Each is a transaction: lock the player, ask the rules, save.

A move returns the game as it then stands. One that the rules refuse raises their `Refusal`, and
stores nothing.
"""

from games.moves.playing import (
    ask_coach,
    close_shield,
    confirm_row,
    give_up,
    make_move,
    open_shield,
    place_pegs,
    place_pins,
    set_preferences,
    store_player,
)
from games.moves.saving import create_game
from games.moves.starting import GameInProgress, next_game, resume_game, start_game

__all__ = [
    "GameInProgress",
    "ask_coach",
    "close_shield",
    "confirm_row",
    "create_game",
    "give_up",
    "make_move",
    "next_game",
    "open_shield",
    "place_pegs",
    "place_pins",
    "resume_game",
    "set_preferences",
    "start_game",
    "store_player",
]
