"""Guests and their devices: adding, naming, switching, moving and deleting them."""
