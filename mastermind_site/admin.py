from mastermind_site.players.admin import PlayerAdmin

__all__ = ["PlayerAdmin"]
