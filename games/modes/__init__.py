"""A folder for each way to play. No mode imports another, and nothing below imports a mode."""
