from django.dispatch import Signal

# Sent once for each game, with `game`, inside the transaction of the move that ends it.
game_ended = Signal()
