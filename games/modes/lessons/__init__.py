"""Lessons: small boards that are begun for the player, each of which teaches one thing."""
