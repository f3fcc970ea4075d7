"""One secret a day for each type, the same for everyone."""
