"""What one viewer may see of a room. Its templates get a `Scene`, and never a round or an entry."""

from games.modes.rooms.scene.room import Scene

__all__ = ["Scene"]
