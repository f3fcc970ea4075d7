from django.dispatch import Signal

# Sent with `game`, inside the transaction of the move that ends it. A game ends once, except the
# computer's, whose last answer can be taken back.
game_ended = Signal()
