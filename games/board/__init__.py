"""What a template may see of a game, and the words for it."""
