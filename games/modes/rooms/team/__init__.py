"""All together: one board, one secret, and everyone against the computer."""
