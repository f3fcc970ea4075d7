"""The data folder and the database in it: keeping them private, whole and up to date."""
