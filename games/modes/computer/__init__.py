"""The computer breaks a code that the player keeps to themselves."""
