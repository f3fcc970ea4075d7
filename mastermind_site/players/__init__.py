"""The players who share a device: adding, naming, switching and removing them."""
