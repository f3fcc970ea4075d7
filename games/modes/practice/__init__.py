"""Playing on from a position: a row of a past game, or the rows of the analysis board."""
