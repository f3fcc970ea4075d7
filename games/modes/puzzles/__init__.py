"""Puzzles. No row is played, so they are no kind of game, but they use the same board."""
